/// The handles that move, turn and scale things in a 3D view. One set of outlines is both drawn and picked.
#pragma once

#include "app/draw/pointer.hpp"
#include "app/draw/transformation.hpp"

#include <vector>

namespace narrowscope {

enum class GizmoMode : std::uint8_t { move, rotate, scale };

enum class HandleKind : std::uint8_t {
    axis,   ///< An arrow along the axis, or a ring about it.
    plane,  ///< A square across the axis.
    view,   ///< Moves across the view, turns about the line of sight, or scales evenly.
};

struct GizmoHandle {
    HandleKind kind = HandleKind::view;
    int axis = 0;

    bool operator==(const GizmoHandle&) const = default;
};

struct Gizmo {
    GizmoMode mode = GizmoMode::move;
    Pose frame;
    Real radius = 80;  ///< In pixels, wherever the camera is.
    Stretch stretch = Stretch::free;
    bool flat = false;  ///< It turns only about the line of sight.

    [[nodiscard]] Vec3 axis(int index) const { return mat3_cast(frame.rotation)[index]; }
    /// `radius` in metres.
    [[nodiscard]] Real size(const Pointer& pointer) const {
        return radius * pointer.camera.pixel_length(frame.position, pointer.view_size);
    }
};

/// A line through `points`, or the convex polygon that they bound, in the view's pixels.
struct HandleOutline {
    GizmoHandle handle;
    std::vector<Vec2> points;
    bool filled = false;

    /// 0 inside a filled one.
    [[nodiscard]] Real pixels_to(const Vec2& pixel) const;
};

/// Leaves out arrows seen end on and squares seen edge on, which could not be dragged with any precision.
[[nodiscard]] std::vector<HandleOutline> outlines_of(const Gizmo& gizmo, const Pointer& pointer);

/// The nearest handle within the pointer's reach.
[[nodiscard]] std::optional<GizmoHandle> pick_handle(const Gizmo& gizmo, const Pointer& pointer);

}  // namespace narrowscope
