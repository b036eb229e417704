#include "app/draw/gizmo_drag.hpp"

namespace narrowscope {

Real snapped(Real value, Real step) {
    if (!(step > 0)) return value;
    const Real count = std::round(value / step) + 0.0;
    // Dividing gives the nearest number to 0.3, where three times 0.1 would be saved as 0.30000000000000004.
    return step < 1 ? count / (1 / step) : count * step;
}

Real snapped_factor(Real factor, Real step) {
    constexpr Real least_factor = 0.01;
    return std::max(1 + snapped(factor - 1, step), least_factor);
}

GizmoDrag::GizmoDrag(const Gizmo& gizmo, GizmoHandle handle, const Pointer& pressed)
    : gizmo_(gizmo), handle_(handle), size_(gizmo.size(pressed)),
      to_viewer_(pressed.camera.towards_viewer(gizmo.frame.position)),
      axis_(handle.kind == HandleKind::view ? to_viewer_ : gizmo.axis(handle.axis)), normal_(axis_),
      growing_(pressed.camera.axes()[0] + pressed.camera.axes()[1]), transformation_{gizmo.frame.position,
                                                                                     gizmo.frame.position} {
    if (gizmo.mode == GizmoMode::rotate) {
        rolls_ = std::abs(dot(axis_, to_viewer_)) < 0.25;
        if (rolls_) normal_ = to_viewer_;
    } else if (handle.kind == HandleKind::axis) {
        normal_ = unit_or(to_viewer_ - dot(to_viewer_, axis_) * axis_, to_viewer_);
    }
    first_offset_ = last_offset_ = offset_under(pressed).value_or(Vec3{0});
}

std::optional<Vec3> GizmoDrag::offset_under(const Pointer& pointer) const {
    constexpr Real horizon = 500;  // In the gizmo's radii.
    const Ray ray = pointer.ray();
    const Real reached = dot(gizmo_.frame.position - ray.origin, normal_) / dot(ray.direction, normal_);
    const Vec3 offset = ray.at(reached) - gizmo_.frame.position;
    return reached > 0 && length(offset) < horizon * size_ ? std::optional(offset) : std::nullopt;
}

bool GizmoDrag::frees(int axis) const {
    return handle_.kind == HandleKind::view || (handle_.kind == HandleKind::axis) == (axis == handle_.axis);
}

void GizmoDrag::follow(const Pointer& pointer, const SnapSteps& steps) {
    const std::optional<Vec3> offset = offset_under(pointer);
    if (!offset) return;
    switch (gizmo_.mode) {
    case GizmoMode::move: move(*offset, steps.length); break;
    case GizmoMode::rotate: turn(*offset, steps.degrees); break;
    case GizmoMode::scale: scale(*offset, steps.factor); break;
    }
    last_offset_ = *offset;
}

void GizmoDrag::move(const Vec3& offset, Real step) {
    const bool on_grid = gizmo_.frame.rotation == Pose{}.rotation;
    Vec3& to = transformation_.to = transformation_.from;
    for (int axis = 0; axis < 3; ++axis) {
        if (!frees(axis)) continue;
        const Real travel = dot(offset - first_offset_, gizmo_.axis(axis));
        if (on_grid)
            to[axis] = snapped(to[axis] + travel, step);
        else
            to += snapped(travel, step) * gizmo_.axis(axis);
    }
}

void GizmoDrag::turn(const Vec3& offset, Real step) {
    if (rolls_)
        angle_ = dot(offset - first_offset_, normalize(cross(axis_, to_viewer_))) / size_;
    else
        angle_ += std::atan2(dot(cross(last_offset_, offset), axis_), dot(last_offset_, offset));
    degrees_ = snapped(glm::degrees(angle_), step);
    transformation_.turn = glm::angleAxis(glm::radians(degrees_), axis_);
}

void GizmoDrag::scale(const Vec3& offset, Real step) {
    Real factor = std::exp2(dot(offset - first_offset_, growing_) / (2 * size_));
    if (handle_.kind != HandleKind::view) {
        const Vec3 outwards = handle_.kind == HandleKind::axis ? axis_ : first_offset_;
        factor = dot(offset, outwards) / dot(first_offset_, outwards);
    }
    if (!std::isfinite(factor)) return;
    factor = snapped_factor(factor, step);
    Vec3 factors{1};
    for (int axis = 0; axis < 3; ++axis)
        if (frees(axis)) factors[axis] = factor;
    transformation_.factors = tied_factors(factors, gizmo_.stretch);
}

}  // namespace narrowscope
