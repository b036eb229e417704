#include "app/ui/microscope_state.hpp"
#include "engine/algorithms/ray_cast.hpp"

namespace narrowscope::ui {
namespace {

constexpr ViewStyle microscope_view_style{.grid = false, .shadows = false, .axes = false, .left_orbits = true};

const Sketch& picture_of(const Ui& ui, MicroscopeState& state) {
    const Camera& camera = state.minkowski.view.camera;
    // Parallel rays come from an eye that is very far away.
    const Vec3 eye = camera.orthographic ? 1e9 * camera.axes()[2] : camera.eye();
    if (state.picture && eye == state.picture_eye) return *state.picture;
    state.picture_eye = eye;
    state.picture = state.walk->picture(state.step, eye);
    // The steps know only the parts, so the shapes that those belong to are added here.
    const LeafTrace* leaf = state.walk->leaf();
    const PairInspection* inspection = ui.session.inspection();
    DrawList& list = state.picture->world.list;
    if (state.exact) {
        list.solids.insert(list.solids.end(), state.target.solids.begin(), state.target.solids.end());
        list.triangles.insert(list.triangles.end(), state.target.triangles.begin(), state.target.triangles.end());
        list.lines.insert(list.lines.end(), state.target.lines.begin(), state.target.lines.end());
    }
    if (inspection == nullptr || !inspection->trace) return *state.picture;
    const auto add_whole = [&list](const PlacedShape& whole, Colour colour) {
        list.add_solid(whole.shape, whole.pose, colour.with_alpha(0.1)).outline = colour.with_alpha(0.16);
    };
    if (leaf == nullptr || leaf->a.part != Part{}) add_whole(*inspection->a, palette::shape_a);
    if (leaf == nullptr || leaf->b.part != Part{}) add_whole(*inspection->b, palette::shape_b);
    return *state.picture;
}

Aabb world_subject(const MicroscopeState& state) {
    const Aabb box = state.walk->world_bounds();
    const Step& step = state.current();
    if (!step.subject.empty()) return step.subject;
    const std::vector<NodeVisit>& nodes = state.walk->trace().nodes;
    if (step.stage == Stage::midphase && step.item >= 0) {
        const NodeVisit& node = nodes[static_cast<std::size_t>(step.item)];
        return merged(box, transformed(node.box, Transform(node.frame)));
    }
    if (step.stage == Stage::advancement) {
        const Aabb swept = merged(box, state.walk->marks(state.step).world.list.bounds());
        return swept.padded(0.15 * length(swept.half_extents()));
    }
    if (box.empty()) return {Vec3{-1}, Vec3{1}};
    // SAT's ruler runs beside the shapes.
    return step.stage == Stage::sat ? box.padded(0.17 * length(box.half_extents())) : box;
}

Aabb minkowski_subject(const MicroscopeState& state) {
    const LeafTrace* leaf = state.walk->leaf();
    if (!state.close_up || leaf == nullptr) return state.walk->minkowski_bounds();
    const Real reach = measures_distance(leaf->separation.termination) ? std::abs(leaf->separation.distance) : 0;
    const Real size = length(state.walk->world_bounds().half_extents());
    return Aabb{Vec3{0}, Vec3{0}}.padded(std::max(1.2 * reach, 0.1 * size));
}

void interact_following(Ui& ui, FollowingView& following, const char* name, ImVec2 size, const Aabb& subject,
                        const ViewStyle& style) {
    Camera& camera = following.view.camera;
    if (ui.flat) face_the_plane(camera);
    // Seen square on, a box fits so tightly that the arrows at its sides would be cut off.
    const Aabb fitted =
        ui.flat ? subject.padded(0.16 * std::max(subject.half_extents().x, subject.half_extents().y)) : subject;
    if (following.following) camera.frame(fitted, std::max(1.0F, size.x) / std::max(1.0F, size.y));
    const Camera before = camera;
    following.view.interact(ui, name, size, style);
    if (camera.target != before.target || camera.distance != before.distance) following.following = false;
}

void draw_following(Ui& ui, FollowingView& following, const DrawList& list, const ViewStyle& style) {
    if (following.extra_marks.points.empty()) return following.view.draw(ui, list, style);
    DrawList both = list;
    both.append(std::exchange(following.extra_marks, {}));
    following.view.draw(ui, both, style);
}

/// The view's name, and its buttons at the top right. Leaves ImGui's cursor where it was.
void show_view_chrome(Ui& ui, MicroscopeState& state, FollowingView& following, bool is_world) {
    const Theme& theme = ui.theme;
    const ImVec2 resume = ImGui::GetCursorScreenPos();
    const ImVec2 corner = following.view.corner();
    const float button = ImGui::GetFrameHeight() + theme.px(4);
    const ImVec2 last_button =
        corner + ImVec2{static_cast<float>(following.view.size().x) - button - theme.px(4), theme.px(4)};
    if (picture_of(ui, state).world.list.notes.empty() || !is_world) {
        const FontScope font(ui.inspector_maximised ? theme.fonts.bold : theme.fonts.small);
        draw_text(corner + ImVec2{theme.px(10), theme.px(8)}, is_world ? "World" : "Minkowski difference  A − B",
                  theme.muted);
    }
    if (state.still) return;
    if (!is_world) {
        ImGui::SetCursorScreenPos(last_button - ImVec2{button, 0});
        if (icon_button(ui, "microscope/close-up", icon::search, "Look closely at the origin", state.close_up)) {
            state.close_up = !state.close_up;
            following.following = true;
        }
    }
    ImGui::SetCursorScreenPos(last_button);
    if (icon_button(ui, is_world ? "microscope/fit-world" : "microscope/fit-minkowski", icon::frame,
                    is_world ? "Fit the pair. Drag a shape to move it, or the background to orbit."
                             : "Fit A − B. Drag to orbit, and use the wheel to zoom."))
        following.following = true;
    ImGui::SetCursorScreenPos(resume);
}

std::optional<BodyGrip> body_under_mouse(const Ui& ui, const View3d& view) {
    const PairInspection* inspection = ui.session.inspection();
    if (inspection == nullptr || !inspection->trace || !view.hovered() || !ImGui::IsMousePosValid())
        return std::nullopt;
    const Ray ray = view.ray_at(ImGui::GetIO().MousePos);
    // The smaller shape wins even from behind: both are translucent, and it may be buried in the other.
    const bool a_first = size_of(inspection->a->shape) <= size_of(inspection->b->shape);
    for (const bool is_a : {a_first, !a_first}) {
        const PlacedShape& body = is_a ? *inspection->a : *inspection->b;
        if (type_of(body.shape) == ShapeType::plane) continue;
        if (const auto hit = cast_ray(body.shape, body.pose, ray, infinity); hit && !hit->initial_overlap)
            return BodyGrip{is_a ? inspection->objects.a : inspection->objects.b, body.pose, ray.at(hit->distance)};
    }
    return std::nullopt;
}

/// Slides the body in the plane that faces the camera.
void drag_gripped_body(Ui& ui, const View3d& view, const BodyGrip& grip) {
    const ImGuiIO& io = ImGui::GetIO();
    if (!ImGui::IsMouseDragging(ImGuiMouseButton_Left) || (io.MouseDelta.x == 0 && io.MouseDelta.y == 0)) return;
    const Ray ray = view.ray_at(io.MousePos);
    const Vec3 facing = view.camera.axes()[2];
    const Vec3 held = ray.at(dot(grip.point - ray.origin, facing) / dot(ray.direction, facing));
    ui.session.pause();
    const auto moved =
        ui.session.edit(MoveObject{grip.object, {grip.start.position + held - grip.point, grip.start.rotation}});
    if (!moved) ui.error = moved.error();
}

void show_world_view(Ui& ui, MicroscopeState& state, ImVec2 size, bool legend) {
    View3d& view = state.world.view;
    if (!ImGui::IsMouseDown(ImGuiMouseButton_Left)) state.grip.reset();
    const auto under = ImGui::GetIO().KeyAlt || view.navigating() ? std::nullopt : body_under_mouse(ui, view);
    if (under && ImGui::IsMouseClicked(ImGuiMouseButton_Left)) state.grip = under;
    if (under || state.grip) ImGui::SetMouseCursor(ImGuiMouseCursor_Hand);

    ViewStyle style = microscope_view_style;
    style.left_orbits = !state.grip;
    style.legend = legend;
    // A camera that followed the body would move the ground under the mouse.
    if (state.grip) state.world.following = false;
    interact_following(ui, state.world, "microscope/world", size, world_subject(state), style);
    draw_following(ui, state.world, picture_of(ui, state).world.list, style);
    show_view_chrome(ui, state, state.world, true);
    state.minkowski.view.camera.yaw = view.camera.yaw;
    state.minkowski.view.camera.pitch = view.camera.pitch;
    if (state.grip) drag_gripped_body(ui, view, *state.grip);
}

void show_minkowski_view(Ui& ui, MicroscopeState& state, ImVec2 size, bool legend) {
    View3d& view = state.minkowski.view;
    ViewStyle style = microscope_view_style;
    style.legend = legend;
    interact_following(ui, state.minkowski, "microscope/minkowski", size, minkowski_subject(state), style);
    draw_following(ui, state.minkowski, picture_of(ui, state).minkowski.list, style);
    show_view_chrome(ui, state, state.minkowski, false);
    state.world.view.camera.yaw = view.camera.yaw;
    state.world.view.camera.pitch = view.camera.pitch;
}

bool happens_in_world(const Step& step) {
    const Stage stage = step.stage;
    return !step.subject.empty() || stage == Stage::advancement || stage == Stage::midphase || stage == Stage::clip ||
           stage == Stage::manifold;
}

}  // namespace

void aim_views(MicroscopeState& state, UpAxis up) {
    Camera camera{.pitch = 0.3, .up_axis = up};
    const LeafTrace* leaf = state.walk->leaf();
    const Vec3 normal = leaf != nullptr ? conjugate(upright_rotation(up)) * leaf->separation.normal : y_axis;
    if (std::abs(normal.y) < 0.99) {
        // A little off square, so that faces across the normal are not seen edge on.
        camera.yaw = std::atan2(normal.z, -normal.x) + (normal.y > 0 ? -0.35 : 0.35);
    }
    for (FollowingView* following : {&state.world, &state.minkowski}) {
        following->view.camera = camera;
        following->following = true;
    }
}

void show_linked_views(Ui& ui, MicroscopeState& state, ImVec2 size) {
    // These steps are not about any one difference.
    const Step& step = state.current();
    if (step.stage == Stage::midphase || step.stage == Stage::advancement || !step.subject.empty())
        return show_world_view(ui, state, size, true);
    const float gap = ui.theme.px(8);
    const ImVec2 half{std::floor((size.x - gap) / 2), size.y};
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    show_world_view(ui, state, half, true);
    ImGui::SetCursorScreenPos(corner + ImVec2{half.x + gap, 0});
    show_minkowski_view(ui, state, half, true);
}

void show_single_view(Ui& ui, MicroscopeState& state, ImVec2 size) {
    const bool legend = size.y > ui.theme.px(300);
    if (happens_in_world(state.current()))
        show_world_view(ui, state, size, legend);
    else
        show_minkowski_view(ui, state, size, legend);
}

}  // namespace narrowscope::ui
