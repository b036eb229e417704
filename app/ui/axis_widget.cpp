/// The axes in the viewport's corner.
#include "app/ui/gizmo_view.hpp"
#include "app/ui/viewport_controls.hpp"
#include "app/ui/widgets.hpp"

namespace narrowscope::ui {
namespace {

/// One end of one axis.
struct AxisKnob {
    std::size_t axis = 0;
    Vec3 direction{0};
    Vec3 seen{0};  ///< `direction` in the camera's axes.
    ImVec2 at;

    [[nodiscard]] bool positive() const { return direction.x + direction.y + direction.z > 0; }
    [[nodiscard]] std::string letter() const { return {"XYZ"[axis]}; }
    [[nodiscard]] std::string name() const { return (positive() ? "+" : "-") + letter(); }
};

/// From the farthest to the nearest.
std::vector<AxisKnob> axis_knobs(const Camera& camera, ImVec2 centre, float arm) {
    std::vector<AxisKnob> knobs;
    for (std::size_t axis = 0; axis < 3; ++axis) {
        for (const Real sign : {1.0, -1.0}) {
            Vec3 direction{0};
            direction[static_cast<int>(axis)] = sign;
            const Vec3 seen = direction * camera.axes();
            knobs.push_back({axis, direction, seen,
                             centre + ImVec2{static_cast<float>(seen.x), static_cast<float>(-seen.y)} * arm});
        }
    }
    std::ranges::stable_sort(knobs, {}, [](const AxisKnob& knob) { return knob.seen.z; });
    return knobs;
}

void draw_axis_knob(const Theme& theme, const AxisKnob& knob, ImVec2 centre, bool lit) {
    ImDrawList& canvas = *ImGui::GetWindowDrawList();
    const Colour hue = palette::frame_axes[knob.axis];
    const Colour colour = blend(hue, theme.sky, knob.seen.z < -0.1 ? 0.3 : 0);
    const float radius = theme.px(knob.positive() ? 9 : 6);
    if (knob.positive()) canvas.AddLine(centre, knob.at, packed(colour), 2 * theme.scale);
    canvas.AddCircleFilled(knob.at, radius, packed(knob.positive() ? colour : blend(hue, theme.sky, 0.75)));
    canvas.AddCircle(knob.at, radius, packed(lit ? theme.text : colour), 0, 1.5F * theme.scale);
    if (knob.positive()) draw_text(ImFloor(knob.at - text_size(knob.letter()) / 2), knob.letter(), rgb(0x10141C));
}

}  // namespace

ImRect show_axis_widget(Ui& ui, View3d& view) {
    const Theme& theme = ui.theme;
    const ImVec2 size{theme.px(axis_widget_size), theme.px(axis_widget_size)};
    const ImRect area{in_window(view, view.size()) - size, in_window(view, view.size())};
    ImGui::SetCursorScreenPos(area.Min);
    const bool clicked =
        ImGui::InvisibleButton("axes", size) && ImGui::GetMouseDragDelta().x == 0 && ImGui::GetMouseDragDelta().y == 0;
    const bool dragging = ImGui::IsItemActive() && ImGui::IsMouseDragging(ImGuiMouseButton_Left);
    const bool hovered = ImGui::IsItemHovered();
    if (dragging) view.camera.orbit(Vec2{ImGui::GetIO().MouseDelta.x, ImGui::GetIO().MouseDelta.y} / Real{theme.scale});

    const std::vector<AxisKnob> knobs = axis_knobs(view.camera, area.GetCenter(), theme.px(28));
    const AxisKnob* lit = nullptr;
    for (const AxisKnob& knob : knobs) {
        ui.items["axis/" + knob.name()] = {knob.at, knob.at};
        if (hovered && !dragging && ImLengthSqr(knob.at - ImGui::GetMousePos()) < theme.px(11) * theme.px(11))
            lit = &knob;
    }
    // The knob that faces the viewer covers its opposite, so it stands for that.
    const bool flips = lit != nullptr && lit->seen.z > 0.9999;
    if (lit != nullptr) tooltip(flips ? "Look from the other side" : "Look from " + lit->name());
    if (lit != nullptr && clicked) view.camera.look_from(flips ? -lit->direction : lit->direction);

    ImGui::GetWindowDrawList()->AddCircleFilled(area.GetCenter(), theme.px(40),
                                                packed(theme.panel.with_alpha(hovered || dragging ? 0.84 : 0.45)));
    const FontScope font(theme.fonts.small);
    for (const AxisKnob& knob : knobs)
        draw_axis_knob(theme, knob, area.GetCenter(), &knob == lit);
    return area;
}

}  // namespace narrowscope::ui
