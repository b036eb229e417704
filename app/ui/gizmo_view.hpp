/// A gizmo, drawn over a 3D view.
#pragma once

#include "app/ui/view_drag.hpp"

namespace narrowscope::ui {

/// Also names its handles for the window tests.
void draw_gizmo(const DragFrame& frame, const Gizmo& gizmo, std::optional<GizmoHandle> lit);

/// The handle in hand, a guide to where it can go, and the amount so far.
void draw_gizmo_drag(const DragFrame& frame, const GizmoDrag& drag);

/// From the view's pixels to the window's.
[[nodiscard]] inline ImVec2 in_window(const View3d& view, const Vec2& pixel) {
    return view.corner() + ImVec2{static_cast<float>(pixel.x), static_cast<float>(pixel.y)};
}

}  // namespace narrowscope::ui
