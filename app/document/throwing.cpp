#include "app/document/throwing.hpp"

namespace narrowscope {
namespace {

Real median_mass(const Scene& scene) {
    std::vector<Real> masses;
    for (const BodyDescription& body : scene.bodies)
        if (body.motion == Motion::dynamic) masses.push_back(body.mass);
    for (const SoftBodyDescription& body : scene.soft_bodies)
        masses.push_back(body.mass);
    if (masses.empty()) return 1;
    const auto middle = masses.begin() + std::ssize(masses) / 2;
    std::ranges::nth_element(masses, middle);
    return *middle;
}

}  // namespace

std::int64_t flight_steps(const WorldSettings& settings) {
    return std::max<std::int64_t>(1, std::llround(1 / (3 * settings.time_step)));
}

Result<BodyDescription> thrown_ball(const Scene& scene, const Vec3& start, const Vec3& target, Real radius) {
    const Real h = scene.settings.time_step;
    const Real time = static_cast<Real>(flight_steps(scene.settings)) * h;
    // Each step adds gravity before it moves, so a body falls g t (t + h) / 2, a little more than g t² / 2.
    const Vec3 fall = scene.settings.gravity * time * (time + h) / 2.0;
    return ShapeDescription::build(Sphere{radius}).map([&](const ShapeDescription& shape) {
        BodyDescription ball = describe_body(unique_name(scene, "thrown ball"), shape, {start});
        ball.velocity = (target - start - fall) / time;
        ball.mass = median_mass(scene);
        ball.restitution = 0.3;
        ball.ccd = true;
        return ball;
    });
}

}  // namespace narrowscope
