/// The main 3D view: picking, moving bodies with the mouse, and receiving shapes from the palette.
#pragma once

#include "app/explain/query_handles.hpp"
#include "app/ui/microscope.hpp"
#include "app/ui/node_tools.hpp"
#include "app/ui/picking.hpp"
#include "app/ui/view3d.hpp"

namespace narrowscope::ui {

class Viewport {
public:
    View3d view;
    ViewStyle style;
    Tool tool = Tool::move;
    DrawList panel_marks;            ///< What the panels point out in this frame.
    bool marks_stand_alone = false;  ///< They replace the microscope's, and the contacts.

    void show(Ui& ui, Microscope& microscope);
    /// Puts a body that is being dragged back, or lets go of a node. Returns whether there was one.
    bool cancel_drag(Ui& ui);
    /// Where something dropped at a window position lands; from outside the view, in the middle of it.
    [[nodiscard]] SurfacePoint landing_at(const Session& session, std::optional<ImVec2> position = {}) const;

private:
    /// From the press on a body or a query until the release.
    struct Grip {
        ObjectId object;
        Vec3 point{0};  ///< The spot that the mouse holds.
        Placement start;
        Placement wanted;
        std::optional<ShapeDescription> start_shape;
        bool dragging = false;
        std::optional<QueryDescription> start_query;
        QueryHandle handle = QueryHandle::whole;
    };

    void fit(const Session& session, const Aabb& box);
    void receive_palette_item(Ui& ui);
    void handle_mouse(Ui& ui);
    void point_at_scene(Ui& ui);
    bool point_at_query(Ui& ui, const std::optional<SurfacePoint>& body);
    [[nodiscard]] Pointer pointer(const Ui& ui) const;
    void click(Ui& ui, ObjectId object) const;
    void drag(Ui& ui);
    void drag_query(Ui& ui, const Placement& before) const;
    [[nodiscard]] Vec3 slide(const Vec3& held) const;
    /// Returns the area that it covers.
    ImRect show_toolbar(Ui& ui);

    DrawList list_;
    std::array<ImRect, 2> controls_;  ///< Laid over the view in the last frame. The mouse does not reach through them.
    bool pressed_ = false;
    std::optional<Grip> grip_;
    std::optional<PickedElement> pressed_element_;
    std::optional<NodePull> pull_;
};

}  // namespace narrowscope::ui
