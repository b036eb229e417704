#include "app/lessons/exercise.hpp"

#include "app/explain/steps/sat.hpp"
#include "app/explain/wording.hpp"
#include "engine/core/overloaded.hpp"
#include "engine/shapes/support.hpp"

namespace narrowscope {
namespace {

/// Calls `judge` with what will be on show so many frames from now.
template <typename Judge>
auto looking_ahead(const Observation& seen, std::int64_t frames, Judge judge) {
    if (frames == 0) return judge(seen);
    Session later = seen.session;
    later.seek(later.frame() + frames);
    return judge(Observation(later, seen.experiment()));
}

Question choice_question(const ChoiceExercise& task, std::int64_t after, const Observation& seen) {
    return looking_ahead(seen, after, [&](const Observation& then) {
        Question question;
        for (const Choice& choice : task.choices)
            question.candidates.push_back(
                {plain_text(choice.text, seen), all_hold(choice.right_if, then), plain_text(choice.reply, then)});
        return question;
    });
}

/// In world axes, as the views show it.
std::optional<Vec3> next_search_direction(const Observation& seen) {
    const std::vector<Step>& steps = seen.walk()->steps();
    for (const Step& step : std::span(steps).subspan(static_cast<std::size_t>(seen.step() - steps.data()) + 1)) {
        const auto found = std::ranges::find(step.variables, "d", &Figure::name);
        if (found != step.variables.end() && std::holds_alternative<Vec3>(found->value))
            return seen.leaf()->a.pose.rotation * std::get<Vec3>(found->value);
    }
    return std::nullopt;
}

std::vector<Vec3> corners_in_view(const Shape& shape, const Pose& pose) {
    std::vector<Vec3> corners;
    if (const auto* hull = std::get_if<Hull>(&shape); hull != nullptr && hull->data) corners = hull->data->vertices;
    if (const auto* box = std::get_if<Box>(&shape))
        for (int bits = 0; bits < 8; ++bits)
            corners.push_back(box->half_extents * (2.0 * Vec3{bits % 2, bits / 2 % 2, bits / 4} - 1.0));
    for (Vec3& corner : corners)
        corner = pose.point(corner);
    return corners;
}

Question support_question(const SupportExercise& task, const Observation& seen) {
    const LeafTrace* leaf = seen.leaf();
    if (leaf == nullptr) return {};
    const std::optional<Vec3> direction = task.direction ? task.direction : next_search_direction(seen);
    if (!direction) return {};

    Question question{.in_minkowski_view = task.of == SupportExercise::Of::difference};
    const PlacedPart part = question.in_minkowski_view
                                ? PlacedPart{minkowski_body(*leaf).cores, {Vec3{0}, leaf->a.pose.rotation}}
                                : (task.of == SupportExercise::Of::a ? leaf->a : leaf->b);
    const std::vector<Vec3> corners = corners_in_view(part.shape, part.pose);
    if (corners.empty()) return {};
    const Real farthest = dot(support_in({}, part, *direction), *direction);
    const Real size = size_of(part.shape);
    for (const Vec3& corner : corners) {
        const Real short_by = farthest - dot(corner, *direction);
        const bool right = short_by <= 1e-9 * size;
        question.candidates.push_back(
            {"", right, right ? "" : fmt::format("Another corner reaches {} farther that way.", length_text(short_by)),
             corner});
    }
    if (!task.direction) return question;
    const Vec3 tip = part.pose.position + 0.6 * size * *direction;
    question.cue.add_arrow(part.pose.position, tip, palette::selection, {4});
    question.cue.add_label(tip, "this way", palette::selection);
    return question;
}

Candidate axis_candidate(const Walkthrough& walk, std::size_t step, const SatAxis& axis) {
    const LeafTrace& leaf = *walk.leaf();
    const Vec3 along = leaf.a.pose.rotation * axis.axis;
    const Real reach = 0.75 * std::min(axis.interval_a.y - axis.interval_a.x, axis.interval_b.y - axis.interval_b.x);
    Candidate candidate{.label = axis_name(leaf, axis), .proof = walk.marks(step).world.list};
    candidate.tail = axis.source == AxisSource::face_a   ? leaf.a.pose.position
                     : axis.source == AxisSource::face_b ? leaf.b.pose.position
                                                         : 0.5 * (leaf.separation.point_a + leaf.separation.point_b);
    // An axis points from B to A, so B's are turned round to keep clear of A's.
    candidate.point = candidate.tail + (axis.source == AxisSource::face_b ? -reach : reach) * along;
    candidate.reply = fmt::format("Along {} the shadows {} {}.", candidate.label,
                                  axis.gap > 0 ? "leave a gap of" : "overlap by", length_text(std::abs(axis.gap)));
    return candidate;
}

Question axis_question(const AxisExercise& task, const Observation& seen) {
    const auto pair = seen.pair(task.bodies);
    const RigidBody* a = pair ? seen.session.world().rigid(pair->first) : nullptr;
    const RigidBody* b = pair ? seen.session.world().rigid(pair->second) : nullptr;
    if (a == nullptr || b == nullptr || !applies(Algorithm::sat, type_of(a->shape), type_of(b->shape))) return {};
    const auto trace = std::make_shared<PairTrace>();
    static_cast<void>(query_pair({a->shape, a->pose}, {b->shape, b->pose}, {.algorithm = Algorithm::sat}, trace.get()));
    const Walkthrough walk(trace, 0);

    Question question;
    question.cue.add_label(a->pose.position, "A", palette::shape_a);
    question.cue.add_label(b->pose.position, "B", palette::shape_b);
    std::vector<Vec3> offered;
    for (std::size_t index = 0; index < walk.steps().size(); ++index) {
        const Step& step = walk.steps()[index];
        if (!step.line.starts_with("sat-")) continue;
        const auto& run = std::get<SatTrace>(walk.leaf()->convex.runs[step.run]);
        const SatAxis& axis = run.axes[static_cast<std::size_t>(step.item)];
        const auto is_parallel = [&](const Vec3& other) { return length(cross(other, axis.axis)) < 1e-6; };
        if (axis.degenerate || std::ranges::any_of(offered, is_parallel)) continue;
        offered.push_back(axis.axis);
        const Real best = run.axes[static_cast<std::size_t>(run.best)].gap;
        question.candidates.push_back(axis_candidate(walk, index, axis));
        question.candidates.back().right = task.least_overlap ? best <= 0 && axis.gap >= best - 1e-9 : axis.gap > 0;
    }
    return question;
}

}  // namespace

Question question_of(const Exercise& exercise, const Observation& seen) {
    return std::visit(
        Overloaded{[&](const ChoiceExercise& task) { return choice_question(task, exercise.after, seen); },
                   [&](const SupportExercise& task) { return support_question(task, seen); },
                   [&](const AxisExercise& task) { return axis_question(task, seen); },
                   [](const GoalExercise&) { return Question{}; }},
        exercise.task);
}

std::optional<std::string> shortfall_of(const Exercise& exercise, const Observation& seen) {
    return looking_ahead(seen, exercise.after, [&](const Observation& then) -> std::optional<std::string> {
        for (const Claim& claim : std::get<GoalExercise>(exercise.task).claims)
            if (!holds(claim, then))
                return fmt::format("it needs {}, and that is {}", claim.written, evaluate(claim.left, then).text());
        return std::nullopt;
    });
}

}  // namespace narrowscope
