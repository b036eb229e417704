#include "engine/rigid/rigid_body.hpp"

#include "engine/shapes/compound.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/random.hpp"

namespace narrowscope {
namespace {

RigidBody free_body(const Shape& shape) {
    RigidBody body;
    set_shape(body, shape);
    body.motion = Motion::dynamic;
    return body;
}

void fly(RigidBody& body, int steps, const StepSettings& settings = {.gravity = Vec3{0}}) {
    for (int step = 0; step < steps; ++step) {
        predict(body, settings);
        integrate(body, settings);
    }
}

}  // namespace

TEST_CASE("A free spin keeps its angular momentum and energy, for any proportions") {
    testing::Random random(1);
    for (int round = 0; round < 40; ++round) {
        RigidBody body = free_body(Box{{1, random.magnitude(0.01, 1), random.magnitude(0.01, 1)}});
        body.pose.rotation = random.rotation();
        body.angular_velocity = random.magnitude(0.1, 200) * random.direction();
        const Vec3 momentum = body.inertia() * body.angular_velocity;
        const Real energy = body.kinetic_energy();
        fly(body, 300);
        CHECK(distance(body.inertia() * body.angular_velocity, momentum) < 1e-8 * length(momentum));
        CHECK(body.kinetic_energy() == Approx(energy).epsilon(1e-4));
    }
}

TEST_CASE("A steady spin turns by exactly its rate") {
    RigidBody body = free_body(Box{{1, 0.5, 0.2}});
    body.angular_velocity = {0, 0, 40};
    fly(body, 60);
    CHECK(distance(body.pose.rotation * x_axis, Vec3{std::cos(40.0), std::sin(40.0), 0}) < 1e-9);
}

TEST_CASE("A spin about the middle axis flips over") {
    RigidBody body = free_body(Box{{1, 0.5, 0.2}});
    body.angular_velocity = {0.01, 5, 0};
    Real lowest = 1;
    for (int step = 0; step < 600; ++step) {
        fly(body, 1);
        lowest = std::min(lowest, (body.pose.rotation * y_axis).y);
    }
    CHECK(lowest < -0.99);
}

TEST_CASE("A body turns about its centre of mass, not its origin") {
    RigidBody body = free_body(make_compound({{Sphere{0.5}, {.position = {2, 0, 0}}}}));
    body.velocity = {0, 0, 1};
    body.angular_velocity = {0, pi, 0};
    fly(body, 60);
    CHECK(distance(body.centre_of_mass(), Vec3{2, 0, 1}) < 1e-9);
    CHECK(distance(body.pose.position, Vec3{4, 0, 1}) < 1e-9);
}

TEST_CASE("Gravity moves dynamic bodies only, and velocity kinematic ones too") {
    RigidBody body = free_body(Sphere{});
    body.velocity = {1, 0, 0};
    body.motion = GENERATE(Motion::fixed, Motion::kinematic, Motion::dynamic);
    fly(body, 60, {});
    CHECK(body.pose.position.x == Approx(body.motion == Motion::fixed ? 0 : 1));
    CHECK(body.velocity.y == Approx(body.is_dynamic() ? -9.81 : 0));
}

TEST_CASE("Damping is a rate") {
    RigidBody body = free_body(Sphere{});
    body.velocity = body.angular_velocity = x_axis;
    body.linear_damping = 2;
    body.angular_damping = 3;
    fly(body, 60);
    CHECK(body.velocity.x == Approx(std::exp(-2.0)));
    CHECK(body.angular_velocity.x == Approx(std::exp(-3.0)));
}

}  // namespace narrowscope
