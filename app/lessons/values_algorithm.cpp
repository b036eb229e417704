/// Values of the test that the pair inspector shows.
#include "app/explain/steps/sat.hpp"
#include "app/explain/wording.hpp"
#include "app/lessons/vocabulary.hpp"

namespace narrowscope {
namespace {

template <Value (*Read)(const Separation&)>
Value of_answer(const Observation& seen, ValueArguments /*none*/) {
    return seen.leaf() != nullptr ? Read(seen.leaf()->separation) : Value{};
}

/// The argument is an algorithm, or "warm" or "cold" for the one on show.
template <Value (*Read)(const Separation&)>
Value of_other_answer(const Observation& seen, ValueArguments how) {
    Experiment other = seen.experiment();
    other.enabled = true;
    other.warm = how[0] == "warm";
    if (!other.warm && how[0] != "cold") {
        other.algorithm = algorithm_named(how[0]);
        if (!other.algorithm) return {};
    }
    const std::optional<Separation> answer = seen.answer_with(other);
    return answer ? Read(*answer) : Value{};
}

Value answered_distance(const Separation& answer) {
    return measures_distance(answer.termination) ? length_value(answer.distance) : Value{};
}

Value answered_depth(const Separation& answer) {
    return measures_distance(answer.termination) ? length_value(std::max(Real{0}, -answer.distance)) : Value{};
}

Value answering_algorithm(const Separation& answer) {
    return word_value(name_of(answer.algorithm));
}

Value answer_termination(const Separation& answer) {
    return word_value(name_of(answer.termination));
}

Value answer_iterations(const Separation& answer) {
    return count_value(answer.iterations);
}

/// Of the first run of that kind.
template <typename Run, Value (*Read)(const LeafTrace&, const Run&)>
Value of_run(const Observation& seen, ValueArguments /*none*/) {
    if (seen.leaf() == nullptr) return {};
    for (const AlgorithmRun& run : seen.leaf()->convex.runs)
        if (const auto* found = std::get_if<Run>(&run)) return Read(*seen.leaf(), *found);
    return {};
}

Value last_simplex_size(const LeafTrace& /*leaf*/, const GjkTrace& run) {
    if (run.steps.empty()) return {};
    const GjkStep& last = run.steps.back();
    return count_value(std::ranges::count_if(std::span(last.weights).first(last.simplex.size()),
                                             [](Real weight) { return weight > 0; }));
}

Value epa_iteration_count(const LeafTrace& /*leaf*/, const EpaTrace& run) {
    return count_value(run.steps.size());
}

Value axis_count(const LeafTrace& /*leaf*/, const SatTrace& run) {
    return count_value(run.axes.size());
}

template <bool FromEdges>
Value separating_axis_count(const LeafTrace& /*leaf*/, const SatTrace& run) {
    return count_value(std::ranges::count_if(run.axes, [](const SatAxis& axis) {
        return (axis.source == AxisSource::edges) == FromEdges && !axis.degenerate && axis.gap > 0;
    }));
}

Value best_axis_name(const LeafTrace& leaf, const SatTrace& run) {
    return run.axes.empty() ? Value{} : word_value(axis_name(leaf, run.axes[static_cast<std::size_t>(run.best)]));
}

Value patch_size(const LeafTrace& /*leaf*/, const ClipTrace& run) {
    return count_value(run.points.size());
}

Value variable_value(const Observation& seen, ValueArguments name) {
    if (seen.step() == nullptr) return {};
    const auto found = std::ranges::find(seen.step()->variables, name[0], &Figure::name);
    if (found == seen.step()->variables.end()) return {};
    return std::visit([&](const auto& value) { return Value{value, found->is_length}; }, found->value);
}

Value line_value(const Observation& seen, ValueArguments /*none*/) {
    return seen.step() != nullptr ? word_value(seen.step()->line) : Value{};
}

Value times_value(const Observation& seen, ValueArguments line) {
    return seen.walk() != nullptr ? count_value(std::ranges::count(seen.walk()->steps(), line[0], &Step::line))
                                  : Value{};
}

Value parts_tested_value(const Observation& seen, ValueArguments /*none*/) {
    return seen.walk() != nullptr ? count_value(seen.walk()->trace().leaves_tested) : Value{};
}

constexpr std::array algorithm_value_table = std::to_array<NamedValue>({
    {"algorithm", "", of_answer<answering_algorithm>},
    {"answer", "", of_answer<answered_distance>},
    {"termination", "", of_answer<answer_termination>},
    {"iterations", "", of_answer<answer_iterations>},
    {"depth-by", "algorithm", of_other_answer<answered_depth>},
    {"iterations-by", "algorithm", of_other_answer<answer_iterations>},
    {"line", "", line_value},
    {"times", "line", times_value},
    {"variable", "name", variable_value},
    {"last-simplex", "", of_run<GjkTrace, last_simplex_size>},
    {"epa-iterations", "", of_run<EpaTrace, epa_iteration_count>},
    {"axes", "", of_run<SatTrace, axis_count>},
    {"separating-face-axes", "", of_run<SatTrace, separating_axis_count<false>>},
    {"separating-edge-axes", "", of_run<SatTrace, separating_axis_count<true>>},
    {"best-axis", "", of_run<SatTrace, best_axis_name>},
    {"patch", "", of_run<ClipTrace, patch_size>},
    {"parts-tested", "", parts_tested_value},
});

}  // namespace

std::span<const NamedValue> algorithm_values() {
    return algorithm_value_table;
}

}  // namespace narrowscope
