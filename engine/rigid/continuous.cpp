#include "engine/rigid/continuous.hpp"

namespace narrowscope {
namespace {

/// A body's move through the step.
struct Path {
    Collider collider;
    Aabb bounds;
    Real spin_speed = 0;
};

bool is_swept(const RigidBody& body) {
    return body.ccd && body.is_simulated();
}

Path path_of(const RigidBody& body, Real time_step) {
    Path path{collider_of(body), bounds_of(body)};
    if (!body.is_moving()) return path;
    path.collider.velocity += body.push.linear;
    path.collider.angular_velocity += body.push.angular;
    path.spin_speed = body.radius * length(path.collider.angular_velocity);
    const Vec3 travel = time_step * path.collider.velocity;
    path.bounds = merged(path.bounds, {path.bounds.min + travel, path.bounds.max + travel})
                      .padded(std::min(time_step * path.spin_speed, 2 * body.radius));
    return path;
}

/// A move of a small part of the smaller shape cannot jump over anything.
bool could_tunnel(const Path& a, const Path& b, Real time_step) {
    const Real travel = time_step * (distance(a.collider.velocity, b.collider.velocity) + a.spin_speed + b.spin_speed);
    return overlaps(a.bounds, b.bounds) && travel > contact_threshold(*a.collider.shape, *b.collider.shape);
}

struct Sweep {
    std::span<const RigidBody> bodies;
    std::vector<Path> paths;
    Real time_step;
    const SweepHooks& hooks;

    /// Brings `stop` forward if the body meets this obstacle sooner.
    void test(std::uint32_t body, std::uint32_t obstacle, const Path& its_path, std::optional<Stop>& stop,
              AdvancementTrace* trace) const {
        const Path& path = paths[body];
        const std::optional<Impact> impact = time_of_impact(path.collider, its_path.collider, time_step, trace);
        if (!impact || (stop && stop->time <= impact->time)) return;
        stop = Stop{body, obstacle, impact->time, pose_after(path.collider, impact->time)};
        // A swept obstacle stops too. Any other finishes its move, and the body must stay against it.
        if (is_swept(bodies[obstacle])) return;
        const Separation& met = impact->separation;
        stop->pose.position +=
            (time_step - impact->time) * dot(its_path.collider.velocity_at(met.point_b), met.normal) * met.normal;
    }

    [[nodiscard]] bool worth_testing(std::uint32_t body, std::uint32_t obstacle, const Path& its_path) const {
        return body != obstacle && could_tunnel(paths[body], its_path, time_step) && hooks.blocks(body, obstacle);
    }
};

}  // namespace

std::vector<Stop> find_stops(std::span<const RigidBody> bodies, Real time_step, const SweepHooks& hooks) {
    if (std::none_of(bodies.begin(), bodies.end(), is_swept)) return {};
    Sweep sweep{bodies, {}, time_step, hooks};
    for (const RigidBody& body : bodies)
        sweep.paths.push_back(path_of(body, time_step));

    std::vector<std::optional<Stop>> stops(bodies.size());
    std::vector<Stop> first_stops;
    for (std::uint32_t body = 0; body < bodies.size(); ++body) {
        for (std::uint32_t other = 0; is_swept(bodies[body]) && other < bodies.size(); ++other) {
            if (sweep.worth_testing(body, other, sweep.paths[other]))
                sweep.test(body, other, sweep.paths[other], stops[body], hooks.trace_for(body, other));
        }
        if (stops[body]) first_stops.push_back(*stops[body]);
    }

    // A stopped body is no longer where the others expected it: one that followed it could now pass through it.
    for (const Stop& stopped : first_stops) {
        const Shape& shape = bodies[stopped.body].shape;
        const Path at_rest{{&shape, stopped.pose, stopped.pose.position}, bounds_of(shape, stopped.pose)};
        for (std::uint32_t body = 0; body < bodies.size(); ++body) {
            if (is_swept(bodies[body]) && body != stopped.obstacle && sweep.worth_testing(body, stopped.body, at_rest))
                sweep.test(body, stopped.body, at_rest, stops[body], nullptr);
        }
    }

    std::vector<Stop> result;
    for (const std::optional<Stop>& stop : stops) {
        if (stop) result.push_back(*stop);
    }
    return result;
}

}  // namespace narrowscope
