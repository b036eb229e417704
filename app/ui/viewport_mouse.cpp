#include "app/ui/viewport_mouse.hpp"

#include "app/document/transforming.hpp"
#include "app/ui/gizmo_view.hpp"

namespace narrowscope::ui {
namespace {

bool is_plane_object(const Session& session, ObjectId id) {
    const BodyId body = session.live().body_of(id);
    return body.valid() && session.live().world.type(body) == ShapeType::plane;
}

bool can_be_pulled(const Session& session, ObjectId id) {
    const RigidBody* body = session.live().world.rigid(session.live().body_of(id));
    return body != nullptr && body->is_dynamic() && session.scene().settings.dynamics;
}

GizmoMode gizmo_mode_of(Tool tool) {
    return tool == Tool::rotate ? GizmoMode::rotate : tool == Tool::scale ? GizmoMode::scale : GizmoMode::move;
}

DragFrame drag_frame(Ui& ui, const ViewportMouse::Setting& setting) {
    const View3d& view = setting.view;
    const ImVec2 pixel = ImGui::GetMousePos() - view.corner();
    const Pointer pointer{
        view.camera, view.size(), {pixel.x, pixel.y}, ui.theme.px(setting.tool >= Tool::pull ? 12 : 8)};
    const bool snaps = setting.tools.snapping != ImGui::GetIO().KeyCtrl;
    return {ui, view, pointer, snaps ? setting.tools.steps : SnapSteps{}, setting.marks};
}

std::optional<PickedQuery> drawn_query_under(const Ui& ui, const Pointer& pointer,
                                             const std::optional<SurfacePoint>& body) {
    const Real body_distance = body ? distance(body->point, pointer.ray().origin) : infinity;
    const std::optional<PickedQuery> picked = pick_query(ui.session, pointer, body_distance);
    const bool drawn = ui.overlays.queries && !ui.overlays.selection_only && !ui.session.selected_pair();
    return picked && (drawn || ui.session.selection().contains(picked->query)) ? picked : std::nullopt;
}

}  // namespace

std::optional<Gizmo> ViewportMouse::gizmo_for(const Ui& ui, const Setting& setting) const {
    const Session& session = ui.session;
    std::optional<Gizmo> gizmo = points_.gizmo(setting.tools.local_axes);
    if (setting.tool <= Tool::scale && !session.selection().element) {
        const GizmoMode mode = gizmo_mode_of(setting.tool);
        const std::optional<Pivot> pivot = pivot_of(session.live(), session.selection().objects);
        if (!pivot || (mode == GizmoMode::scale && !pivot->scalable)) return std::nullopt;
        gizmo = Gizmo{.mode = mode, .frame = pivot->frame, .stretch = pivot->stretch};
        if (!setting.tools.local_axes && mode != GizmoMode::scale) gizmo->frame.rotation = Pose{}.rotation;
    }
    if (!gizmo || ui.presenting) return std::nullopt;
    gizmo->radius = ui.theme.px(setting.tool == Tool::points ? 62 : 76);
    gizmo->flat = ui.flat;
    return gizmo;
}

ViewportMouse::Aim ViewportMouse::aim(const Ui& ui, const Setting& setting, const Pointer& pointer) const {
    const Session& session = ui.session;
    Aim aim{.pointer = pointer, .adding = ImGui::GetIO().KeyCtrl};
    aim.point = points_.point_under(pointer);
    aim.surface = pick(session, pointer.ray());
    if (setting.tool <= Tool::scale) aim.query = drawn_query_under(ui, pointer, aim.surface);
    const bool on_query_end = aim.query && aim.query->handle != QueryHandle::whole;
    if (const std::optional<Gizmo> gizmo = gizmo_for(ui, setting); gizmo && !aim.point) {
        aim.handle = pick_handle(*gizmo, pointer);
        if (on_query_end && gizmo->mode == GizmoMode::move) aim.handle.reset();
    }
    if (!aim.query) aim.element = pick_element(session, ui.overlays, pointer);
    if (aim.element) {
        const SoftBody& body = *session.world().soft(session.live().body_of(aim.element->object));
        aim.surface = SurfacePoint{.point = body.nodes[aim.element->node].position, .object = aim.element->object};
        if (setting.tool >= Tool::pull) {
            aim.element->element = {ElementKind::node, aim.element->node};
            aim.element->key = {ElementKind::node, aim.element->node};
        }
    }
    if (const RigidBody* body =
            aim.surface ? session.world().rigid(session.live().body_of(aim.surface->object)) : nullptr)
        aim.local_spot = body->pose.local_point(aim.surface->point);
    return aim;
}

void ViewportMouse::update(Ui& ui, const Setting& setting) {
    const Session& session = ui.session;
    const DragFrame frame = drag_frame(ui, setting);
    points_.refresh(session, setting.tool == Tool::points);
    hover_.reset();
    if (!press_ && setting.over_scene) hover_ = aim(ui, setting, frame.pointer);
    if (hover_) {
        const ObjectId object = hover_->object();
        const bool on_handle = (hover_->handle && !hover_->adding) || hover_->point;
        // The floor is nearly always under the mouse, so it lights up only when it is about to join a pair.
        if (!on_handle && object.valid() && (hover_->adding || !is_plane_object(session, object)))
            ui.next_hover = {object};
        if (!on_handle && hover_->element && !hover_->adding) ui.next_hover.element = hover_->element->element;
        if (on_handle || (hover_->query && hover_->query->handle != QueryHandle::whole))
            ImGui::SetMouseCursor(ImGuiMouseCursor_Hand);
        if (ImGui::IsMouseClicked(ImGuiMouseButton_Left)) press_ = hover_;
    }
    if (press_) follow_press(frame, setting);

    points_.refresh(session, setting.tool == Tool::points);
    if (setting.tool == Tool::points) points_.add_marks(frame, hover_ ? hover_->point : std::nullopt);
    add_spring_marks(session, frame.pointer, setting.marks);
    if (drag_) return;
    std::string hint = node_tool_hint(setting.tool, session, hover_ && hover_->element && !hover_->adding);
    if (setting.tool == Tool::move && session.playing() && hover_ && !hover_->handle &&
        can_be_pulled(session, hover_->object()))
        hint = "Drag to pull it by a spring. B throws balls";
    if (!hint.empty()) setting.marks.notes.push_back(std::move(hint));
}

void ViewportMouse::follow_press(const DragFrame& frame, const Setting& setting) {
    Ui& ui = frame.ui;
    if (!drag_ && ImGui::IsMouseDragging(ImGuiMouseButton_Left)) drag_ = begin_drag(ui, setting);
    if (ImGui::IsMouseDown(ImGuiMouseButton_Left)) {
        if (drag_ && ImGui::IsMousePosValid()) drag_->follow(frame);
        return;
    }
    const ImVec2 travel = ImGui::GetMouseDragDelta(ImGuiMouseButton_Left);
    if (drag_)
        std::exchange(drag_, nullptr)->release(ui);
    else if ((travel.x == 0 && travel.y == 0) || setting.tool == Tool::ball)
        click(ui, setting.tool);
    press_.reset();
}

std::unique_ptr<ViewDrag> ViewportMouse::begin_drag(Ui& ui, const Setting& setting) {
    const Session& session = ui.session;
    const Aim& press = *press_;
    const Tool tool = setting.tool;
    if (tool == Tool::ball) return nullptr;
    if (press.point) points_.click(ui, press.point, std::nullopt);
    if (const std::optional<Gizmo> gizmo = gizmo_for(ui, setting); gizmo && (press.handle || press.point)) {
        const GizmoHandle handle = press.handle.value_or(GizmoHandle{});
        return tool == Tool::points ? points_.drag(ui, *gizmo, handle, press.pointer)
                                    : drag_handle(ui, *gizmo, handle, press.pointer);
    }
    if (tool == Tool::points) return nullptr;

    const ObjectId object = press.object();
    if (press.adding || !session.scene().contains(object) || is_plane_object(session, object))
        return drag_selection_box(press.pointer, press.adding);
    if (press.query && press.query->handle != QueryHandle::whole)
        return drag_query_end(ui, *press.query, press.pointer);
    const Vec3 spot = press.query ? press.query->point : press.surface->point;
    if (pulls(tool, session)) {
        if (press.element) return pull_node(ui, *press.element);
        if (can_be_pulled(session, object)) return pull_body(ui, object, press.local_spot, spot);
    }
    return drag_object(ui, gizmo_mode_of(tool), object, spot, press.pointer);
}

void ViewportMouse::click(Ui& ui, Tool tool) {
    Session& session = ui.session;
    const Aim& press = *press_;
    const ObjectId object = press.object();
    if (press.adding) {
        if (object.valid()) session.toggle_selected(object);
        return;
    }
    if (tool == Tool::ball) return throw_ball(ui, press.pointer);
    if (tool == Tool::points && (press.handle || points_.click(ui, press.point, press.surface))) return;
    if (click_with_node_tool(ui, tool, press.element, object)) return;
    if (!object.valid() || (is_plane_object(session, object) && !session.selection().empty())) {
        if (!press.handle) session.clear_selection();
    } else if (press.element) {
        session.select_element(object, press.element->key);
    } else {
        session.select(object);
    }
}

void ViewportMouse::draw(Ui& ui, const Setting& setting) {
    const DragFrame frame = drag_frame(ui, setting);
    // Over a pair, the gizmo would cover the contacts that the user is there to see.
    const bool in_the_way = ui.session.selection().objects.size() == 2 && !setting.view.hovered() && !press_;
    const std::optional<Aim>& aimed = press_ ? press_ : hover_;
    if (drag_)
        drag_->draw(frame);
    else if (const std::optional<Gizmo> gizmo = gizmo_for(ui, setting); gizmo && !in_the_way)
        draw_gizmo(frame, *gizmo, aimed ? aimed->handle : std::nullopt);
    points_.show_fields(ui, setting.view.corner() + ImVec2{ui.theme.px(8), ui.theme.px(36)});
}

bool ViewportMouse::cancel(Ui& ui) {
    if (!drag_) return release_stranded_spring(ui);
    std::exchange(drag_, nullptr)->cancel(ui);
    press_.reset();
    return true;
}

}  // namespace narrowscope::ui
