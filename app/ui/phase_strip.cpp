#include "app/ui/phase_strip.hpp"

#include "app/explain/phase_summary.hpp"
#include "app/ui/widgets.hpp"
#include "engine/soft/fem/stages.hpp"

namespace narrowscope::ui {
namespace {

/// An arrow-shaped tab, notched on the left to take the one before it.
void draw_chevron(ImVec2 low, ImVec2 high, float tip, Colour colour) {
    const float middle = (low.y + high.y) / 2;
    ImDrawList& canvas = *ImGui::GetWindowDrawList();
    // A fan from the notch covers this outline, although it is not convex.
    const std::array<ImVec2, 6> outline{
        {{low.x + tip, middle}, low, {high.x, low.y}, {high.x + tip, middle}, high, {low.x, high.y}}};
    canvas.AddConvexPolyFilled(outline.data(), static_cast<int>(outline.size()), packed(colour));
}

/// The share of the phase that has run, where the cursor is inside it.
float progress_of(const Session& session) {
    const std::size_t total = session.world().pairs().size();
    if (!session.cursor().pairs || total == 0) return 1;
    return static_cast<float>(*session.cursor().pairs) / static_cast<float>(total);
}

void show_phase_tab(Ui& ui, Phase phase, ImVec2 size) {
    const Theme& theme = ui.theme;
    const Cursor cursor = ui.session.cursor();
    const PhaseSummary summary = summarise_phase(ui.session, phase);
    const bool current = cursor.phase == phase;
    const bool done = cursor.phase && cursor.has_reached(phase);
    const bool pending = cursor.phase && !done;

    if (ImGui::InvisibleButton(summary.title.c_str(), size))
        ui.session.go_to_phase(current && !cursor.pairs ? std::nullopt : std::optional(phase));
    name_item(ui, fmt::format("phase/{}", name_of(phase)));
    tooltip(
        fmt::format("{}{}{}\n\n{}", summary.meaning, summary.detail.empty() ? "" : "\n\n", summary.detail,
                    current && !cursor.pairs ? "Click to see the frame whole." : "Click to stop after this phase."));

    Colour fill = current ? theme.accent : done ? blend(theme.panel, theme.accent, 0.24) : theme.panel;
    if (ImGui::IsItemHovered()) fill = blend(fill, theme.text, 0.1);
    const ImVec2 low = ImGui::GetItemRectMin();
    const ImVec2 high = ImGui::GetItemRectMax();
    const float tip = theme.px(9);
    draw_chevron(low, high, tip, fill);
    if (current && cursor.pairs) {
        const float right = low.x + tip + (size.x - tip) * progress_of(ui.session);
        ImGui::GetWindowDrawList()->AddRectFilled({low.x + tip, high.y - theme.px(3)}, {right, high.y - theme.px(1)},
                                                  packed(theme.on_accent));
    }

    const float left = low.x + tip + theme.px(9);
    const float room = high.x - left;
    {
        const FontScope font(theme.fonts.bold);
        const Colour colour = current ? theme.on_accent : pending ? theme.muted : theme.text;
        const float top = summary.result.empty() ? std::floor((size.y - ImGui::GetFontSize()) / 2) : theme.px(3);
        draw_fitted_text({left, low.y + top}, room, summary.title, colour);
    }
    const FontScope font(theme.fonts.small);
    draw_fitted_text({left, high.y - ImGui::GetFontSize() - theme.px(4)}, room, summary.result,
                     current ? theme.on_accent : theme.muted);
}

constexpr float phase_tab_height = 38;
constexpr float fem_row_height = 21;

bool has_finite_elements(const Session& session) {
    const World& world = session.world();
    return !session.scene().soft_bodies.empty() && std::ranges::any_of(world.bodies(), [&](BodyId id) {
        return world.soft(id) != nullptr && world.soft(id)->model == SoftModel::finite_element;
    });
}

/// The five stages, each under the phases that it spans.
void show_fem_stages(Ui& ui, ImVec2 corner, float pitch) {
    const Theme& theme = ui.theme;
    const FontScope font(theme.fonts.small);
    const Cursor cursor = ui.session.cursor();
    const float height = theme.px(fem_row_height - 3);
    int first = 0;
    int number = 0;
    for (const FemStage& stage : fem_stages) {
        const Phase last = *std::ranges::find(all_phases, stage.phase, [](Phase phase) { return name_of(phase); });
        const int end = static_cast<int>(last) + 1;
        const std::string title = fmt::format("{}  {}", ++number, stage.name);
        ImGui::SetCursorScreenPos(corner + ImVec2{pitch * static_cast<float>(first), 0});
        if (ImGui::InvisibleButton(title.c_str(), {pitch * static_cast<float>(end - first) - theme.px(3), height}))
            ui.session.go_to_phase(last);
        name_item(ui, fmt::format("stage/{}", stage.name));
        tooltip(fmt::format("Stage {} of a finite-element step. {}", number, stage.meaning));

        const bool current = cursor.phase >= static_cast<Phase>(first) && cursor.phase <= last;
        const Colour tint = palette::soft_body;
        const double strength = current ? 1 : (cursor.phase > last ? 0.3 : 0.1) + (ImGui::IsItemHovered() ? 0.12 : 0);
        ImGui::GetWindowDrawList()->AddRectFilled(ImGui::GetItemRectMin(), ImGui::GetItemRectMax(),
                                                  packed(blend(theme.panel, tint, strength)), theme.px(4));
        draw_text(ImGui::GetItemRectMin() + ImVec2{theme.px(18), theme.px(2)}, title,
                  current ? rgb(0x10151C) : theme.legible(tint));
        first = end;
    }
    draw_text(corner + ImVec2{pitch * static_cast<float>(first) + theme.px(14), theme.px(2)},
              "←  Finite-element stages", theme.muted);
}

struct Stepper {
    const char* unit = "";
    const char* back_tip = "";
    const char* forward_tip = "";
    void (Session::*back)() = nullptr;
    void (Session::*forward)() = nullptr;
};

constexpr float stepper_width = 116;

/// A small back button joined to a wide forward one.
void show_stepper(Ui& ui, const Stepper& stepper, ImVec2 corner) {
    ImGui::SetCursorScreenPos(corner);
    const std::string back_name = fmt::format("{} back", stepper.unit);
    if (icon_button(ui, back_name.c_str(), icon::angle_left, stepper.back_tip)) (ui.session.*stepper.back)();
    ImGui::SameLine(0, 0);
    const std::string label = fmt::format("Next {}", stepper.unit);
    const float width = corner.x + ui.theme.px(stepper_width) - ImGui::GetCursorScreenPos().x;
    if (ImGui::Button(label.c_str(), {width, 0})) (ui.session.*stepper.forward)();
    name_item(ui, fmt::format("step {}", stepper.unit));
    tooltip(stepper.forward_tip);
}

}  // namespace

float phase_strip_height(const Ui& ui) {
    return ui.theme.px(phase_tab_height + (has_finite_elements(ui.session) ? fem_row_height : 0));
}

void show_phase_strip(Ui& ui) {
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const ImVec2 size{ImGui::GetContentRegionAvail().x, ui.theme.px(phase_tab_height)};
    const float stepper = ui.theme.px(stepper_width + 6);
    const float tabs_width = size.x - 2 * stepper - ui.theme.px(14);
    const float pitch = std::max(ui.theme.px(40), std::floor(tabs_width / static_cast<float>(all_phases.size())));

    ImVec2 at = corner;
    for (const Phase phase : all_phases) {
        ImGui::SetCursorScreenPos(at);
        show_phase_tab(ui, phase, {pitch - ui.theme.px(3), size.y});
        at.x += pitch;
    }
    if (has_finite_elements(ui.session)) show_fem_stages(ui, corner + ImVec2{0, size.y + ui.theme.px(3)}, pitch);
    at += {ui.theme.px(14), std::floor((size.y - ImGui::GetFrameHeight()) / 2)};
    show_stepper(ui,
                 {"phase", "Back one phase (Shift + comma)", "Run one more phase (Shift + full stop)",
                  &Session::step_phase_back, &Session::step_phase},
                 at);
    show_stepper(ui,
                 {"pair", "Back one pair (Ctrl + comma)",
                  "Run the narrowphase on one more pair, and inspect it (Ctrl + full stop)", &Session::step_pair_back,
                  &Session::step_pair},
                 at + ImVec2{stepper, 0});

    ImGui::SetCursorScreenPos(corner);
    ImGui::Dummy(size);
}

}  // namespace narrowscope::ui
