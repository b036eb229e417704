#include "app/ui/viewport_controls.hpp"

#include "app/document/limits.hpp"
#include "app/document/transforming.hpp"
#include "app/document/up_axis.hpp"
#include "app/ui/editing.hpp"
#include "app/ui/fields.hpp"
#include "app/ui/gizmo_view.hpp"
#include "app/ui/point_tool.hpp"
#include "app/ui/widgets.hpp"

namespace narrowscope::ui {
namespace {

struct ToolbarButton {
    const char* name = "";
    const char* glyph = "";
    const char* tip = "";
    bool lit = false;
    std::function<void()> press;
};

void apply_exact_amounts(Ui& ui, const ToolSettings& settings, const Pivot& pivot) {
    if (!(std::min({settings.scale_by.x, settings.scale_by.y, settings.scale_by.z}) > 0)) {
        ui.error = "A scale factor must be above zero.";
        return;
    }
    const Quat axes = settings.local_axes ? pivot.frame.rotation : Pose{}.rotation;
    Transformation change{pivot.frame.position, pivot.frame.position + axes * settings.move_by};
    if (settings.degrees_by != Vec3{0}) change.turn = axes * Quat(radians(settings.degrees_by)) * conjugate(axes);
    if (pivot.scalable) change.factors = tied_factors(settings.scale_by, pivot.stretch);
    const auto edits = HeldObjects(ui.session.live(), ui.session.selection().objects).edits_for(change);
    if (edits)
        submit_all(ui, *edits);
    else
        ui.error = edits.error();
}

void show_exact_amounts(Ui& ui, ToolSettings& settings) {
    heading(ui, "Exact amounts");
    const std::optional<Pivot> pivot = pivot_of(ui.session.live(), ui.session.selection().objects);
    if (!pivot) return muted_text(ui, "Select something to move, turn or scale it by numbers.");
    vector_field(ui, "Move by", settings.move_by, {"m"});
    vector_field(ui, "Turn by", settings.degrees_by, {"°", 0.5, -360, 360, "About X, then Y, then Z."});
    if (pivot->scalable) {
        const Vec3 before = settings.scale_by;
        vector_field(ui, "Scale by", settings.scale_by,
                     {"×", 0.005, 0.01, 1e3, "Factors that the shape ties change together."});
        Vec3& after = settings.scale_by;
        for (int axis = 0; axis < 3; ++axis) {
            if (after[axis] == before[axis]) continue;
            if (pivot->stretch == Stretch::uniform) after = Vec3{after[axis]};
            if (pivot->stretch == Stretch::upright && axis != 1) after.x = after.z = after[axis];
        }
        after = tied_factors(after, pivot->stretch);
    }
    if (primary_button(ui, "Apply")) apply_exact_amounts(ui, settings, *pivot);
    name_item(ui, "exact/apply");
    ImGui::SameLine();
    if (!ImGui::Button("Clear")) return;
    settings.move_by = settings.degrees_by = Vec3{0};
    settings.scale_by = Vec3{1};
}

void show_transform_options(Ui& ui, ToolSettings& settings) {
    heading(ui, "Gizmo");
    choice_field(ui, "Axes", std::array{"World", "Local"}, settings.local_axes, "Scaling always uses local axes (X).");
    switch_field(ui, "Snap", settings.snapping, "Holding Ctrl in a drag does the opposite (S).");
    const auto step_field = [&](const char* caption, Real& step, const char* unit, Real per_pixel) {
        if (number_field(ui, caption, step, {unit, per_pixel, 0, limits::largest, "0 does not snap."}))
            step = step >= limits::smallest ? std::min(step, limits::largest) : 0;
    };
    step_field("Move step", settings.steps.length, "m", 0.002);
    step_field("Turn step", settings.steps.degrees, "°", 0.1);
    step_field("Scale step", settings.steps.factor, "×", 0.002);
    show_exact_amounts(ui, settings);
}

void show_view_options(Ui& ui, Camera& camera, ToolSettings& settings) {
    heading(ui, "Camera");
    choice_field(ui, "Projection", std::array{"Perspective", "Orthographic"}, camera.orthographic, "Key 5");
    switch_field(ui, "Follow", settings.following, "The camera goes along with the selection (L).");
    heading(ui, "Up axis");
    UpAxis up = camera.up_axis;
    if (choice_field(ui, "Up", std::array{"Y", "Z"}, up, "For the camera, the grid, drops and gravity."))
        set_up_axis(ui, up, settings.up_turns_objects);
    switch_field(ui, "Turn objects", settings.up_turns_objects, "");
    muted_text(ui, settings.up_turns_objects ? "Everything turns with gravity, so the scene stays upright."
                                             : "Only gravity and planes turn. Other objects keep their coordinates.");
}

/// Opens to the left of `top_right`, or as near to there as fits the window.
template <typename Contents>
void show_toolbar_popup(Ui& ui, const char* id, ImVec2 top_right, Contents contents) {
    const float width = ui.theme.px(340);
    ImGui::SetNextWindowPos({std::max(0.0F, top_right.x - width), top_right.y});
    ImGui::SetNextWindowSize({width, 0});
    if (!ImGui::BeginPopup(id)) return;
    contents();
    if (escape_pressed()) ImGui::CloseCurrentPopup();
    ImGui::EndPopup();
}

std::vector<ToolbarButton> toolbar_buttons(Ui& ui, const Camera& camera, Tool& tool, ToolSettings& settings) {
    std::vector<ToolbarButton> buttons;
    const auto add_tool = [&](const char* name, const char* glyph, const char* tip, Tool which) {
        buttons.push_back({name, glyph, tip, tool == which, [&tool, which] { tool = which; }});
    };
    const auto add_switch = [&](const char* name, const char* glyph, const char* tip, bool& on) {
        buttons.push_back({name, glyph, tip, on, [&on] { on = !on; }});
    };
    add_tool("tool/move", icon::move, "Move: drag a handle, or the body itself (W)", Tool::move);
    add_tool("tool/rotate", icon::rotate, "Turn: drag a ring, or the body itself (E)", Tool::rotate);
    add_tool("tool/scale", icon::expand, "Scale: drag a handle, or the body itself (R)", Tool::scale);
    add_tool("tool/pull", icon::grab, "Pull a body by a spring, or a soft body by a node (G)", Tool::pull);
    add_tool("tool/ball", icon::ball, "Click to throw a ball (B)", Tool::ball);
    add_switch("tool/local", settings.local_axes ? icon::cube : icon::globe,
               settings.local_axes ? "The gizmo has the object's axes (X)" : "The gizmo has the world's axes (X)",
               settings.local_axes);
    add_switch("tool/snap", icon::magnet, "Snap to steps (S)", settings.snapping);
    buttons.push_back({"tool/options", icon::sliders, "Snapping steps and exact amounts", false,
                       [] { ImGui::OpenPopup("transform options"); }});
    buttons.push_back({"tool/view", icon::video, "Orthographic view, following the selection, Y or Z up",
                       camera.orthographic || settings.following, [] { ImGui::OpenPopup("view options"); }});
    buttons.push_back(
        {"tool/frame", icon::frame, "Frame the selection, or everything (F)", false, [&ui] { frame_selection(ui); }});
    // These come and go, so they are last and leave the others in place.
    if (!ui.session.scene().soft_bodies.empty()) {
        add_tool("tool/pin", icon::pin, "Click nodes to pin or free them (P)", Tool::pin);
        add_tool("tool/anchor", icon::anchor, "Click a node, then a rigid body, to tie them (A)", Tool::anchor);
    }
    if (tool == Tool::points || has_selected_hull(ui.session))
        add_tool("tool/points", icon::diamond, "Edit the hull's points (V)", Tool::points);
    return buttons;
}

}  // namespace

ImRect show_toolbar(Ui& ui, View3d& view, Tool& tool, ToolSettings& settings) {
    const Theme& theme = ui.theme;
    const std::vector<ToolbarButton> buttons = toolbar_buttons(ui, view.camera, tool, settings);
    const ImVec2 pitch{ImGui::GetFrameHeight() + theme.px(4), ImGui::GetFrameHeight() + theme.px(2)};
    const ImVec2 padding{theme.px(3), theme.px(3)};
    const float room = static_cast<float>(view.size().y) - theme.px(axis_widget_size + 12);
    const auto count = static_cast<int>(buttons.size());
    // Where one column is too tall, the five tools get one, and the five settings the next.
    const int rows = pitch.y * static_cast<float>(count) <= room ? count : room >= 10 * pitch.y ? 10 : 5;
    const auto place = [&](int index) {
        const int column = index / rows;
        return in_window(view, {view.size().x, 0}) + ImVec2{-theme.px(11), theme.px(11)} +
               pitch * ImVec2{static_cast<float>(-1 - column), static_cast<float>(index % rows)};
    };

    ImRect area{place(0), place(0)};
    for (int first = 0; first < count; first += rows) {
        const ImRect plate{place(first) - padding,
                           place(std::min(count, first + rows) - 1) + pitch + ImVec2{padding.x, 1}};
        ImGui::GetWindowDrawList()->AddRectFilled(plate.Min, plate.Max, packed(theme.panel), theme.px(6));
        area.Add(plate);
    }
    for (int index = 0; index < count; ++index) {
        const ToolbarButton& button = buttons[static_cast<std::size_t>(index)];
        ImGui::SetCursorScreenPos(place(index));
        if (icon_button(ui, button.name, button.glyph, button.tip, button.lit)) button.press();
    }
    const ImVec2 beside = area.Min - ImVec2{theme.px(6), 0};
    show_toolbar_popup(ui, "transform options", beside, [&] { show_transform_options(ui, settings); });
    show_toolbar_popup(ui, "view options", beside, [&] { show_view_options(ui, view.camera, settings); });
    return area;
}

void set_up_axis(Ui& ui, UpAxis up, bool turn_objects) {
    const Vec3 wanted = Camera{.up_axis = up}.up();
    if (ui.up == wanted) return;
    const std::vector<Edit> edits = edits_to_stand_on(up, ui.session.live(), turn_objects);
    if (submit_all(ui, edits, up == UpAxis::z ? "Make Z up" : "Make Y up")) ui.up = wanted;
}

}  // namespace narrowscope::ui
