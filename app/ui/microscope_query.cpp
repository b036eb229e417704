// The microscope on a query and a body: the query's exact test.
#include "app/document/up_axis.hpp"
#include "app/ui/microscope_state.hpp"
#include "engine/queries/exact_test.hpp"
#include "engine/soft/soft_trees.hpp"

namespace narrowscope::ui {
namespace {

/// The steps draw only the part that they are about.
DrawList faint_target(const QueryTarget& target) {
    DrawList list;
    const Colour colour = palette::shape_b;
    if (target.soft == nullptr) {
        if (has_parts(type_of(*target.shape)))
            list.add_solid(*target.shape, target.pose, colour.with_alpha(0.1)).outline = colour.with_alpha(0.16);
        return list;
    }
    const SoftBody& body = *target.soft;
    for (const SoftFace& face : body.faces) {
        const auto [a, b, c] = corners_of(body, face);
        list.add_triangle(a, b, c, colour.with_alpha(0.12));
    }
    if (!body.faces.empty()) return list;
    for (const SoftLink& link : body.links)
        if (link.kind == LinkKind::structural)
            list.add_line(body.nodes[link.nodes[0]].position, body.nodes[link.nodes[1]].position, colour);
    return list;
}

void aim_across(MicroscopeState& state, const Vec3& path, UpAxis up) {
    aim_views(state, up);
    const Vec3 direction = conjugate(upright_rotation(up)) * path;
    if (std::abs(direction.y) > 0.99) return;
    // The path runs from left to right, a little off square.
    for (FollowingView* following : {&state.world, &state.minkowski})
        following->view.camera.yaw = std::atan2(-direction.z, direction.x) - 0.35;
}

/// Opens or closes a measurement, and goes to its first step or back to the step that made it.
void open_measurement(MicroscopeState& state, std::optional<std::size_t> step) {
    const std::size_t resume = step ? *step + 1 : state.opened.value_or(0);
    state.opened = step;
    state.walk.emplace(state.exact->trace, step);
    state.picture.reset();
    state.playing = false;
    state.step = 0;
    state.go_to(static_cast<std::ptrdiff_t>(resume));
}

}  // namespace

void rebuild_exact_steps(const Session& session, MicroscopeState& state, const QueryAndBody& chosen) {
    const ObjectPair objects{chosen.query, chosen.body};
    const bool new_subject = !state.exact || state.objects != objects || session.cursor().iteration == 0;
    const LiveScene& live = session.queried();
    const BodyId body = live.body_of(chosen.body);
    state.objects = objects;
    state.version = session.version();
    state.picture.reset();
    state.exact = examine_exact_test(live, *live.scene().find_query(chosen.query), body);
    state.target = faint_target(live.world.query_target(body));
    if (new_subject) {
        state.opened.reset();
        state.grip.reset();
        state.at_last = true;
        state.playing = false;
    }
    state.walk.emplace(state.exact->trace, state.opened);
    if (state.walk->leaf() == nullptr) state.opened.reset();
    const std::size_t last = state.walk->steps().size() - 1;
    state.step = state.at_last ? last : std::min(state.step, last);
    if (new_subject)
        aim_across(state, state.exact->trace->volume.direction, up_axis_of(session.scene()).value_or(UpAxis::y));
}

void show_exact_verdict(Ui& ui, const MicroscopeState& state) {
    const Theme& theme = ui.theme;
    const ExactExamination& exact = *state.exact;
    const ExactTestTrace& trace = *exact.trace;
    const float right = ImGui::GetCursorScreenPos().x + ImGui::GetContentRegionAvail().x;
    {
        const FontScope font(theme.fonts.bold);
        text(exact.method);
        tooltip(exact.reason);
        name_item(ui, "microscope/algorithm");
    }
    {
        const FontScope font(theme.fonts.mono);
        const std::string answer = exact.miss                                ? "miss"
                                   : trace.volume.kind == QueryKind::overlap ? "overlap"
                                                                             : length_text(trace.hits[0].distance);
        draw_text({right - text_size(answer).x, ImGui::GetItemRectMin().y}, answer,
                  theme.legible(exact.miss ? palette::separation : palette::penetration));
    }
    if (!exact.miss) {
        const Termination termination = trace.hits[0].termination;
        badge(ui, title_of(termination), is_trustworthy(termination) ? theme.accent : theme.warning);
        tooltip(meaning_of(termination));
        ImGui::SameLine();
    }
    badge(ui, exact.forced ? "Forced: never tested" : "As the query ran", exact.forced ? theme.warning : theme.muted);
    tooltip(exact.note);
    if (exact.miss && std::isfinite(*exact.miss)) figure_row(ui, {"Closest approach", *exact.miss}, false);
}

void show_measurement_button(Ui& ui, MicroscopeState& state) {
    if (state.exact->trace->volume.kind == QueryKind::raycast) return;
    const Step& step = state.current();
    const bool inside = step.subject.empty() || state.opened == state.step;
    ImGui::BeginDisabled(!inside && step.measurement == nullptr);
    const bool clicked = ImGui::Button(inside ? "Close this measurement" : "See how this gap was measured", {-1, 0});
    ImGui::EndDisabled();
    name_item(ui, "microscope/measurement");
    if (!clicked) return;
    // Steps are counted without those of a measurement that is open now.
    const auto made_in_world = [](const Step& earlier) { return !earlier.subject.empty(); };
    const auto before = std::ranges::count_if(std::span(state.walk->steps()).first(state.step), made_in_world);
    open_measurement(state, inside ? std::nullopt : std::optional(static_cast<std::size_t>(before)));
}

}  // namespace narrowscope::ui
