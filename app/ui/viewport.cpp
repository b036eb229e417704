#include "app/ui/viewport.hpp"

#include "app/document/transforming.hpp"
#include "app/document/up_axis.hpp"
#include "app/explain/overlays.hpp"
#include "app/ui/overlays_panel.hpp"
#include "app/ui/palette_items.hpp"
#include "app/ui/viewport_mouse.hpp"
#include "app/ui/widgets.hpp"

namespace narrowscope::ui {
namespace {

bool leaves_the_plane(const World& world) {
    return std::ranges::any_of(world.bodies(), [&](BodyId id) {
        const Aabb box = world.bounds(id);
        return box.min.z > 0 || box.max.z < 0;
    });
}

/// Whether there are bodies that can move, and the camera shows the centre of none, nor is it aimed at one.
bool misses_the_action(const View3d& view, const World& world) {
    const ImRect area{view.corner(),
                      view.corner() + ImVec2{static_cast<float>(view.size().x), static_cast<float>(view.size().y)}};
    bool any = false;
    for (const BodyId id : world.bodies()) {
        const RigidBody* body = world.rigid(id);
        if (body == nullptr || body->motion == Motion::fixed) continue;
        const std::optional<ImVec2> seen = view.project(body->centre_of_mass());
        if ((seen && area.Contains(*seen)) ||
            contains(world.bounds(id).padded(body->radius / 2), {view.camera.target, view.camera.target}))
            return false;
        any = true;
    }
    return any;
}

}  // namespace

Viewport::Viewport() : mouse_(std::make_unique<ViewportMouse>()) {}
Viewport::~Viewport() = default;

void Viewport::show(Ui& ui, Microscope& microscope) {
    list_.clear();
    std::swap(list_, panel_marks);
    stand_upright(ui);
    flat_ = ui.flat;
    if (flat_) face_the_plane(view.camera);
    follow_selection(ui.session);
    if (ui.frame_request) fit(ui.session, *std::exchange(ui.frame_request, std::nullopt));
    view.interact(ui, "viewport", ImGui::GetContentRegionAvail(), style);
    if (tool > Tool::pull && ui.session.scene().soft_bodies.empty()) tool = Tool::move;
    const auto holds_mouse = [](const ImRect& area) { return area.Contains(ImGui::GetMousePos()); };
    const bool over_scene = view.hovered() && std::ranges::none_of(controls_, holds_mouse) && !view.navigating() &&
                            ImGui::GetDragDropPayload() == nullptr;
    const ViewportMouse::Setting setting{view, tool, tools, over_scene, list_};
    mouse_->update(ui, setting);
    receive_palette_item(ui);
    Overlays overlays = ui.overlays;
    // Another engine's contacts are the very thing in question.
    if (marks_stand_alone && !ui.session.capture())
        overlays.contact_points = overlays.contact_normals = overlays.queries = overlays.selected_queries = false;
    draw_scene(list_, ui.session, overlays, ui.hover);
    if (!std::exchange(marks_stand_alone, false)) microscope.add_marks(ui, list_);
    if (ui.session.world().bodies().empty() && !ui.session.capture())
        list_.notes.emplace_back("The scene is empty: drag a shape in from the left");
    if (ui.session.capture() && misses_the_action(view, ui.session.world()))
        list_.notes.emplace_back("No moving body is in view: select one, and press L to go along with it");
    if (flat_ && leaves_the_plane(ui.session.world()))
        list_.notes.emplace_back("Flat mode: some bodies lie off the plane z = 0");
    view.draw(ui, list_, style);
    mouse_->draw(ui, setting);
    controls_ = {};
    if (ui.presenting) return;
    ui.viewport_toolbar = controls_[0] = show_toolbar(ui, view, tool, tools);
    controls_[1] = show_tetra_controls(ui, controls_[0].Min - ImVec2{ui.theme.px(6), 0});
    if (!flat_) controls_[2] = show_axis_widget(ui, view);
}

/// Gravity decides, so that opening a file or undoing an edit turns the view too.
void Viewport::stand_upright(Ui& ui) {
    Camera& camera = view.camera;
    const UpAxis up = up_axis_of(ui.session.scene()).value_or(ui.up == z_axis ? UpAxis::z : UpAxis::y);
    if (up != camera.up_axis) {
        camera.target = upright_rotation(up) * (conjugate(upright_rotation(camera.up_axis)) * camera.target);
        followed_.clear();
    }
    camera.up_axis = up;
    ui.up = camera.up();
}

/// A new selection comes to the middle. After that the camera only keeps pace, so the user can still pan.
void Viewport::follow_selection(const Session& session) {
    std::vector<ObjectId> objects = tools.following ? session.selection().objects : std::vector<ObjectId>{};
    const auto is_fixed = [&](ObjectId id) {
        const RigidBody* body = session.live().world.rigid(session.live().body_of(id));
        return body != nullptr && body->motion == Motion::fixed;
    };
    if (!std::ranges::all_of(objects, is_fixed)) std::erase_if(objects, is_fixed);
    const std::optional<Pivot> pivot = pivot_of(session.live(), objects);
    if (!pivot) return followed_.clear();
    // A camera that chased what the mouse holds would run away with it.
    const Vec3& middle = pivot->frame.position;
    if (!mouse_->dragging())
        view.camera.target = objects == followed_ ? view.camera.target + (middle - followed_at_) : middle;
    followed_ = std::move(objects);
    followed_at_ = middle;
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
    const bool inside = position && ImRect(view.corner(), view.corner() + size).Contains(*position);
    const Camera& camera = view.camera;
    if (flat_) return {(inside ? view.ray_at(*position).origin : camera.target) * Vec3{1, 1, 0}, y_axis};
    if (inside) return landing_point(session, view.ray_at(*position), camera);
    const Ray down{camera.target + camera.distance * camera.up(), -camera.up()};
    return {landing_point(session, down, camera).point, camera.up()};
}

void Viewport::receive_palette_item(Ui& ui) {
    if (!ImGui::BeginDragDropTarget()) return;
    if (const ImGuiPayload* payload =
            ImGui::AcceptDragDropPayload(palette_payload, ImGuiDragDropFlags_AcceptPeekOnly)) {
        const PaletteItem& item = **static_cast<const PaletteItem* const*>(payload->Data);
        const SurfacePoint surface = landing_at(ui.session, ImGui::GetMousePos());
        if (payload->IsDelivery()) {
            add_palette_item(ui, item, surface);
        } else {
            preview_palette_item(list_, ui, item, surface);
            list_.add_circle(surface.point, surface.normal, 0.02 * view.camera.distance, palette::selection, {2});
        }
    }
    ImGui::EndDragDropTarget();
}

bool Viewport::cancel_drag(Ui& ui) {
    return mouse_->cancel(ui);
}

bool Viewport::remove_chosen_point(Ui& ui) {
    return mouse_->remove_chosen_point(ui);
}

}  // namespace narrowscope::ui
