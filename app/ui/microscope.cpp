#include "app/ui/microscope.hpp"

#include "app/document/up_axis.hpp"
#include "app/ui/code_view.hpp"
#include "app/ui/microscope_state.hpp"

namespace narrowscope::ui {
namespace {

void rebuild_steps(const Session& session, MicroscopeState& state, const PairInspection& inspection) {
    // Another document may use the same ids, but opening it clears the cursor's step.
    const bool new_pair =
        state.prepared || state.exact || state.objects != inspection.objects || session.cursor().iteration == 0;
    if (new_pair) {
        state.objects = inspection.objects;
        state.experiment = state.prepared.value_or(Experiment{});
        state.parts.reset();
        state.grip.reset();
        state.at_last = true;
        state.playing = false;
    }
    state.version = session.version();
    state.exact.reset();
    state.comparison.reset();
    state.replay.reset();
    state.picture.reset();
    state.walk.reset();
    if (!inspection.trace) return;
    state.examination =
        examine(inspection, session.world().settings().narrowphase.table, state.experiment, state.parts);
    state.walk.emplace(state.examination.trace, state.examination.leaf, inspection.advancement);
    const std::size_t last = state.walk->steps().size() - 1;
    state.step = state.at_last ? last : std::min(state.step, last);
    if (new_pair) aim_views(state, up_axis_of(session.scene()).value_or(UpAxis::y));
}

/// Returns whether there are steps to show.
bool refresh_microscope(Ui& ui, MicroscopeState& state) {
    const PairInspection* inspection = ui.session.inspection();
    const std::optional<QueryAndBody> cast = ui.session.selected_query_and_body();
    if (inspection == nullptr && !cast) {
        if (!ui.session.seek_target()) state.prepared.reset();
        return false;
    }
    if (state.version != ui.session.version() || state.prepared) {
        cast ? rebuild_exact_steps(ui.session, state, *cast) : rebuild_steps(ui.session, state, *inspection);
        ++state.revision;
    }
    if (!ui.session.seek_target()) state.prepared.reset();
    if (!state.walk) return false;
    if (std::exchange(state.flat, ui.flat) != ui.flat) aim_views(state, state.world.view.camera.up_axis);
    if (ui.iteration_request && !ui.session.seek_target())
        state.go_to(*std::exchange(ui.iteration_request, std::nullopt) - std::ptrdiff_t{1});
    if (ui.iteration_steps != 0) {
        state.playing = false;
        state.go_to(static_cast<std::ptrdiff_t>(state.step) + std::exchange(ui.iteration_steps, 0));
    }
    ui.session.set_iteration(static_cast<int>(state.step) + 1);
    return true;
}

void show_pair_names(Ui& ui, const MicroscopeState& state, const std::optional<PairInspection>& inspection) {
    const Theme& theme = ui.theme;
    const float buttons = (inspection ? 2.0F : 1.0F) * (ImGui::GetFrameHeight() + theme.px(4));
    const float room = ImGui::GetContentRegionAvail().x - buttons;
    ImVec2 pen = ImGui::GetCursorScreenPos() + ImVec2{0, ImGui::GetStyle().FramePadding.y};
    for (const bool is_a : {true, false}) {
        const FontScope font(theme.fonts.bold);
        const std::string words = (is_a ? "A  " : "B  ") + ui.session.name_of(is_a ? state.objects.a : state.objects.b);
        ui.cover(words);
        const float width = std::min(text_size(words).x, room / 2 - theme.px(12));
        draw_fitted_text(pen, width, words, theme.legible(is_a ? palette::shape_a : palette::shape_b));
        pen.x += width + theme.px(18);
    }
    ImGui::Dummy({std::max(1.0F, room), ImGui::GetFrameHeight()});
    ImGui::SameLine(0, 0);
    if (inspection) {
        show_copy_menu(ui, state, *inspection);
        ImGui::SameLine(0, 0);
    }
    if (icon_button(ui, "microscope/maximise", ui.inspector_maximised ? icon::compress : icon::expand,
                    ui.inspector_maximised ? "Back to the scene" : "Fill the window, with both views",
                    ui.inspector_maximised))
        ui.inspector_maximised = !ui.inspector_maximised;
}

void show_caption(const Ui& ui, std::string_view words) {
    const FontScope font(ui.theme.fonts.small);
    muted_text(ui, words);
}

void show_reasons(Ui& ui, const MicroscopeState& state) {
    heading(ui, "Why this algorithm");
    show_caption(ui, state.examination.reason);
    const LeafTrace* leaf = state.walk->leaf();
    if (leaf != nullptr) {
        heading(ui, "Why it stopped");
        show_caption(ui, meaning_of(leaf->separation.termination));
    }
    heading(ui, "Whose steps these are");
    show_caption(ui, state.examination.note);
}

/// Beside the last item, ending at `right`.
void show_distance(const Ui& ui, const Separation& answer, float right) {
    const bool measured = measures_distance(answer.termination);
    const bool rough = length_text(answer.lower) != length_text(answer.upper);
    const bool apart = answer.lower > 0 || (measured && answer.distance > 0);
    const std::string distance = measured ? (rough ? "≈ " : "") + length_text(answer.distance)
                                 : apart  ? "≥ " + length_text(answer.lower)
                                          : "overlap";
    const FontScope font(ui.theme.fonts.mono);
    ImGui::SameLine();
    ImGui::SetCursorScreenPos({right - text_size(distance).x, ImGui::GetItemRectMin().y});
    text(distance, ui.theme.legible(apart ? palette::separation : palette::penetration));
    if (measured && rough)
        tooltip(fmt::format("This run proved only that it lies between {} and {}.", length_text(answer.lower),
                            length_text(answer.upper)));
}

void show_verdict(Ui& ui, const MicroscopeState& state) {
    const Theme& theme = ui.theme;
    const Examination& examination = state.examination;
    const Separation answer = state.walk->leaf() != nullptr ? state.walk->leaf()->separation : Separation{};
    const float right = ImGui::GetCursorScreenPos().x + ImGui::GetContentRegionAvail().x;
    {
        const FontScope font(theme.fonts.bold);
        text(title_of(examination.algorithm));
        tooltip(examination.reason);
        name_item(ui, "microscope/algorithm");
    }
    if (answer.termination != Termination::unsupported) show_distance(ui, answer, right);
    badge(ui, title_of(answer.termination), is_trustworthy(answer.termination) ? theme.accent : theme.warning);
    tooltip(meaning_of(answer.termination));
    ImGui::SameLine();
    if (state.current().stage == Stage::advancement) {
        badge(ui, "Sweep as simulated", theme.muted);
        tooltip("Continuous detection swept this pair after the solver. These are its very steps.");
    } else {
        badge(ui, examination.tag, examination.provenance == Provenance::simulated ? theme.muted : theme.warning);
        tooltip(examination.note);
    }
    if (examination.exact_distance) {
        figure_row(ui, {"Exact, by a one-off query", *examination.exact_distance}, false);
    } else if (measures_distance(answer.termination)) {
        figure_row(ui, {"Normal", answer.normal, false}, false);
    }
}

void show_numbers(Ui& ui, MicroscopeState& state) {
    const Step& step = state.current();
    show_code(ui, code_place(step));
    if (!step.formula.empty()) {
        const FontScope font(ui.theme.fonts.mono);
        wrapped_text(step.formula, ui.theme.text);
    }
    show_tester_diagram(ui, state);
    show_axis_table(ui, state);
    show_bounds_plot(ui, state);
    if (step.figures.empty() && state.exact && !step.subject.empty()) return;
    heading(ui, "Numbers");
    tooltip(state.exact && !step.subject.empty()
                ? "A ray is tested in the frame of the part that it is cast at."
                : "Vectors are in A's frame, as the algorithm saw them, unless they say world.");
    for (const Figure& figure : step.figures)
        figure_row(ui, figure, state.full_precision);
    if (std::isfinite(step.lower)) figure_row(ui, {"Lower bound", step.lower}, state.full_precision);
    if (std::isfinite(step.upper)) figure_row(ui, {"Upper bound", step.upper}, state.full_precision);
    ImGui::Checkbox("Full precision", &state.full_precision);
    name_item(ui, "microscope/full-precision");
}

void show_narrow_steps(Ui& ui, MicroscopeState& state) {
    show_transport(ui, state);
    show_sentence(ui, state, ui.theme.fonts.body, 3);
    if (state.exact) show_measurement_button(ui, state);
    const ImVec2 room = ImGui::GetContentRegionAvail();
    const float height = std::clamp(room.y, ui.theme.px(190), std::max(ui.theme.px(190), 0.8F * room.x));
    show_single_view(ui, state, {room.x, height});
    show_numbers(ui, state);
}

void show_microscope_tabs(Ui& ui, MicroscopeState& state, const PairInspection& inspection) {
    constexpr std::array labels{"Steps", "Contacts", "Compare", "Force", "Parts"};
    const LeafTrace* leaf = state.walk->leaf();
    const bool has_parts = leaf != nullptr && (leaf->a.part != Part{} || leaf->b.part != Part{});
    if (!has_parts && state.tab == 4) state.tab = 0;
    segmented(ui, "microscope/tab", std::span(labels).first(has_parts ? 5 : 4), state.tab);

    ImGui::PushID(state.tab);
    ImGui::BeginChild("tab");
    // Without the Steps tab's own controls the narrow layout would not show that the steps are playing.
    if (state.tab != 0 && !ui.inspector_maximised) state.playing = false;
    switch (state.tab) {
    case 0: ui.inspector_maximised ? show_numbers(ui, state) : show_narrow_steps(ui, state); break;
    case 1: show_contacts(ui, state, inspection); break;
    case 2: show_comparison(ui, state); break;
    case 3: show_experiment(ui, state); break;
    default: show_parts(ui, state, inspection); break;
    }
    if (state.tab == 0) show_reasons(ui, state);
    ImGui::EndChild();
    ImGui::PopID();
}

void show_exact_steps(Ui& ui, MicroscopeState& state) {
    ImGui::BeginChild("exact");
    if (ui.inspector_maximised) show_measurement_button(ui, state);
    ui.inspector_maximised ? show_numbers(ui, state) : show_narrow_steps(ui, state);
    heading(ui, "How this test works");
    show_caption(ui, state.exact->reason);
    heading(ui, "Whose steps these are");
    show_caption(ui, state.exact->note);
    ImGui::EndChild();
}

/// There is no inspection for a query and a body.
void show_column(Ui& ui, MicroscopeState& state, const std::optional<PairInspection>& inspection) {
    show_pair_names(ui, state, inspection);
    if (inspection) {
        show_verdict(ui, state);
        show_microscope_tabs(ui, state, *inspection);
    } else {
        show_exact_verdict(ui, state);
        show_exact_steps(ui, state);
    }
}

void show_wide_microscope(Ui& ui, MicroscopeState& state, const std::optional<PairInspection>& inspection) {
    const Theme& theme = ui.theme;
    const ImVec2 room = ImGui::GetContentRegionAvail();
    const float side = std::clamp(0.24F * room.x, theme.px(340), theme.px(420));
    const float gap = theme.px(14);
    ImGui::BeginChild("stage", {std::max(1.0F, room.x - side - gap), 0}, false,
                      ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse);
    const float below = ImGui::GetFrameHeight() + theme.px(16 + 2 * 20 + 8) + 3 * ImGui::GetStyle().ItemSpacing.y;
    show_linked_views(ui, state, ImGui::GetContentRegionAvail() - ImVec2{0, below});
    show_transport(ui, state);
    show_sentence(ui, state, theme.fonts.title, 2);
    ImGui::EndChild();

    ImGui::SameLine(0, gap);
    ImGui::BeginChild("side");
    show_column(ui, state, inspection);
    ImGui::EndChild();
}

}  // namespace

void MicroscopeState::go_to(std::ptrdiff_t index) {
    const std::ptrdiff_t last = std::ssize(walk->steps()) - 1;
    const auto wanted = static_cast<std::size_t>(std::clamp<std::ptrdiff_t>(index, 0, last));
    at_last = index >= last;
    if (wanted == step) return;
    step = wanted;
    step_changed = true;
    seconds_on_step = 0;
    picture.reset();
}

void figure_row(const Ui& ui, const Figure& figure, bool full_precision) {
    const std::string value = figure.text(full_precision);
    const float width = ImGui::GetContentRegionAvail().x;
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    {
        const FontScope font(ui.theme.fonts.small);
        text(figure.name, ui.theme.muted);
    }
    const float free = width - ImGui::GetItemRectSize().x - ui.theme.px(8);
    const FontScope font(ui.theme.fonts.mono);
    if (text_size(value).x <= free)
        draw_text(corner + ImVec2{width - text_size(value).x, -ui.theme.px(1)}, value, ui.theme.text);
    else
        wrapped_text(value, ui.theme.text);
}

Microscope::Microscope() : state_(std::make_unique<MicroscopeState>()) {}
Microscope::~Microscope() = default;

void Microscope::show(Ui& ui) {
    MicroscopeState& state = *state_;
    if (!refresh_microscope(ui, state)) return;
    // A copy, because dragging a body in a view edits the session while the rest is still to be drawn.
    const auto inspection = state.exact ? std::nullopt : std::optional(*ui.session.inspection());
    play_steps(ui, state);
    ui.inspector_maximised ? show_wide_microscope(ui, state, inspection) : show_column(ui, state, inspection);
    if (state.version != ui.session.version()) ui.animating = true;
}

void Microscope::show_lecture(Ui& ui) {
    MicroscopeState& state = *state_;
    if (!refresh_microscope(ui, state)) return;
    play_steps(ui, state);
    show_lecture_layout(ui, state);
    if (state.version != ui.session.version()) ui.animating = true;
}

std::size_t Microscope::step_count(Ui& ui) {
    return refresh_microscope(ui, *state_) ? state_->walk->steps().size() : 0;
}

void Microscope::show_still(Ui& ui, std::optional<std::size_t> step) {
    MicroscopeState& state = *state_;
    if (!refresh_microscope(ui, state)) return;
    const std::size_t present = state.step;
    state.go_to(static_cast<std::ptrdiff_t>(step.value_or(present)));
    state.still = true;
    show_lecture_layout(ui, state);
    state.still = false;
    state.go_to(static_cast<std::ptrdiff_t>(present));
}

void Microscope::prepare(const Experiment& experiment, MicroscopeTab tab) {
    state_->prepared = experiment;
    state_->tab = static_cast<int>(tab);
    state_->close_up = false;
}

const Experiment& Microscope::experiment() const {
    return state_->prepared ? *state_->prepared : state_->experiment;
}

std::uint64_t Microscope::revision() const {
    return state_->revision;
}

const View3d& Microscope::view(bool minkowski) const {
    return (minkowski ? state_->minkowski : state_->world).view;
}

DrawList& Microscope::extra_marks(bool minkowski) {
    return (minkowski ? state_->minkowski : state_->world).extra_marks;
}

void Microscope::add_marks(Ui& ui, DrawList& list) {
    if (!refresh_microscope(ui, *state_)) return;
    // From the integrate phase on, the viewport's bodies have left the poses at which a pair was tested.
    const Cursor& cursor = ui.session.cursor();
    if (!state_->exact && (cursor.phase == Phase::integrate || !cursor.has_reached(Phase::narrowphase))) return;
    // The viewport shows a query's answer already.
    if (state_->exact && state_->current().stage == Stage::answer) return;
    list.append(state_->walk->marks(state_->step).world.list);
}

}  // namespace narrowscope::ui
