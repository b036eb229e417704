/// One drag of the left button in the viewport, from when it has moved far enough until the release.
#pragma once

#include "app/draw/gizmo_drag.hpp"
#include "app/explain/query_handles.hpp"
#include "app/ui/node_tools.hpp"
#include "app/ui/view3d.hpp"

namespace narrowscope::ui {

/// What a drag works with in one frame.
struct DragFrame {
    Ui& ui;
    const View3d& view;
    Pointer pointer;
    SnapSteps snap;
    DrawList& marks;
};

class ViewDrag {
public:
    ViewDrag() = default;
    virtual ~ViewDrag() = default;
    ViewDrag(const ViewDrag&) = delete;
    ViewDrag& operator=(const ViewDrag&) = delete;

    virtual void follow(const DragFrame& frame) = 0;
    /// Over the finished picture.
    virtual void draw(const DragFrame& /*frame*/) const {}
    virtual void release(Ui& /*ui*/) {}
    /// Undoes the drag's edits.
    virtual void cancel(Ui& ui) { ui.session.cancel_gesture(); }
};

// object_drags.cpp. `pressed` is the pointer at the press, and `spot` the point that it was over.
/// The selection, by a handle of its gizmo.
[[nodiscard]] std::unique_ptr<ViewDrag> drag_handle(Ui& ui, const Gizmo& gizmo, GizmoHandle handle,
                                                    const Pointer& pressed);
/// An object by its surface. It takes the rest of the selection along, unless that is the other half of a pair.
[[nodiscard]] std::unique_ptr<ViewDrag> drag_object(Ui& ui, GizmoMode mode, ObjectId object, const Vec3& spot,
                                                    const Pointer& pressed);
[[nodiscard]] std::unique_ptr<ViewDrag> drag_query_end(Ui& ui, const PickedQuery& end, const Pointer& pressed);

// box_select.cpp
/// Selects the objects whose middles are inside the box, except planes.
[[nodiscard]] std::unique_ptr<ViewDrag> drag_selection_box(const Pointer& pressed, bool adding);

// hand_tools.cpp. The scene plays during both pulls.
[[nodiscard]] std::unique_ptr<ViewDrag> pull_node(Ui& ui, const PickedElement& picked);
[[nodiscard]] std::unique_ptr<ViewDrag> pull_body(Ui& ui, ObjectId body, const Vec3& local_spot, const Vec3& spot);
/// Throws a ball at what is under the pointer, and plays.
void throw_ball(Ui& ui, const Pointer& pointer);
/// Draws the world's spring, if it has one, so that a replay shows it too.
void add_spring_marks(const Session& session, const Pointer& pointer, DrawList& marks);
/// Takes off a spring that the recording never lets go of, as after an edit in mid-pull. Returns whether there was one.
bool release_stranded_spring(Ui& ui);

}  // namespace narrowscope::ui
