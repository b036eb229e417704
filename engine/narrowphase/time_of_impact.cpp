#include "engine/narrowphase/time_of_impact.hpp"

#include "engine/narrowphase/midphase.hpp"
#include "engine/narrowphase/pair_query.hpp"
#include "engine/shapes/support.hpp"

namespace narrowscope {
namespace {

constexpr int most_advancements = 100;

/// The fastest that spin moves any point of the shape's core. A skin is round, so turning it changes nothing.
Real spin_speed_of(const Collider& body) {
    if (body.angular_velocity == Vec3{0}) return 0;
    const Real reach = std::min(reach_of(*body.shape), plane_reach) - skin_of(*body.shape);
    return length(body.angular_velocity) * (reach + distance(body.pose.position, body.centre_of_mass));
}

Collider moving_with(const Collider& body, const PartView& part) {
    return {part.shape, part.pose, body.centre_of_mass, body.velocity, body.angular_velocity};
}

struct Approach {
    Real duration;
    Real target;
    Real close_enough;
    Real spin_speed;
};

/// Leaves its last step in `step`.
AdvancementOutcome advance(const Collider& a, const Collider& b, const Approach& approach, AdvancementStep& step,
                           std::vector<AdvancementStep>* steps) {
    PairQueryOptions options{.search = {.tolerance = tolerance::simulation}};
    for (int round = 1;; ++round) {
        const Real time = step.time + step.advance;
        step = {time, pose_after(a, time), pose_after(b, time)};
        const PairAnswer answer = query_pair({*a.shape, step.pose_a}, {*b.shape, step.pose_b}, options);
        options.warm_start = answer.cache;
        step.separation = answer.separation;
        step.approach_speed = dot(b.velocity - a.velocity, step.separation.normal);
        step.spin_speed = approach.spin_speed;

        std::optional<AdvancementOutcome> outcome;
        const Real room = step.separation.distance - approach.target;
        if (room <= approach.close_enough) {
            outcome = AdvancementOutcome::impact;
        } else if (step.approach_speed + step.spin_speed <= 0) {
            outcome = AdvancementOutcome::moving_apart;
        } else {
            step.advance = room / (step.approach_speed + step.spin_speed);
            if (round == most_advancements) outcome = AdvancementOutcome::iteration_cap;
            if (time + step.advance >= approach.duration) outcome = AdvancementOutcome::out_of_time;
        }
        if (steps != nullptr) steps->push_back(step);
        if (outcome) return *outcome;
    }
}

Real meeting_distance(const Collider& a, const Collider& b, Real threshold) {
    const Real now = query_pair({*a.shape, a.pose}, {*b.shape, b.pose},
                                {.search = {.tolerance = tolerance::simulation, .max_distance = threshold}})
                         .separation.distance;
    return now > threshold ? threshold / 4 : std::min(now, 0.0) - 5 * threshold;
}

}  // namespace

void swap_sides(AdvancementTrace& trace) {
    std::swap(trace.a, trace.b);
    for (AdvancementStep& step : trace.steps) {
        std::swap(step.pose_a, step.pose_b);
        std::swap(step.separation.point_a, step.separation.point_b);
        step.separation.normal = -step.separation.normal;
    }
}

Pose pose_after(const Collider& body, Real time) {
    const Quat turn = rotation_by(time * body.angular_velocity);
    return {body.centre_of_mass + time * body.velocity + turn * (body.pose.position - body.centre_of_mass),
            normalize(turn * body.pose.rotation)};
}

std::optional<Impact> time_of_impact(const Collider& a, const Collider& b, Real duration, AdvancementTrace* trace) {
    const Real threshold = contact_threshold(*a.shape, *b.shape);
    if (trace != nullptr) *trace = {.duration = duration};
    if (!std::isfinite(threshold)) return std::nullopt;
    Approach approach{duration, meeting_distance(a, b, threshold), threshold / 4, spin_speed_of(a) + spin_speed_of(b)};
    const Real top_speed = distance(a.velocity, b.velocity) + approach.spin_speed;

    std::optional<Impact> first;
    Real reach = top_speed * duration + threshold;
    Real closest_miss = infinity;
    int tested = 0;
    const auto visit = [&](const PartView& part_a, const PartView& part_b) {
        if (type_of(*part_a.shape) == ShapeType::plane && type_of(*part_b.shape) == ShapeType::plane) return;
        ++tested;
        std::vector<AdvancementStep> steps;
        AdvancementStep last;
        const AdvancementOutcome outcome = advance(moving_with(a, part_a), moving_with(b, part_b), approach, last,
                                                   trace != nullptr ? &steps : nullptr);
        const bool met = outcome == AdvancementOutcome::impact || outcome == AdvancementOutcome::iteration_cap;
        if (met) {
            first = Impact{last.time, last.separation, {part_a.part, part_b.part}, outcome};
            approach.duration = last.time;
            reach = top_speed * last.time + threshold;
        }
        if (trace == nullptr || !(met || (!first && last.separation.distance < closest_miss))) return;
        closest_miss = last.separation.distance;
        *trace = {{*part_a.shape, part_a.pose, part_a.part},
                  {*part_b.shape, part_b.pose, part_b.part},
                  duration,
                  approach.target,
                  std::move(steps),
                  outcome};
    };
    for_each_part_pair({a.shape, a.pose}, {b.shape, b.pose}, reach, visit);
    if (trace != nullptr) trace->part_pairs_tested = tested;
    return first;
}

}  // namespace narrowscope
