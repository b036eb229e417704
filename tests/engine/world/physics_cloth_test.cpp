#include "engine/soft/cloth.hpp"
#include "tests/engine/world/physics_support.hpp"

namespace narrowscope::physics_test {
namespace {

SoftBody sheet_at(Real height, Real damping) {
    SoftBody cloth = make_cloth({{2, 2}, {21, 21}}, {.position = {0, height, 0}});
    cloth.damping = damping;
    return cloth;
}

Real largest_thread_strain(const SoftBody& cloth) {
    Real strain = 0;
    for (const SoftLink& link : cloth.links)
        if (link.kind == LinkKind::structural) strain = std::max(strain, strain_of(cloth, link));
    return strain;
}

}  // namespace

TEST_CASE("Cloth drapes over a sphere with no node ever inside") {
    World world = world_with_floor();
    const Vec3 centre{0, 1.5, 0};
    world.add(make_body(Sphere{0.5}, centre, Motion::fixed));
    const BodyId cloth = world.add(sheet_at(2.6, GENERATE(0.0, 1.0)));
    Real nearest = infinity;
    for (int step = 0; step < 180; ++step) {
        world.step();
        for (const SoftNode& node : world.soft(cloth)->nodes)
            nearest = std::min(nearest, distance(node.position, centre));
    }
    CHECK(nearest > 0.51);
    CHECK(world.bounds(cloth).max.y == Approx(2.02).margin(0.02));
    CHECK(world.bounds(cloth).min.y < 1.2);
    CHECK(largest_thread_strain(*world.soft(cloth)) < 0.02);
}

TEST_CASE("A hammock holds a ball, and lets go with its pins") {
    World world = world_with_floor();
    SoftBody hammock = sheet_at(2, 2);
    pin_inside(hammock, {{-2, 0, -2}, {-0.99, 3, 2}});
    pin_inside(hammock, {{0.99, 0, -2}, {2, 3, 2}});
    const BodyId cloth = world.add(hammock);
    RigidBody ball = make_body(Sphere{0.3}, {0, 3, 0});
    ball.mass = GENERATE(0.1, 1.0);
    ball.linear_damping = ball.angular_damping = 1;
    const BodyId id = world.add(ball);
    // Only the damping calms the bounce, and it halves the amplitude in a little over a second.
    run_for(world, 8);
    CAPTURE(ball.mass);
    CHECK(position_of(world, id).y > 2.05);
    CHECK(position_of(world, id).y < 2.32);
    CHECK(length(world.rigid(id)->velocity) < 0.05);
    CHECK(largest_thread_strain(*world.soft(cloth)) < 0.05);

    world.remove(cloth);
    run_for(world, 2);
    CHECK(position_of(world, id).y == Approx(0.3).margin(0.005));
}

TEST_CASE("A collision between cloth and a rigid body keeps momentum and gains no energy") {
    World world = weightless_world();
    const BodyId cloth = world.add(sheet_at(0, 0));
    RigidBody body = make_body(GENERATE(Shape{Sphere{0.4}}, Shape{Box{Vec3{0.3}}}, Shape{Capsule{}}), {0.2, 1, 0.1});
    body.velocity = {0.3, -3, 0};
    body.angular_velocity = {1, 0, 2};
    world.add(body);
    const Totals before = totals_of(world);
    run_for(world, 1);
    const Totals after = totals_of(world);
    CHECK(momentum_of(*world.soft(cloth)).y < -0.5);
    CHECK(distance(after.momentum, before.momentum) < 1e-9);
    CHECK(distance(after.angular_momentum, before.angular_momentum) < 0.03 * length(before.angular_momentum));
    CHECK(after.kinetic_energy < before.kinetic_energy);
}

TEST_CASE("Falling cloth wakes a box, which then rests under its weight") {
    World world = world_with_floor();
    RigidBody crate = make_body(Box{}, {0, 0.5, 0});
    crate.mass = GENERATE(0.2, 1.0, 10.0);
    const BodyId box = world.add(crate);
    run_for(world, 1);
    REQUIRE(world.rigid(box)->asleep);
    world.add(sheet_at(1.3, 2));
    run_for(world, 0.4);
    CHECK_FALSE(world.rigid(box)->asleep);
    run_for(world, 5);
    CAPTURE(crate.mass);
    CHECK(position_of(world, box).y == Approx(0.5).margin(0.002));
    CHECK(distance(position_of(world, box), crate.pose.position) < 0.03);
    CHECK(world.rigid(box)->top_speed() < 0.01);
}

TEST_CASE("A box that lands on cloth presses no node through the floor, and comes to rest") {
    World world = world_with_floor();
    const BodyId cloth = world.add(sheet_at(0.02, 0));
    const BodyId box = world.add(make_body(Box{}, {0.03, 1.5, 0.02}));
    for (int step = 0; step < 240; ++step) {
        world.step();
        REQUIRE(world.bounds(cloth).min.y > 0);
    }
    CHECK(position_of(world, box).y == Approx(0.52).margin(0.025));
    CHECK(world.rigid(box)->top_speed() < 0.02);
}

}  // namespace narrowscope::physics_test
