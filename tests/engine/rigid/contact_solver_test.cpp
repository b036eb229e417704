#include "engine/rigid/contact_solver.hpp"

#include "engine/rigid/islands.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/random.hpp"

namespace narrowscope {
namespace {

/// A ball of radius 0.5 over a fixed floor, with its one contact written by hand.
struct BallOverFloor {
    std::array<RigidBody, 2> bodies;
    Manifold manifold;
    RigidBody& ball = bodies[0];

    BallOverFloor(Real gap, const Vec3& velocity) {
        set_shape(ball, Sphere{0.5});
        set_shape(bodies[1], Plane{});
        ball.motion = Motion::dynamic;
        ball.pose.position.y = 0.5 + gap;
        ball.velocity = velocity;
        manifold.contacts.push_back({.point_a = {0, gap, 0}, .normal = y_axis, .distance = gap});
    }

    SolverReport solve(const StepSettings& settings = {.gravity = Vec3{0}}) {
        const std::array pairs{ContactPair{0, 1, {&manifold, 1}}};
        predict(ball, settings);
        wake_islands(bodies, pairs, settings);
        return solve_contacts(bodies, pairs, settings);
    }
};

}  // namespace

TEST_CASE("A resting contact carries the weight, and starts warm in the next step") {
    BallOverFloor scene(0, Vec3{0});
    scene.ball.mass = 3;
    scene.solve({});
    CHECK(scene.manifold.contacts[0].normal_impulse == Approx(3 * 9.81 / 60));
    CHECK(scene.solve({}).iterations == 1);
}

TEST_CASE("A contact with a gap lets the gap close, and no more") {
    BallOverFloor slow(0.01, {0, -0.3, 0});
    slow.solve();
    CHECK(slow.ball.velocity.y == -0.3);

    BallOverFloor fast(0.01, {0, -5, 0});
    fast.solve();
    CHECK(fast.ball.velocity.y == Approx(-0.01 * 60));
}

TEST_CASE("A bounce uses the whole impact speed, whatever the gap") {
    BallOverFloor scene(GENERATE(0.01, 0.0, -0.01), {0, -5, 0});
    scene.bodies[1].restitution = 0.8;
    scene.solve();
    CHECK(scene.ball.velocity.y == Approx(4));
    CHECK(scene.ball.push.linear.y == 0);
}

TEST_CASE("Overlap is removed without adding velocity") {
    BallOverFloor scene(-0.2, Vec3{0});
    scene.solve();
    integrate(scene.ball, {});
    CHECK(scene.ball.velocity == Vec3{0});
    CHECK(scene.ball.pose.position.y > 0.35);
    CHECK(scene.ball.pose.position.y < 0.5);
}

TEST_CASE("Sliding friction lies on Coulomb's cone and opposes the motion in every direction") {
    testing::Random random(2);
    for (int round = 0; round < 50; ++round) {
        const Vec3 along = rotation_by(random.uniform(0, 2 * pi) * y_axis) * x_axis;
        BallOverFloor scene(0, 10.0 * along - y_axis);
        scene.solve();
        CHECK(distance(scene.manifold.contacts[0].friction_impulse, -0.25 * along) < 1e-9);
    }
}

TEST_CASE("Islands join through dynamic bodies only, and wake and sleep as one") {
    std::vector<RigidBody> bodies(5);
    for (std::size_t index = 1; index < bodies.size(); ++index) {
        set_shape(bodies[index], Sphere{});
        bodies[index].motion = Motion::dynamic;
        bodies[index].asleep = true;
    }
    const std::vector<ContactPair> pairs{{0, 1, {}}, {0, 2, {}}, {3, 4, {}}, {2, 4, {}}};
    wake(bodies[3]);
    wake_islands(bodies, pairs, {});
    CHECK(bodies[1].asleep);
    CHECK_FALSE(bodies[2].asleep);
    CHECK(bodies[3].island == 2);
    CHECK(bodies[2].velocity.y == Approx(-9.81 / 60));

    const StepSettings long_step{.time_step = 1};
    bodies[2].velocity = bodies[3].velocity = Vec3{0};
    update_sleep(bodies, long_step);
    CHECK_FALSE(bodies[2].asleep);
    bodies[4].velocity = Vec3{0};
    update_sleep(bodies, long_step);
    CHECK((bodies[2].asleep && bodies[3].asleep && bodies[4].asleep));
}

}  // namespace narrowscope
