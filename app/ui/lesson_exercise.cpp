#include "app/lessons/staging.hpp"
#include "app/ui/gestures.hpp"
#include "app/ui/lesson_state.hpp"
#include "app/ui/widgets.hpp"
#include "app/ui/workbench.hpp"

namespace narrowscope::ui {
namespace {

void pick_candidate(Workbench& bench, LessonState& state, std::size_t index) {
    ExerciseState& exercise = state.exercise;
    const Candidate& candidate = exercise.question->candidates[index];
    exercise.tried.insert(index);
    exercise.last_pick = index;
    exercise.feedback = candidate.reply;
    state.scrolls_to_end = 3;
    if (exercise.solved) return;
    exercise.solved = candidate.right;
    exercise.missed = !candidate.right;
    // A prediction is followed by the step that it predicted.
    const auto* support = std::get_if<SupportExercise>(&state.step().exercise->task);
    if (candidate.right && support != nullptr && !support->direction) ++bench.ui.iteration_steps;
}

Colour colour_of_candidate(const ExerciseState& exercise, std::size_t index, Colour untried) {
    if (!exercise.tried.contains(index)) return untried;
    return exercise.question->candidates[index].right ? palette::separation : palette::penetration;
}

/// A button whose label wraps, and is never read as an id.
bool show_candidate_button(Ui& ui, const ExerciseState& exercise, std::size_t index, float width) {
    const Theme& theme = ui.theme;
    const Candidate& candidate = exercise.question->candidates[index];
    const ImVec2 padding{theme.px(8), theme.px(4)};
    const float wrap = width - 2 * padding.x - theme.px(14);
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    ui.cover(candidate.label);
    ImGui::PushID(static_cast<int>(index));
    const bool pressed = ImGui::Button("##candidate", {width, text_size(candidate.label, wrap).y + 2 * padding.y});
    ImGui::PopID();
    name_item(ui, fmt::format("choice/{}", index));
    const std::string& label = candidate.label;
    ImGui::GetWindowDrawList()->AddText(nullptr, 0, corner + padding, packed(theme.text), label.data(),
                                        label.data() + label.size(), wrap);
    if (exercise.tried.contains(index))
        draw_text(corner + ImVec2{width - theme.px(20), padding.y}, candidate.right ? icon::check : icon::close,
                  theme.legible(colour_of_candidate(exercise, index, {})));
    return pressed;
}

void show_listed_candidates(Workbench& bench, LessonState& state, bool axes) {
    Ui& ui = bench.ui;
    const ExerciseState& exercise = state.exercise;
    const std::vector<Candidate>& candidates = exercise.question->candidates;
    const std::size_t columns = axes ? 3 : 1;
    const float gap = ImGui::GetStyle().ItemSpacing.x;
    const float width =
        std::max(ui.theme.px(40), (ImGui::GetContentRegionAvail().x + gap) / static_cast<float>(columns) - gap);
    DrawList& marks = bench.viewport.panel_marks;
    marks.append(exercise.question->cue);
    for (std::size_t index = 0; index < candidates.size(); ++index) {
        const Candidate& candidate = candidates[index];
        if (index % columns != 0) ImGui::SameLine();
        if (show_candidate_button(ui, exercise, index, width)) pick_candidate(bench, state, index);
        // Many arrows at once would hide the shapes.
        const bool hovered = ImGui::IsItemHovered();
        if (!candidate.point || (!hovered && (candidates.size() > 6 || exercise.last_pick))) continue;
        const Colour colour = palette::normal.with_alpha(hovered ? 1 : 0.7);
        marks.add_arrow(candidate.tail, *candidate.point, colour, {hovered ? 4.0F : 2.0F});
        marks.add_label(*candidate.point, candidate.label, colour);
    }
    if (exercise.last_pick && *exercise.last_pick < candidates.size())
        marks.append(candidates[*exercise.last_pick].proof);
}

void show_corner_candidates(Workbench& bench, LessonState& state) {
    Ui& ui = bench.ui;
    const ExerciseState& exercise = state.exercise;
    const Question& question = *exercise.question;
    const View3d& view = bench.microscope.view(question.in_minkowski_view);
    const float reach = ui.theme.px(16);
    std::optional<std::size_t> nearest;
    float least = reach * reach;
    for (std::size_t index = 0; index < question.candidates.size() && ui.inspector_maximised; ++index) {
        const std::optional<ImVec2> pixel = view.project(*question.candidates[index].point);
        if (!pixel) continue;
        ui.items[fmt::format("corner/{}", index)] = {*pixel - ImVec2{2, 2}, *pixel + ImVec2{2, 2}};
        const float away = ImLengthSqr(*pixel - ImGui::GetMousePos());
        if (away >= least || !view.hovered()) continue;
        least = away;
        nearest = index;
    }
    if (!ui.inspector_maximised) return muted_text(ui, "Press M to bring the two views back.");

    DrawList& marks = bench.microscope.extra_marks(question.in_minkowski_view);
    marks.clear();
    for (std::size_t index = 0; index < question.candidates.size(); ++index)
        marks.add_point(*question.candidates[index].point,
                        colour_of_candidate(exercise, index, palette::selection).with_alpha(0.6),
                        index == nearest ? 26 : 18);
    marks.append(question.cue);
    const ImGuiIO& io = ImGui::GetIO();
    const bool still =
        io.MouseDragMaxDistanceSqr[ImGuiMouseButton_Left] < io.MouseDragThreshold * io.MouseDragThreshold;
    if (nearest && still && ImGui::IsMouseReleased(ImGuiMouseButton_Left)) pick_candidate(bench, state, *nearest);
}

void show_goal(Workbench& bench, LessonState& state) {
    Ui& ui = bench.ui;
    const Exercise& task = *state.step().exercise;
    ExerciseState& exercise = state.exercise;
    if (exercise.solved) return;
    const bool pressed = ImGui::Button("Check my answer");
    name_item(ui, "lesson/check");
    // A goal that is about the present is noticed by itself, as soon as the hand lets go.
    const bool settled = task.after == 0 && !gesture_is_held() && !bench.session.busy() && state.heading_for == nullptr;
    if (pressed || (exercise.shown_solution && state.heading_for == nullptr) || (settled && !exercise.question)) {
        exercise.question.emplace();
        exercise.solved = !shortfall_of(task, *state.seen);
        exercise.missed = !exercise.solved && (exercise.missed || pressed);
        exercise.shown_solution = exercise.shown_solution && exercise.solved;
        exercise.feedback = exercise.missed ? "Not yet." : "";
        if (pressed || exercise.solved) state.scrolls_to_end = 3;
    }
    if (!exercise.missed) return;
    ImGui::SameLine();
    const bool gives_up = ImGui::Button("Show me");
    name_item(ui, "lesson/solution");
    if (!gives_up) return;
    // From the step's own state, since the student's attempts may stand in the way.
    const Attempt& solution = std::get<GoalExercise>(task.task).solution;
    bench.session.end_gesture();
    if (bench.session.history().position() > 0) bench.session.go_to_history(0);
    set_out_for(state.step().station, bench.session);
    bench.session.finish_seek();
    if (const Result<void> begun = begin_attempt(solution, bench.session); !begun) ui.error = begun.error();
    bench.microscope.prepare(state.step().experiment, MicroscopeTab::steps);
    state.heading_for = &solution.station;
    exercise.shown_solution = true;
}

void show_outcome(Workbench& bench, LessonState& state) {
    Ui& ui = bench.ui;
    const ExerciseState& exercise = state.exercise;
    const Exercise& task = *state.step().exercise;
    ui.cover(exercise.feedback);
    if (exercise.solved)
        badge(ui, exercise.shown_solution ? "One solution" : "Right", ui.theme.legible(palette::separation));
    if (!exercise.feedback.empty()) wrapped_text(exercise.feedback, exercise.solved ? ui.theme.text : ui.theme.warning);
    if (exercise.solved) state.show_prose(bench, task.done, ui.theme.text);
    if (!exercise.missed) return;
    heading(ui, "Hint");
    name_item(ui, "lesson/hint");
    state.show_prose(bench, task.hint, ui.theme.text);
}

}  // namespace

void show_exercise(Workbench& bench, LessonState& state) {
    Ui& ui = bench.ui;
    const Exercise& task = *state.step().exercise;
    heading(ui, "Your turn");
    state.show_prose(bench, task.ask, ui.theme.text);
    if (std::holds_alternative<GoalExercise>(task.task)) {
        show_goal(bench, state);
    } else if (bench.session.busy()) {
        muted_text(ui, "Pause (Space) to answer.");
    } else {
        ExerciseState& exercise = state.exercise;
        if (!exercise.question) {
            exercise.question = question_of(task, *state.seen);
            exercise.tried.clear();
            exercise.last_pick.reset();
        }
        if (exercise.question->candidates.empty())
            muted_text(ui, "There is nothing to pick here. Reset the step to try it.");
        else if (std::holds_alternative<SupportExercise>(task.task))
            show_corner_candidates(bench, state);
        else
            show_listed_candidates(bench, state, std::holds_alternative<AxisExercise>(task.task));
    }
    show_outcome(bench, state);
}

}  // namespace narrowscope::ui
