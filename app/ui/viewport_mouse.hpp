/// What the left button does in the viewport: it finds what is under the mouse, and makes a press a click or a drag.
#pragma once

#include "app/ui/point_tool.hpp"
#include "app/ui/viewport_controls.hpp"

namespace narrowscope::ui {

class ViewportMouse {
public:
    /// The view and the tool as they are in this frame.
    struct Setting {
        const View3d& view;
        Tool tool;
        const ToolSettings& tools;
        bool over_scene;  ///< The mouse is over the picture, and not busy with anything else.
        DrawList& marks;
    };

    /// Before the scene is drawn, since it may edit it.
    void update(Ui& ui, const Setting& setting);
    /// Over the finished picture.
    void draw(Ui& ui, const Setting& setting);

    [[nodiscard]] bool dragging() const { return drag_ != nullptr; }
    bool cancel(Ui& ui);
    bool remove_chosen_point(Ui& ui) { return !drag_ && points_.remove_chosen(ui); }

private:
    /// Everything under the mouse. A handle takes a drag from what lies behind it, but not a click.
    struct Aim {
        Pointer pointer;
        bool adding = false;  ///< Ctrl is down.
        std::optional<GizmoHandle> handle;
        std::optional<std::size_t> point;
        std::optional<PickedQuery> query;
        std::optional<PickedElement> element;
        std::optional<SurfacePoint> surface;
        Vec3 local_spot{0};  ///< `surface`, in its rigid body's frame.

        [[nodiscard]] ObjectId object() const { return query ? query->query : surface ? surface->object : ObjectId{}; }
    };

    [[nodiscard]] std::optional<Gizmo> gizmo_for(const Ui& ui, const Setting& setting) const;
    [[nodiscard]] Aim aim(const Ui& ui, const Setting& setting, const Pointer& pointer) const;
    [[nodiscard]] std::unique_ptr<ViewDrag> begin_drag(Ui& ui, const Setting& setting);
    void follow_press(const DragFrame& frame, const Setting& setting);
    void click(Ui& ui, Tool tool);

    PointTool points_;
    std::optional<Aim> hover_;
    std::optional<Aim> press_;  ///< Until the release.
    std::unique_ptr<ViewDrag> drag_;
};

}  // namespace narrowscope::ui
