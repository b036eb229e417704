#include "app/lessons/progress.hpp"
#include "app/ui/code_view.hpp"
#include "app/ui/lesson_state.hpp"
#include "app/ui/story_widgets.hpp"
#include "app/ui/workbench.hpp"

namespace narrowscope::ui {
namespace {

/// What the user asked for. It is done last, since it replaces what the panel is drawing from.
struct LessonMove {
    std::optional<int> steps;
    bool closes = false;
    bool goes_on = false;  ///< To the list of lessons.
};

void show_lesson_heading(Ui& ui, LessonState& state, LessonMove& move) {
    const Theme& theme = ui.theme;
    const float buttons = 2 * (ImGui::GetFrameHeight() + theme.px(4));
    const float width = std::max(1.0F, ImGui::GetContentRegionAvail().x - buttons);
    ui.cover(state.lesson->title);
    {
        const FontScope font(theme.fonts.small);
        draw_fitted_text(ImGui::GetCursorScreenPos() + ImVec2{0, ImGui::GetStyle().FramePadding.y}, width,
                         state.lesson->title, theme.muted);
    }
    ImGui::Dummy({width, ImGui::GetFrameHeight()});
    tooltip(state.lesson->title);
    ImGui::SameLine(0, 0);
    if (icon_button(ui, "lesson/panels", icon::grid, "Show every panel, to explore", state.all_panels)) {
        state.all_panels = !state.all_panels;
        if (state.all_panels) ui.inspector_maximised = false;
    }
    ImGui::SameLine(0, 0);
    move.closes = icon_button(ui, "lesson/close", icon::close, "Leave the lesson, and keep its scene");
}

/// One bar for each step. An exercise's is green once it has been solved.
void show_step_bars(Ui& ui, const LessonState& state, const LessonProgress& progress, LessonMove& move) {
    const Theme& theme = ui.theme;
    const std::vector<LessonStep>& steps = state.lesson->steps;
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const ImVec2 size{std::max(1.0F, ImGui::GetContentRegionAvail().x), theme.px(14)};
    const bool pressed = ImGui::InvisibleButton("steps", size);
    name_item(ui, "lesson/steps");
    const std::size_t under = step_under_mouse(steps.size());
    if (ImGui::IsItemHovered()) ui.cover(steps[under].title);
    tooltip(fmt::format("{}. {}", under + 1, steps[under].title));
    if (pressed) move.steps = static_cast<int>(under) - static_cast<int>(state.index);

    const float pitch = size.x / static_cast<float>(steps.size());
    const float gap = pitch > theme.px(8) ? theme.px(3) : 0;
    for (std::size_t index = 0; index < steps.size(); ++index) {
        const Colour colour = progress.solved.contains(index) ? theme.legible(palette::separation)
                              : index == state.index          ? theme.accent
                              : progress.seen.contains(index) ? theme.accent.with_alpha(0.45)
                                                              : theme.border;
        const float inset = theme.px(index == state.index ? 3 : 5);
        const ImVec2 from = corner + ImVec2{pitch * static_cast<float>(index), inset};
        ImGui::GetWindowDrawList()->AddRectFilled(from, from + ImVec2{pitch - gap, size.y - 2 * inset}, packed(colour),
                                                  gap);
    }
}

void show_step_text(Workbench& bench, LessonState& state) {
    Ui& ui = bench.ui;
    const LessonStep& step = state.step();
    if (std::exchange(state.scrolls_to_top, false)) ImGui::SetScrollY(0);
    {
        const FontScope font(ui.theme.fonts.title);
        ui.cover(step.title);
        wrapped_text(step.title, ui.theme.text);
    }
    if (state.heading_for != nullptr && state.arriving_at_step) return muted_text(ui, "Playing up to this step…");
    state.show_prose(bench, step.text, ui.theme.text);
    if (step.panels.contains(Panel::code)) show_code(ui, phase_code_place(bench.session));
    if (step.exercise) show_exercise(bench, state);
    if (state.scrolls_to_end == 0) return;
    --state.scrolls_to_end;
    ImGui::SetScrollHereY(1);
    ui.animating = true;
}

void show_lesson_buttons(Ui& ui, const LessonState& state, LessonMove& move) {
    const Theme& theme = ui.theme;
    const float right = ImGui::GetCursorPosX() + ImGui::GetContentRegionAvail().x;
    const float height = theme.px(28);
    ImGui::BeginDisabled(state.index == 0);
    if (ImGui::Button(icon::previous, {theme.px(36), height})) move.steps = -1;
    ImGui::EndDisabled();
    name_item(ui, "lesson/previous");
    tooltip("The step before (Page Up)");
    ImGui::SameLine();
    if (ImGui::Button(fmt::format("{}  Reset step", icon::restart).c_str(), {0, height})) move.steps = 0;
    name_item(ui, "lesson/reset");
    tooltip("Explore as you like: this puts the scene and the view back (Backspace)");

    const bool last = state.index + 1 == state.lesson->steps.size();
    const float width = theme.px(92);
    ImGui::SameLine();
    ImGui::SetCursorPosX(std::max(ImGui::GetCursorPosX(), right - width));
    if (primary_button(ui, last ? "Finish" : fmt::format("Next  {}", icon::next).c_str(), {width, height})) {
        move.steps = 1;
        move.closes = move.goes_on = last;
    }
    name_item(ui, "lesson/next");
    tooltip(fmt::format("Step {} of {} (Page Down)", state.index + 1, state.lesson->steps.size()));
}

}  // namespace

void show_lesson_panel(Workbench& bench, LessonState& state) {
    Ui& ui = bench.ui;
    LessonMove move;
    show_lesson_heading(ui, state, move);
    show_step_bars(ui, state, bench.lessons.progress().lessons[state.lesson->name], move);

    // An exercise is there to be changed, so only other steps say when they no longer match their text.
    const bool strayed = !state.text_holds && !state.step().exercise && state.heading_for == nullptr;
    const float footer = ui.theme.px(28 + (strayed ? 22 : 0)) + ImGui::GetStyle().ItemSpacing.y;
    ImGui::BeginChild("text", {0, -footer});
    show_step_text(bench, state);
    ImGui::EndChild();
    if (strayed) {
        const FontScope font(ui.theme.fonts.small);
        text(fmt::format("{}  The view no longer matches this text.", icon::info), ui.theme.warning);
        name_item(ui, "lesson/strayed");
    }
    show_lesson_buttons(ui, state, move);
    if (std::exchange(state.changed, false)) ui.animating = true;

    if (move.goes_on) bench.course.open_list();
    if (move.closes)
        bench.lessons.close(bench);
    else if (move.steps)
        bench.lessons.turn(bench, *move.steps);
}

}  // namespace narrowscope::ui
