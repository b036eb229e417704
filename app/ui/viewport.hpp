/// The main 3D view: its camera, what the mouse does in it, and receiving shapes from the palette.
#pragma once

#include "app/ui/microscope.hpp"
#include "app/ui/picking.hpp"
#include "app/ui/viewport_controls.hpp"

namespace narrowscope::ui {

class ViewportMouse;

class Viewport {
public:
    Viewport();
    ~Viewport();
    Viewport(const Viewport&) = delete;
    Viewport& operator=(const Viewport&) = delete;

    View3d view;
    ViewStyle style{.axes = false, .whole_scene = true};
    Tool tool = Tool::move;
    ToolSettings tools;
    DrawList panel_marks;            ///< What the panels point out in this frame.
    bool marks_stand_alone = false;  ///< They replace the microscope's, and the contacts.

    void show(Ui& ui, Microscope& microscope);
    /// What the last frame drew.
    [[nodiscard]] const DrawList& drawing() const { return list_; }
    /// Puts back what is being dragged, or lets go of what is being pulled. Returns whether there was anything.
    bool cancel_drag(Ui& ui);
    /// Returns whether a hull's point was chosen.
    bool remove_chosen_point(Ui& ui);
    /// Where something dropped at a window position lands; from outside the view, in the middle of it.
    [[nodiscard]] SurfacePoint landing_at(const Session& session, std::optional<ImVec2> position = {}) const;

private:
    void fit(const Session& session, const Aabb& box);
    void stand_upright(Ui& ui);
    void follow_selection(const Session& session);
    void receive_palette_item(Ui& ui);

    DrawList list_;
    std::array<ImRect, 3> controls_;  ///< Laid over the view in the last frame. The mouse does not reach through them.
    std::unique_ptr<ViewportMouse> mouse_;
    std::vector<ObjectId> followed_;
    Vec3 followed_at_{0};
    bool flat_ = false;
};

}  // namespace narrowscope::ui
