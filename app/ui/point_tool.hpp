/// Editing the points of the selected hull in the viewport.
#pragma once

#include "app/ui/picking.hpp"
#include "app/ui/view_drag.hpp"

namespace narrowscope::ui {

/// Whether the selection is one body whose shape is a hull.
[[nodiscard]] bool has_selected_hull(const Session& session);

class PointTool {
public:
    /// Reads the selected hull. Call it in each frame before anything else, with whether the tool is in hand.
    void refresh(const Session& session, bool active);

    [[nodiscard]] std::optional<std::size_t> point_under(const Pointer& pointer) const;
    /// On the chosen point. `local` gives it the hull's axes.
    [[nodiscard]] std::optional<Gizmo> gizmo(bool local) const;

    /// Chooses a point, or adds one on the hull's surface. Returns false if the click was on neither.
    bool click(Ui& ui, std::optional<std::size_t> point, const std::optional<SurfacePoint>& surface);
    /// Of the chosen point; null without one.
    [[nodiscard]] std::unique_ptr<ViewDrag> drag(Ui& ui, const Gizmo& gizmo, GizmoHandle handle,
                                                 const Pointer& pressed) const;
    /// Returns whether a point was chosen.
    bool remove_chosen(Ui& ui);

    void add_marks(const DragFrame& frame, std::optional<std::size_t> hovered) const;
    /// The chosen point's coordinates, on a card.
    void show_fields(Ui& ui, ImVec2 corner);

private:
    ObjectId hull_;
    Pose pose_;
    std::vector<Vec3> points_;  ///< In the hull's frame.
    std::optional<std::size_t> chosen_;
};

}  // namespace narrowscope::ui
