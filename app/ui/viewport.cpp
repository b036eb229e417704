#include "app/ui/viewport.hpp"

#include "app/explain/overlays.hpp"
#include "app/ui/overlays_panel.hpp"
#include "app/ui/palette_items.hpp"
#include "app/ui/widgets.hpp"

namespace narrowscope::ui {
namespace {

bool is_plane_object(const Session& session, ObjectId id) {
    const BodyDescription* body = session.scene().find_body(id);
    return body != nullptr && body->shape.type() == ShapeType::plane;
}

void resize_object(Ui& ui, ObjectId id, const Result<ShapeDescription>& shape) {
    if (const QueryDescription* query = ui.session.scene().find_query(id); query != nullptr && shape) {
        QueryDescription changed = *query;
        changed.shape = *shape;
        submit(ui, ChangeQuery{changed});
    }
    const BodyDescription* body = ui.session.scene().find_body(id);
    if (body == nullptr || !shape) return;
    BodyDescription changed = *body;
    changed.shape = *shape;
    submit(ui, ChangeBody{changed});
}

}  // namespace

void Viewport::show(Ui& ui, Microscope& microscope) {
    list_.clear();
    std::swap(list_, panel_marks);
    if (ui.frame_request) fit(ui.session, *std::exchange(ui.frame_request, std::nullopt));
    view.interact(ui, "viewport", ImGui::GetContentRegionAvail(), style);
    handle_mouse(ui);
    receive_palette_item(ui);
    Overlays overlays = ui.overlays;
    if (marks_stand_alone)
        overlays.contact_points = overlays.contact_normals = overlays.queries = overlays.selected_queries = false;
    draw_scene(list_, ui.session, overlays, ui.hover);
    if (!std::exchange(marks_stand_alone, false)) microscope.add_marks(ui, list_);
    if (ui.session.world().bodies().empty())
        list_.notes.emplace_back("The scene is empty: drag a shape in from the left");
    view.draw(ui, list_, style);
    controls_[0] = show_toolbar(ui);
    controls_[1] = show_tetra_controls(ui, controls_[0].Min - ImVec2{ui.theme.px(6), 0});
}

void Viewport::fit(const Session& session, const Aabb& box) {
    // The corners of the box around a whole scene are mostly empty, so its bodies are fitted one by one.
    std::vector<Aabb> boxes;
    Aabb covered;
    for (const BodyId id : session.world().bodies()) {
        if (const Aabb part = session.world().bounds(id); contains(box, part)) {
            boxes.push_back(part);
            covered = merged(covered, part);
        }
    }
    for (const QueryDescription& query : session.scene().queries) {
        if (const Aabb start{query.placement.position, query.placement.position}; contains(box, start)) {
            boxes.push_back(start);
            covered = merged(covered, start);
        }
    }
    if (boxes.size() < 2 || covered != box) boxes = {box};
    const ImVec2 size = ImMax(ImGui::GetContentRegionAvail(), {1, 1});
    view.camera.frame(boxes, size.x / size.y);
}

SurfacePoint Viewport::landing_at(const Session& session, std::optional<ImVec2> position) const {
    const ImVec2 size{static_cast<float>(view.size().x), static_cast<float>(view.size().y)};
    if (position && ImRect(view.corner(), view.corner() + size).Contains(*position)) {
        return landing_point(session, view.ray_at(*position), view.camera.distance);
    }
    const Camera& camera = view.camera;
    return {landing_point(session, {camera.target + camera.distance * y_axis, -y_axis}, camera.distance).point};
}

void Viewport::receive_palette_item(Ui& ui) {
    if (!ImGui::BeginDragDropTarget()) return;
    if (const ImGuiPayload* payload =
            ImGui::AcceptDragDropPayload(palette_payload, ImGuiDragDropFlags_AcceptPeekOnly)) {
        const PaletteItem& item = **static_cast<const PaletteItem* const*>(payload->Data);
        const SurfacePoint surface = landing_at(ui.session, ImGui::GetMousePos());
        const Vec3 position = drop_position(item, surface);
        if (payload->IsDelivery()) {
            add_palette_item(ui, item, position);
        } else if (item.query) {
            const QueryDescription query = palette_query(item, position);
            if (query.is_cast()) list_.add_arrow(query.placement.position, query.end(), palette::query, {3});
            if (query.has_shape())
                list_.add_solid(query.shape.shape(), query.placement.pose(), palette::query.with_alpha(0.3)).outline =
                    palette::query;
        } else {
            list_.add_solid(item.shape.shape(), {position}, palette::selection.with_alpha(0.45)).outline =
                palette::selection;
            list_.add_circle(surface.point, surface.normal, 0.02 * view.camera.distance, palette::selection, {2});
            list_.add_line(surface.point, position, palette::selection, {.dashed = true});
        }
    }
    ImGui::EndDragDropTarget();
}

Pointer Viewport::pointer(const Ui& ui) const {
    const ImVec2 pixel = ImGui::GetMousePos() - view.corner();
    return {view.camera, view.size(), {pixel.x, pixel.y}, ui.theme.px(tool >= Tool::pull ? 12 : 8)};
}

/// Returns whether there is one under the mouse. `body` is what lies there otherwise.
bool Viewport::point_at_query(Ui& ui, const std::optional<SurfacePoint>& body) {
    const Real body_distance = body ? distance(body->point, view.camera.eye()) : infinity;
    const std::optional<PickedQuery> picked = pick_query(ui.session, pointer(ui), body_distance);
    const bool drawn = ui.overlays.queries && !ui.overlays.selection_only && !ui.session.selected_pair();
    if (!picked || tool >= Tool::pull || !(drawn || ui.session.selection().contains(picked->query))) return false;
    ui.next_hover = {picked->query};
    if (picked->handle != QueryHandle::whole) ImGui::SetMouseCursor(ImGuiMouseCursor_Hand);
    if (!ImGui::IsMouseClicked(ImGuiMouseButton_Left)) return true;
    pressed_ = true;
    pressed_element_.reset();
    const QueryDescription& query = *ui.session.scene().find_query(picked->query);
    grip_ = Grip{query.id, picked->point, query.placement, query.placement, query.shape, false, query, picked->handle};
    return true;
}

/// Lights up what is under the mouse, and takes hold of it on a press.
void Viewport::point_at_scene(Ui& ui) {
    const Session& session = ui.session;
    std::optional<SurfacePoint> under = pick(session, view.ray_at(ImGui::GetMousePos()));
    if (point_at_query(ui, under)) return;
    std::optional<PickedElement> element = pick_element(session, ui.overlays, pointer(ui));
    if (element) {
        const SoftBody& body = *session.world().soft(session.live().body_of(element->object));
        under = SurfacePoint{.point = body.nodes[element->node].position, .object = element->object};
        if (tool >= Tool::pull) {
            element->element = {ElementKind::node, element->node};
            element->key = {ElementKind::node, element->node};
        }
    }
    const bool pairing = ImGui::GetIO().KeyCtrl;
    // The floor is nearly always under the mouse, so it lights up only when it is about to join a pair.
    if (under && (pairing || !is_plane_object(session, under->object))) ui.next_hover = {under->object};
    if (element && !pairing) ui.next_hover.element = element->element;

    if (!ImGui::IsMouseClicked(ImGuiMouseButton_Left)) return;
    pressed_ = true;
    pressed_element_ = element;
    if (const ObjectDescription* object = under ? session.scene().find(under->object) : nullptr) {
        const Placement now = placement_now(session, *object);
        grip_ = Grip{object->id, under->point, now, now};
        if (const auto* body = session.scene().find_body(object->id)) grip_->start_shape = body->shape;
    }
}

void Viewport::handle_mouse(Ui& ui) {
    const auto holds_mouse = [](const ImRect& area) { return area.Contains(ImGui::GetMousePos()); };
    const bool over_scene = view.hovered() && std::ranges::none_of(controls_, holds_mouse);
    if (!pressed_ && over_scene && !view.navigating() && ImGui::GetDragDropPayload() == nullptr) point_at_scene(ui);
    const bool over_soft_body = ui.next_hover.element.has_value() && view.hovered();
    if (std::string hint = node_tool_hint(tool, ui.session, over_soft_body); !hint.empty() && !pull_)
        list_.notes.push_back(std::move(hint));
    if (!pressed_) return;

    if (grip_ && ImGui::IsMouseDragging(ImGuiMouseButton_Left) && !is_plane_object(ui.session, grip_->object)) {
        if (!pull_ && !grip_->dragging && pressed_element_ && pulls_nodes(tool, ui.session))
            pull_.emplace(ui, *pressed_element_);
        pull_ ? pull_->follow(ui, pointer(ui), list_) : drag(ui);
    }
    if (ImGui::IsMouseDown(ImGuiMouseButton_Left)) return;
    const ImVec2 travel = ImGui::GetMouseDragDelta(ImGuiMouseButton_Left);
    if (pull_)
        std::exchange(pull_, std::nullopt)->release(ui);
    else if (travel.x == 0 && travel.y == 0 && !(grip_ && grip_->dragging))
        click(ui, grip_ ? grip_->object : ObjectId{});
    pressed_ = false;
    grip_.reset();
}

void Viewport::click(Ui& ui, ObjectId object) const {
    Session& session = ui.session;
    if (ImGui::GetIO().KeyCtrl) {
        if (object.valid()) session.toggle_selected(object);
    } else if (click_with_node_tool(ui, tool, pressed_element_, object)) {
        return;
    } else if (!object.valid() || (is_plane_object(session, object) && !session.selection().empty())) {
        session.clear_selection();
    } else if (pressed_element_) {
        session.select_element(object, pressed_element_->key);
    } else {
        session.select(object);
    }
}

Vec3 Viewport::slide(const Vec3& held) const {
    const Camera& camera = view.camera;
    const ImGuiIO& io = ImGui::GetIO();
    const auto on_screen = view.project(held);
    if (!on_screen) return Vec3{0};
    if (io.KeyShift) return -io.MouseDelta.y * camera.pixel_length(held, view.size()) * y_axis;

    // A level plane seen nearly edge on would send the body to the horizon, so the plane of the screen takes over.
    const Ray ray = view.ray_at(*on_screen + io.MouseDelta);
    const Vec3 normal = std::abs(camera.pitch) > 0.15 ? y_axis : camera.axes()[2];
    const auto reached = meet_plane(ray, held, normal);
    return reached && distance(*reached, ray.origin) < 8 * camera.distance ? *reached - held : Vec3{0};
}

void Viewport::drag(Ui& ui) {
    Session& session = ui.session;
    Grip& grip = *grip_;
    ImGuiIO& io = ImGui::GetIO();
    if (!session.scene().contains(grip.object)) return;
    if (!std::exchange(grip.dragging, true)) {
        io.MouseDelta = ImGui::GetMouseDragDelta(ImGuiMouseButton_Left);  // Includes the travel before the threshold.
        if (!session.selection().contains(grip.object)) session.select(grip.object);
    }
    const Placement before = grip.wanted;
    // An end can only be moved, and a ray has no shape to turn or resize.
    const bool only_moves = grip.handle != QueryHandle::whole || (grip.start_query && !grip.start_query->has_shape());
    if (tool == Tool::move || tool >= Tool::pull || only_moves) {
        const Vec3 shift = slide(grip.point);
        grip.point += shift;
        grip.wanted.position += shift;
        list_.add_line(grip.point, {grip.point.x, 0, grip.point.z}, palette::selection, {.dashed = true});
        list_.add_point({grip.point.x, 0, grip.point.z}, palette::selection);
        list_.notes.emplace_back("Hold Shift to lift. Esc puts it back.");
    } else if (tool == Tool::rotate) {
        const Vec3 turn = view.camera.axes() * Vec3{io.MouseDelta.y, io.MouseDelta.x, 0} * (0.01 / ui.theme.scale);
        if (turn != Vec3{0}) grip.wanted.rotation = normalize(rotation_by(turn) * grip.wanted.rotation);
    } else if (grip.start_shape && (io.MouseDelta.x != 0 || io.MouseDelta.y != 0)) {
        const ImVec2 travel = ImGui::GetMouseDragDelta(ImGuiMouseButton_Left) / ui.theme.scale;
        resize_object(ui, grip.object, scaled(*grip.start_shape, std::exp2((travel.x - travel.y) / 150.0)));
    }

    if (grip.start_query) return drag_query(ui, before);

    // While the scene plays, the mouse also holds the body still.
    const BodyDescription* body = session.scene().find_body(grip.object);
    const bool holds = session.playing() && body != nullptr && body->motion == Motion::dynamic;
    if (holds || grip.wanted != before) submit(ui, MoveObject{grip.object, grip.wanted});
    if (holds) submit(ui, SetVelocity{grip.object});
}

void Viewport::drag_query(Ui& ui, const Placement& before) const {
    const Grip& grip = *grip_;
    if (grip.wanted == before) return;
    QueryDescription query = dragged(*grip.start_query, grip.handle, grip.wanted.position - grip.start.position);
    query.placement.rotation = grip.wanted.rotation;
    submit(ui, ChangeQuery{query});
}

bool Viewport::cancel_drag(Ui& ui) {
    if (!grip_ || !(grip_->dragging || pull_)) return false;
    if (pull_) {
        std::exchange(pull_, std::nullopt)->release(ui);
    } else if (grip_->start_query) {
        submit(ui, ChangeQuery{*grip_->start_query});
    } else {
        if (tool == Tool::scale && grip_->start_shape) resize_object(ui, grip_->object, *grip_->start_shape);
        submit(ui, MoveObject{grip_->object, grip_->start});
    }
    grip_.reset();
    pressed_ = false;
    return true;
}

ImRect Viewport::show_toolbar(Ui& ui) {
    const Theme& theme = ui.theme;
    const float padding = theme.px(3);
    const bool has_nodes = !ui.session.scene().soft_bodies.empty();
    if (!has_nodes && tool >= Tool::pull) tool = Tool::move;
    const ImVec2 button{ImGui::GetFrameHeight() + theme.px(4), ImGui::GetFrameHeight() + theme.px(2)};
    ImVec2 at = view.corner() + ImVec2{static_cast<float>(view.size().x) - button.x - theme.px(11), theme.px(11)};
    const ImRect plate{at - ImVec2{padding, padding},
                       at + ImVec2{button.x + padding, (has_nodes ? 7.0F : 4.0F) * button.y + theme.px(1)}};
    ImGui::GetWindowDrawList()->AddRectFilled(plate.Min, plate.Max, packed(theme.panel.with_alpha(0.84)), theme.px(6));
    const auto next = [&](const char* name, const char* glyph, const char* tip, bool lit) {
        ImGui::SetCursorScreenPos(at);
        at.y += button.y;
        return icon_button(ui, name, glyph, tip, lit);
    };
    if (next("tool/move", icon::move, "Drag bodies to move them; Shift lifts (W)", tool == Tool::move))
        tool = Tool::move;
    if (next("tool/rotate", icon::rotate, "Drag bodies to turn them (E)", tool == Tool::rotate)) tool = Tool::rotate;
    if (next("tool/scale", icon::expand, "Drag bodies to resize them (R)", tool == Tool::scale)) tool = Tool::scale;
    if (has_nodes) {
        if (next("tool/pull", icon::grab, "Drag a soft body's nodes (G)", tool == Tool::pull)) tool = Tool::pull;
        if (next("tool/pin", icon::pin, "Click nodes to pin or free them (P)", tool == Tool::pin)) tool = Tool::pin;
        if (next("tool/anchor", icon::anchor, "Click a node, then a rigid body, to tie them (A)", tool == Tool::anchor))
            tool = Tool::anchor;
    }
    if (next("tool/frame", icon::frame, "Frame the selection, or everything (F)", false)) frame_selection(ui);
    return plate;
}

}  // namespace narrowscope::ui
