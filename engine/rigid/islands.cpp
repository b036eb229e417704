#include "engine/rigid/islands.hpp"

#include <vector>

namespace narrowscope {
namespace {

constexpr Real seconds_before_sleep = 0.5;

/// Union-find, with each body's `island` as its link towards the island's lowest index.
std::uint32_t find_island(std::span<RigidBody> bodies, std::uint32_t index) {
    while (bodies[index].island != index) {
        bodies[index].island = bodies[bodies[index].island].island;
        index = bodies[index].island;
    }
    return index;
}

void label_islands(std::span<RigidBody> bodies, std::span<const ContactPair> pairs) {
    for (std::uint32_t index = 0; index < bodies.size(); ++index)
        bodies[index].island = index;
    for (const ContactPair& pair : pairs) {
        if (!bodies[pair.a].is_dynamic() || !bodies[pair.b].is_dynamic()) continue;
        const std::uint32_t a = find_island(bodies, pair.a);
        const std::uint32_t b = find_island(bodies, pair.b);
        bodies[std::max(a, b)].island = std::min(a, b);
    }
    for (std::uint32_t index = 0; index < bodies.size(); ++index)
        bodies[index].island = find_island(bodies, index);
}

bool is_moving_kinematic(const RigidBody& body) {
    return body.motion == Motion::kinematic && body.is_moving();
}

}  // namespace

Real sleep_speed(const RigidBody& body) {
    // A speed that is a crawl for a crate is a journey for a bead.
    constexpr Real radii_per_second = 0.05;
    constexpr Real fastest = 0.03;
    return std::min(radii_per_second * body.radius, fastest);
}

void wake_islands(std::span<RigidBody> bodies, std::span<const ContactPair> pairs, const StepSettings& settings) {
    label_islands(bodies, pairs);
    for (const ContactPair& pair : pairs) {
        if (is_moving_kinematic(bodies[pair.a])) wake(bodies[pair.b]);
        if (is_moving_kinematic(bodies[pair.b])) wake(bodies[pair.a]);
    }
    std::vector<bool> island_awake(bodies.size(), false);
    for (const RigidBody& body : bodies)
        if (body.is_simulated()) island_awake[body.island] = true;
    for (RigidBody& body : bodies) {
        if (!island_awake[body.island]) continue;
        if (body.asleep) wake(body);
        if (!body.predicted) predict(body, settings);
    }
}

void update_sleep(std::span<RigidBody> bodies, const StepSettings& settings) {
    std::vector<bool> island_restless(bodies.size(), false);
    for (RigidBody& body : bodies) {
        if (!body.is_simulated()) continue;
        // A body that is still being pushed out of another must not freeze halfway.
        const Real speed = std::max(body.top_speed(), body.push.top_speed(body.radius));
        body.still_time = speed < sleep_speed(body) ? body.still_time + settings.time_step : 0;
        if (body.still_time < seconds_before_sleep) island_restless[body.island] = true;
    }
    for (RigidBody& body : bodies) {
        if (!body.is_simulated() || island_restless[body.island]) continue;
        body.asleep = true;
        body.velocity = Vec3{0};
        body.angular_velocity = Vec3{0};
    }
}

}  // namespace narrowscope
