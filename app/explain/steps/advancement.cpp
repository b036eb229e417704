#include "app/explain/steps/writers.hpp"

namespace narrowscope {
namespace {

std::string milliseconds_text(Real seconds) {
    return number_text(seconds * 1e3) + " ms";
}

std::string advancement_stop_sentence(const AdvancementTrace& run, const AdvancementStep& last) {
    const std::string when = milliseconds_text(last.time);
    const std::string gap = length_text(last.separation.distance);
    switch (run.outcome) {
    case AdvancementOutcome::impact:
        return fmt::format("At {} the gap is down to {}, which counts as meeting, so the motion stops here instead of "
                           "passing through.",
                           when, gap);
    case AdvancementOutcome::moving_apart:
        return fmt::format("At {} the gap is {} and nothing is closing it, so there is no impact in this step.", when,
                           gap);
    case AdvancementOutcome::out_of_time:
        return fmt::format("At {} the gap of {} cannot close before the step's {} are over, so there is no impact.",
                           when, gap, milliseconds_text(run.duration));
    case AdvancementOutcome::iteration_cap:
        return fmt::format(
            "The iterations ran out with a gap of {}, so {}, the last time proved safe, counts as the impact.", gap,
            when);
    }
    return "";
}

void draw_advancement(Canvas& world, const AdvancementTrace& run, std::size_t index) {
    world.frame = {};
    const AdvancementStep& now = run.steps[index];
    const auto draw_moving = [&](const Shape& shape, Pose AdvancementStep::*pose, Colour colour) {
        if (type_of(shape) == ShapeType::plane) return;
        for (std::size_t earlier = 0; earlier < index; ++earlier)
            world.line((run.steps[earlier].*pose).position, (run.steps[earlier + 1].*pose).position, colour,
                       {1.5F, true});
        if (now.*pose != run.steps[0].*pose)
            world.list.add_solid(shape, now.*pose, colour.with_alpha(0.6)).outline = colour;
    };
    draw_moving(run.a.shape, &AdvancementStep::pose_a, palette::shape_a);
    draw_moving(run.b.shape, &AdvancementStep::pose_b, palette::shape_b);
    const Separation& found = now.separation;
    const Colour colour = colour_of_distance(found.distance);
    world.line(found.point_a, found.point_b, colour, {4});
    world.point(found.point_a, palette::shape_a, "t = " + milliseconds_text(now.time));
    world.point(found.point_b, palette::shape_b);
    world.label(0.5 * (found.point_a + found.point_b), length_text(found.distance), colour);
    world.key("Gap at this time", colour, LegendMark::line);
}

}  // namespace

void write_advancement(Steps& steps, const AdvancementTrace& run) {
    for (std::size_t index = 0; index < run.steps.size(); ++index) {
        const AdvancementStep& traced = run.steps[index];
        const Real speed = traced.approach_speed + traced.spin_speed;
        const bool last = index + 1 == run.steps.size();
        const bool met = run.outcome == AdvancementOutcome::impact || run.outcome == AdvancementOutcome::iteration_cap;
        Step& step = add_step(
            steps, Stage::advancement,
            !last ? "advance-on"
            : met ? "advance-hit"
                  : "advance-miss",
            last ? "Stop at " + milliseconds_text(traced.time) : fmt::format("Advance {}", index + 1),
            last ? advancement_stop_sentence(run, traced)
                 : fmt::format(
                       "The gap is {} and no point closes it faster than {} m/s, so it is safe to advance by {}.",
                       length_text(traced.separation.distance), number_text(speed), milliseconds_text(traced.advance)));
        if (!last)
            step.formula = fmt::format("Δt = (gap − target) / speed\n   = ({} − {}) / {}\n   = {} s",
                                       number_text(traced.separation.distance), number_text(run.target),
                                       number_text(speed), number_text(traced.advance));
        step.lower = traced.separation.lower;
        step.upper = traced.separation.upper;
        step.figures = {{"Time, s", traced.time, false},
                        {"Gap", traced.separation.distance},
                        {"Target gap", run.target},
                        {"Approach, m/s", traced.approach_speed, false},
                        {"Spin adds, m/s", traced.spin_speed, false}};
        step.variables = {{"t", traced.time, false}, {"gap", traced.separation.distance}, {"target", run.target}};
        if (!last) step.variables.push_back({"speed", speed, false});
        step.draw = [&run, index](Sketch& sketch) { draw_advancement(sketch.world, run, index); };
    }
}

}  // namespace narrowscope
