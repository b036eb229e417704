#include "app/draw/gizmo.hpp"

namespace narrowscope {
namespace {

class OutlineBuilder {
public:
    OutlineBuilder(const Gizmo& gizmo, const Pointer& pointer)
        : gizmo_(gizmo), pointer_(pointer), size_(gizmo.size(pointer)),
          to_viewer_(pointer.camera.towards_viewer(gizmo.frame.position)) {}

    std::vector<HandleOutline> build() {
        if (gizmo_.mode == GizmoMode::rotate) {
            add_ring({HandleKind::view}, to_viewer_, 1.2);
            for (int axis = 0; axis < 3; ++axis)
                add_ring({HandleKind::axis, axis}, gizmo_.axis(axis), 1);
            return std::move(outlines_);
        }
        const bool has_squares = gizmo_.mode == GizmoMode::move || gizmo_.stretch == Stretch::free;
        for (int axis = 0; axis < 3 && has_squares; ++axis)
            add_square(axis);
        for (int axis = 0; axis < 3; ++axis)
            add_arrow(axis);
        if (gizmo_.mode == GizmoMode::scale) {
            const Vec3 right = 0.09 * pointer_.camera.axes()[0];
            const Vec3 up = 0.09 * pointer_.camera.axes()[1];
            add({HandleKind::view}, {right + up, up - right, -right - up, right - up}, true);
        }
        return std::move(outlines_);
    }

private:
    /// `offsets` are from the centre, in radii.
    void add(GizmoHandle handle, const std::vector<Vec3>& offsets, bool filled) {
        HandleOutline outline{handle, {}, filled};
        for (const Vec3& offset : offsets) {
            const auto pixel = pointer_.camera.project(gizmo_.frame.position + size_ * offset, pointer_.view_size);
            if (!pixel) return;
            outline.points.push_back(*pixel);
        }
        outlines_.push_back(std::move(outline));
    }

    /// It starts clear of the centre, where a drag takes the object itself.
    void add_arrow(int axis) {
        const Vec3 along = gizmo_.axis(axis);
        if (std::abs(dot(along, to_viewer_)) < 0.97) add({HandleKind::axis, axis}, {0.24 * along, along}, false);
    }

    void add_square(int axis) {
        if (std::abs(dot(gizmo_.axis(axis), to_viewer_)) < 0.2) return;
        constexpr Real inner = 0.34;
        constexpr Real outer = 0.58;
        const Vec3 u = gizmo_.axis((axis + 1) % 3);
        const Vec3 v = gizmo_.axis((axis + 2) % 3);
        add({HandleKind::plane, axis}, {inner * (u + v), outer * u + inner * v, outer * (u + v), inner * u + outer * v},
            true);
    }

    /// Only the half that faces the viewer, so that three rings cross as little as they can.
    void add_ring(GizmoHandle handle, const Vec3& normal, Real radius) {
        const bool face_on = std::abs(dot(normal, to_viewer_)) > 0.95;
        const Vec3 front = face_on ? perpendicular(normal) : normalize(to_viewer_ - dot(to_viewer_, normal) * normal);
        const int half_count = face_on ? 32 : 16;
        std::vector<Vec3> offsets;
        for (int point = -half_count; point <= half_count; ++point) {
            const Real angle = point * pi / 32;
            offsets.push_back(radius * (std::cos(angle) * front + std::sin(angle) * cross(normal, front)));
        }
        add(handle, offsets, false);
    }

    const Gizmo& gizmo_;
    const Pointer& pointer_;
    Real size_;
    Vec3 to_viewer_;
    std::vector<HandleOutline> outlines_;
};

}  // namespace

Real HandleOutline::pixels_to(const Vec2& pixel) const {
    Real nearest = infinity;
    std::size_t left_of = 0;
    for (std::size_t index = 0; index + (filled ? 0 : 1) < points.size(); ++index) {
        const Vec2 side = points[(index + 1) % points.size()] - points[index];
        const Vec2 offset = pixel - points[index];
        const Real share = dot(side, side) > 0 ? std::clamp(dot(offset, side) / dot(side, side), 0.0, 1.0) : 0;
        nearest = std::min(nearest, length(offset - share * side));
        if (side.x * offset.y > side.y * offset.x) ++left_of;
    }
    return filled && (left_of == 0 || left_of == points.size()) ? 0 : nearest;
}

std::vector<HandleOutline> outlines_of(const Gizmo& gizmo, const Pointer& pointer) {
    std::vector<HandleOutline> outlines = OutlineBuilder(gizmo, pointer).build();
    if (gizmo.flat && gizmo.mode == GizmoMode::rotate)
        std::erase_if(outlines, [](const HandleOutline& outline) { return outline.handle.kind != HandleKind::view; });
    return outlines;
}

std::optional<GizmoHandle> pick_handle(const Gizmo& gizmo, const Pointer& pointer) {
    std::optional<GizmoHandle> picked;
    Real nearest = pointer.reach;
    for (const HandleOutline& outline : outlines_of(gizmo, pointer)) {
        // Lines are drawn over squares, so a line that crosses one must still be within reach.
        const Real gap = outline.pixels_to(pointer.pixel) + (outline.filled ? 0.3 * pointer.reach : 0);
        if (gap > nearest) continue;
        nearest = gap;
        picked = outline.handle;
    }
    return picked;
}

}  // namespace narrowscope
