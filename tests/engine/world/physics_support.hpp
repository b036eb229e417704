/// Short ways to build and run the worlds of the physics tests.
#pragma once

#include "engine/world/world.hpp"
#include "tests/support/catch.hpp"

namespace narrowscope::physics_test {

inline constexpr Real g = 9.81;

inline RigidBody make_body(const Shape& shape, const Vec3& position, Motion motion = Motion::dynamic) {
    RigidBody body;
    set_shape(body, shape);
    body.pose.position = position;
    body.motion = motion;
    return body;
}

inline World world_with_floor(bool sleeping = true) {
    WorldSettings settings;
    settings.sleeping = sleeping;
    World world(settings);
    world.add(make_body(Plane{}, Vec3{0}, Motion::fixed));
    return world;
}

inline World weightless_world() {
    WorldSettings settings;
    settings.gravity = Vec3{0};
    settings.sleeping = false;
    return World(settings);
}

inline void run_for(World& world, Real seconds) {
    for (long step = std::lround(seconds / world.settings().time_step); step > 0; --step)
        world.step();
}

inline Vec3 position_of(const World& world, BodyId id) {
    return world.rigid(id)->pose.position;
}

/// Sums over the dynamic and soft bodies; angular momentum is about the origin.
struct Totals {
    Vec3 momentum{0};
    Vec3 angular_momentum{0};
    Real kinetic_energy = 0;
};

inline Totals totals_of(const World& world) {
    Totals totals;
    for (const BodyId id : world.bodies()) {
        if (const RigidBody* body = world.rigid(id); body && body->is_dynamic()) {
            totals.momentum += body->mass * body->velocity;
            totals.angular_momentum += body->mass * cross(body->centre_of_mass(), body->velocity);
            totals.angular_momentum += body->inertia() * body->angular_velocity;
            totals.kinetic_energy += body->kinetic_energy();
        }
        if (!world.soft(id)) continue;
        for (const SoftNode& node : world.soft(id)->nodes) {
            totals.momentum += node.mass * node.velocity;
            totals.angular_momentum += node.mass * cross(node.position, node.velocity);
            totals.kinetic_energy += node.mass * length_squared(node.velocity) / 2;
        }
    }
    return totals;
}

}  // namespace narrowscope::physics_test
