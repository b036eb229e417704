#include "app/ui/lesson_player.hpp"

#include "app/lessons/progress.hpp"
#include "app/lessons/staging.hpp"
#include "app/ui/editing.hpp"
#include "app/ui/lesson_state.hpp"
#include "app/ui/workbench.hpp"

namespace narrowscope::ui {
namespace {

bool asks_for_any(const LessonStep& step, Panel first, Panel last) {
    return step.panels.lower_bound(first) != step.panels.upper_bound(last);
}

void open_bottom_tab(Workbench& bench, const LessonStep& step) {
    using enum BottomTab;
    // In the order of `Panel`, from its first below the viewport.
    constexpr std::array tabs{pairs, queries, timeline, breakpoints, tree, tree, tree, tree, dispatch, filters};
    bench.tree.tell(tree_event_of(step));
    if (const auto asked = step.panels.lower_bound(Panel::pairs); asked != step.panels.end())
        bench.layout.open(tabs[static_cast<std::size_t>(*asked) - static_cast<std::size_t>(Panel::pairs)]);
}

void open_inspector_tab(Workbench& bench, const LessonStep& step) {
    const MicroscopeTab tab = step.panels.contains(Panel::contacts)  ? MicroscopeTab::contacts
                              : step.panels.contains(Panel::compare) ? MicroscopeTab::compare
                              : step.panels.contains(Panel::force)   ? MicroscopeTab::force
                                                                     : MicroscopeTab::steps;
    bench.microscope.prepare(step.experiment, tab);
    bench.soft_inspector.open_tab(bench.session, step.panels.contains(Panel::solver));
    bench.query_inspector.open_properties();
    bench.why.chosen = step.panels.contains(Panel::why);
}

void set_up_step(Workbench& bench, LessonState& state) {
    Ui& ui = bench.ui;
    const LessonStep& step = state.step();
    const bool untouched = state.loaded == step.document && bench.session.history().size() == 0 &&
                           !bench.session.history().is_open() && bench.files.file().empty();
    if (!untouched) bench.files.borrow(ui, *step.document);
    state.loaded = step.document;
    bench.session.set_hidden({});
    ui.iteration_request.reset();
    ui.flat = step.flat;
    ui.inspector_maximised = false;
    bench.overlays = *step.station.view.overlays;
    bench.layout.panels_hidden = false;
    bench.viewport.tool = Tool::move;
    bench.viewport.view.camera = step.station.view.camera.value_or(Camera{});
    open_bottom_tab(bench, step);
    set_out_for(step.station, bench.session);
    state.heading_for = &step.station;
    state.arriving_at_step = state.scrolls_to_top = true;
    state.exercise = {};
    state.seen.reset();
}

void arrive(Workbench& bench, LessonState& state) {
    Ui& ui = bench.ui;
    const LessonStep& step = state.step();
    const Station& station = *std::exchange(state.heading_for, nullptr);
    const Result<void> found = arrive_at(station, step, bench.session);
    if (!found) ui.notice = fmt::format("This step of the lesson is not where its text expects: {}", found.error());
    if (found && (station.at || (station.view.cursor && station.view.cursor->iteration > 0)))
        ui.iteration_request = bench.session.cursor().iteration;
    if (!std::exchange(state.arriving_at_step, false)) return;
    open_inspector_tab(bench, step);
    ui.inspector_maximised = step.panels.contains(Panel::microscope);
    ui.frame_request.reset();
    if (!station.view.camera) ui.frame_request = framing_bounds(bench.session);
    if (step.plays) bench.session.play();
}

}  // namespace

void LessonState::observe(const Workbench& bench) {
    const Session& session = bench.session;
    const std::tuple key{session.version(), bench.microscope.revision(), session.cursor().iteration};
    if (seen && key == seen_key) return;
    seen_key = key;
    seen.emplace(session, bench.microscope.experiment());
    changed = true;
    if (!exercise.solved) exercise.question.reset();
    text_holds = session.busy() || all_hold(step().claims, *seen);
}

void LessonState::show_prose(Workbench& bench, const Prose& words, Colour colour) {
    observe(bench);
    prose.show(bench.ui, words, *seen, lesson->glossary, colour);
}

LessonPlayer::LessonPlayer() : progress_(std::make_unique<Progress>()) {}
LessonPlayer::~LessonPlayer() = default;

void LessonPlayer::open(Workbench& bench, std::shared_ptr<const Lesson> lesson, std::optional<std::size_t> step) {
    const Overlays users_overlays = state_ ? state_->users_overlays : bench.overlays;
    const std::size_t left_off = progress_->lessons[lesson->name].step;
    state_ = std::make_unique<LessonState>();
    state_->index = step.value_or(left_off + 1 < lesson->steps.size() ? left_off : 0);
    state_->lesson = std::move(lesson);
    state_->users_overlays = users_overlays;
    state_->scenes_opened = bench.files.scenes_opened();
    progress_->welcomed = true;
    set_up_step(bench, *state_);
}

void LessonPlayer::close(Workbench& bench) {
    if (!state_) return;
    bench.overlays = state_->users_overlays;
    bench.files.keep_borrowed(bench.session);
    bench.ui.inspector_maximised = false;
    if (state_->step().flat) leave_flat_mode(bench);
    state_.reset();
}

void LessonPlayer::turn(Workbench& bench, int steps) {
    if (!state_) return;
    const std::ptrdiff_t wanted = static_cast<std::ptrdiff_t>(state_->index) + steps;
    if (wanted < 0 || wanted >= std::ssize(state_->lesson->steps)) return;
    bench.files.after_saving_changes(bench.ui, [this, &bench, wanted, lesson = state_->lesson](Ui& ui) {
        if (!state_ || state_->lesson != lesson) return;
        state_->index = static_cast<std::size_t>(wanted);
        set_up_step(bench, *state_);
        ui.animating = true;
    });
}

void LessonPlayer::update(Workbench& bench) {
    if (state_ && state_->scenes_opened != bench.files.scenes_opened()) close(bench);
    if (std::shared_ptr<const Lesson> read = bench.files.take_lesson()) open(bench, std::move(read));
    if (!state_) return;
    if (state_->heading_for != nullptr && !bench.session.seek_target()) arrive(bench, *state_);
    state_->observe(bench);
    state_->prose.begin(state_->changed);
    LessonProgress& progress = progress_->lessons[state_->lesson->name];
    progress.step = state_->index;
    progress.seen.insert(state_->index);
    if (state_->exercise.solved && !state_->exercise.shown_solution) progress.solved.insert(state_->index);
}

void LessonPlayer::show(Workbench& bench) {
    show_lesson_panel(bench, *state_);
}

void LessonPlayer::point_out_window_part(Ui& ui) const {
    const Phrase* phrase = state_ ? state_->prose.pointed_at() : nullptr;
    if (phrase == nullptr || phrase->kind != PhraseKind::window_part || !ui.items.contains(phrase->target)) return;
    ImRect area = ui.items.at(phrase->target);
    area.Expand(ui.theme.px(2));
    ImDrawList& canvas = *ImGui::GetForegroundDrawList();
    canvas.AddRectFilled(area.Min, area.Max, packed(ui.theme.accent.with_alpha(0.14)), ui.theme.px(6));
    canvas.AddRect(area.Min, area.Max, packed(ui.theme.accent), ui.theme.px(6), 0, ui.theme.px(3));
}

Regions LessonPlayer::regions(const Ui& ui) const {
    if (!state_) return ui.presenting ? Regions{false, false, false} : Regions{};
    if (state_->all_panels && !ui.presenting) return {};
    const LessonStep& step = state_->step();
    const Selection& selection = ui.session.selection();
    // Whatever the student picks for themselves gets an inspector.
    const bool explores = !selection.empty() && selection != step.station.view.selection && !ui.presenting &&
                          !step.exercise && !step.panels.contains(Panel::palette);
    return {step.panels.contains(Panel::palette),
            explores || step.panels.contains(Panel::microscope) || asks_for_any(step, Panel::inspector, Panel::solver),
            asks_for_any(step, Panel::pairs, Panel::filters)};
}

std::optional<LessonStatus> LessonPlayer::status() const {
    if (!state_ || !state_->seen || std::get<0>(state_->seen_key) != state_->seen->session.version())
        return std::nullopt;
    return LessonStatus{state_->lesson->name, state_->index + 1, plain_text(state_->step().text, *state_->seen),
                        state_->exercise.solved, state_->exercise.feedback};
}

}  // namespace narrowscope::ui
