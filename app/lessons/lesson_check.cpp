#include "app/lessons/lesson_check.hpp"

#include "app/formats/text.hpp"
#include "app/lessons/exercise.hpp"
#include "app/lessons/staging.hpp"

namespace narrowscope {
namespace {

class StepCheck {
public:
    StepCheck(const LessonStep& step, std::size_t index, LessonReport& report)
        : step_(step), place_(fmt::format("steps[{}], {}", index, in_quotes(step.title))), report_(report) {}

    void run(Session& session) {
        report_.transcript.push_back(step_.title);
        set_out_for(step_.station, session);
        session.finish_seek();
        expect(arrive_at(step_.station, step_, session));
        const Observation seen(session, step_.experiment);
        if (step_.panels.contains(Panel::microscope) && seen.walk() == nullptr && !session.selected_query_and_body())
            fault("the microscope needs a selected pair");
        if (step_.experiment.algorithm &&
            (seen.leaf() == nullptr || seen.leaf()->cell.algorithm != step_.experiment.algorithm))
            fault("the forced algorithm does not apply to the selection");
        read_aloud(step_.text, seen);
        for (const Claim& claim : step_.claims)
            if (!holds(claim, seen))
                fault(fmt::format("it claims {}, but that is {}", claim.written, evaluate(claim.left, seen).text()));
        report_.claims += step_.claims.size();
        if (step_.exercise) check_exercise(*step_.exercise, seen);
    }

private:
    void fault(std::string_view what) { report_.faults.push_back(fmt::format("{}: {}", place_, what)); }
    void expect(const Result<void>& result) {
        if (!result) fault(result.error());
    }

    void read_aloud(const Prose& prose, const Observation& seen) {
        for (const Paragraph& paragraph : prose) {
            for (const Phrase& phrase : paragraph) {
                if (phrase.kind == PhraseKind::value && !evaluate(phrase.reference, seen).known())
                    fault(fmt::format("{{{}}} has no value here", phrase.reference.written));
                if (phrase.kind == PhraseKind::object && !seen.session.scene().id_named(phrase.target).valid())
                    fault(fmt::format("the scene has no object {}", in_quotes(phrase.target)));
            }
        }
        if (!prose.empty()) report_.transcript.back() += "\n" + plain_text(prose, seen);
    }

    void check_exercise(const Exercise& exercise, const Observation& seen) {
        ++report_.exercises;
        read_aloud(exercise.ask, seen);
        read_aloud(exercise.hint, seen);
        if (const auto* goal = std::get_if<GoalExercise>(&exercise.task)) return check_goal(exercise, *goal, seen);

        const std::vector<Candidate> candidates = question_of(exercise, seen).candidates;
        const auto right = std::ranges::count(candidates, true, &Candidate::right);
        const auto* choice = std::get_if<ChoiceExercise>(&exercise.task);
        if (choice != nullptr && !candidates[choice->solution].right) fault("the solution is rejected");
        if (right == 0) fault("the exercise accepts no answer");
        if (right > 0 && right == std::ssize(candidates)) fault("the exercise rejects no answer");
        for (const Candidate& candidate : candidates)
            if (candidate.right)
                report_.transcript.back() +=
                    "\nRight: " + (candidate.label.empty() ? Value{*candidate.point}.text() : candidate.label);
        read_aloud(exercise.done, seen);
    }

    void check_goal(const Exercise& exercise, const GoalExercise& goal, const Observation& seen) {
        if (!shortfall_of(exercise, seen)) fault("the goal is reached before the student does anything");
        const Session solved = after_attempt(goal.solution, seen.session);
        const Observation solution(solved, step_.experiment);
        if (const auto shortfall = shortfall_of(exercise, solution)) fault("the solution is rejected: " + *shortfall);
        read_aloud(exercise.done, solution);
        if (!goal.mistake) return;
        const Session mistaken = after_attempt(*goal.mistake, seen.session);
        if (!shortfall_of(exercise, Observation(mistaken, step_.experiment))) fault("the mistake is accepted");
    }

    Session after_attempt(const Attempt& attempt, Session session) {
        expect(begin_attempt(attempt, session));
        session.finish_seek();
        expect(arrive_at(attempt.station, step_, session));
        return session;
    }

    const LessonStep& step_;
    std::string place_;
    LessonReport& report_;
};

}  // namespace

LessonReport check_lesson(const Lesson& lesson) {
    LessonReport report{.faults = lesson.warnings};
    Session session;
    for (std::size_t index = 0; index < lesson.steps.size(); ++index) {
        const LessonStep& step = lesson.steps[index];
        if (index == 0 || step.document != lesson.steps[index - 1].document) session.open(*step.document);
        StepCheck(step, index, report).run(session);
    }
    return report;
}

}  // namespace narrowscope
