/// Each writer appends the steps for one kind of run. The steps' drawings refer to the trace.
#pragma once

#include "app/explain/step.hpp"
#include "app/explain/wording.hpp"
#include "engine/narrowphase/time_of_impact.hpp"

#include <fmt/format.h>

namespace narrowscope {

using Steps = std::vector<Step>;

/// Appends a step that keeps the bounds of the one before. The reference is good until the next is added.
inline Step& add_step(Steps& steps, Stage stage, std::string title, std::string sentence) {
    Step step;
    step.stage = stage;
    step.title = std::move(title);
    step.sentence = std::move(sentence);
    if (!steps.empty()) {
        step.lower = steps.back().lower;
        step.upper = steps.back().upper;
    }
    steps.push_back(std::move(step));
    return steps.back();
}

/// The same, for a step that ran the pseudocode with this label.
inline Step& add_step(Steps& steps, Stage stage, std::string_view line, std::string title, std::string sentence) {
    Step& step = add_step(steps, stage, std::move(title), std::move(sentence));
    step.line = line;
    return step;
}

[[nodiscard]] inline Figure count_variable(const char* name, std::size_t count) {
    return {name, static_cast<Real>(count), false};
}

[[nodiscard]] inline std::vector<Figure> search_variables(const Vec3& direction, const SupportPoint& found) {
    return {{"d", direction, false}, {"w", found.point}, {"w·d", dot(found.point, direction)}};
}

/// What a search with these skins walks.
[[nodiscard]] inline const char* searched_body(const Skins& skins) {
    return skins.a + skins.b > 0 ? "the cores' difference" : "A − B";
}

[[nodiscard]] inline std::vector<Figure> search_figures(const Vec3& direction, const SupportPoint& found) {
    return {
        {"Direction d", direction, false}, {"a, on A", found.on_a}, {"b, on B", found.on_b}, {"a − b", found.point}};
}

void write_steps(Steps& steps, const LeafTrace& leaf, const ClosedFormTrace& run);
void write_steps(Steps& steps, const LeafTrace& leaf, const GjkTrace& run);
void write_steps(Steps& steps, const LeafTrace& leaf, const EpaTrace& run);
void write_steps(Steps& steps, const LeafTrace& leaf, const RefineTrace& run);
void write_steps(Steps& steps, const LeafTrace& leaf, const SatTrace& run);
void write_steps(Steps& steps, const LeafTrace& leaf, const ClipTrace& run);
void write_steps(Steps& steps, const LeafTrace& leaf, const MprTrace& run);
void write_steps(Steps& steps, const LeafTrace& leaf, const TesterTrace& run);
void write_transition(Steps& steps, const TesterTrace& run, std::size_t index);

void write_advancement(Steps& steps, const AdvancementTrace& run);
void write_midphase(Steps& steps, const PairTrace& trace, std::size_t leaf);
void write_manifold(Steps& steps, const LeafTrace& leaf);
void write_answer(Steps& steps, const LeafTrace& leaf);
void write_no_answer(Steps& steps, const PairTrace& trace);

}  // namespace narrowscope
