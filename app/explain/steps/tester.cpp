#include "app/explain/steps/tester.hpp"

#include "app/explain/steps/writers.hpp"

namespace narrowscope {
namespace {

std::string transition_sentence(const TesterTransition& transition, Real margins) {
    const std::string value = length_text(transition.value);
    const std::string both = length_text(margins);
    switch (transition.outcome) {
    case TesterOutcome::miss:
        return "The search found the shapes apart, so there is no contact and the next test starts in Separated.";
    case TesterOutcome::hit: return "Boolean GJK found an overlap but cannot measure it, so Shallow runs at once.";
    case TesterOutcome::cores_touch:
        return "The cores themselves touch, so their nearest points give no normal and Deep runs at once.";
    case TesterOutcome::within_margins:
        return fmt::format(
            "The cores are {} apart, less than the margins' {}, so the difference is the contact's depth.", value,
            both);
    case TesterOutcome::beyond_margins:
        return fmt::format("The cores are {} apart, more than the margins' {}, so the pair goes back to Separated.",
                           value, both);
    case TesterOutcome::deep_contact:
        return fmt::format("MPR's depth of {} is at least the margins' {}, so the next test stays in Deep.", value,
                           both);
    case TesterOutcome::shallow_contact:
        return fmt::format("MPR's depth of {} is less than the margins' {}, so the next test can use Shallow.", value,
                           both);
    }
    return "";
}

}  // namespace

std::string_view title_of(TesterState state) {
    return state == TesterState::separated ? "Separated" : state == TesterState::shallow ? "Shallow" : "Deep";
}

std::string_view search_of(TesterState state) {
    return state == TesterState::separated ? "boolean GJK" : state == TesterState::shallow ? "GJK on cores" : "MPR";
}

void write_steps(Steps& steps, const LeafTrace& /*leaf*/, const TesterTrace& run) {
    if (run.transitions.empty()) return;
    const TesterState state = run.transitions.front().from;
    add_step(steps, Stage::tester, fmt::format("Start in {}", title_of(state)),
             fmt::format("The tester picks up in the state that it was left in, {}, which runs {}.", title_of(state),
                         search_of(state)))
        .figures = {{"A's margin", run.margins.a}, {"B's margin", run.margins.b}};
}

void write_transition(Steps& steps, const TesterTrace& run, std::size_t index) {
    const TesterTransition& transition = run.transitions[index];
    const Real margins = run.margins.a + run.margins.b;
    // The state changes because of how the last search ended, so its picture stays up.
    const Step search = steps.back();
    Step& step = add_step(steps, Stage::tester,
                          transition.from == transition.to
                              ? fmt::format("Stay in {}", title_of(transition.to))
                              : fmt::format("{} to {}", title_of(transition.from), title_of(transition.to)),
                          transition_sentence(transition, margins));
    step.item = static_cast<int>(index);
    step.figures = {{"Both margins", margins}};
    if (transition.outcome != TesterOutcome::miss && transition.outcome != TesterOutcome::hit)
        step.figures.push_back(
            {transition.from == TesterState::deep ? "Depth" : "Between the cores", transition.value});
    step.on_cores = search.on_cores;
    step.draw = search.draw;
}

}  // namespace narrowscope
