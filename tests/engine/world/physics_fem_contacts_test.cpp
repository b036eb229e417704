/// Finite-element solids against other bodies.
#include "engine/soft/anchors.hpp"
#include "tests/engine/world/fem_support.hpp"

namespace narrowscope::physics_test {

TEST_CASE("A solid and a rigid body keep their momentum as they collide", "[fem]") {
    const Real mass = GENERATE(0.2, 30.0);
    World world = weightless_world();
    SoftBody cube = fem_cube(Vec3{0}, 3);
    set_velocity(cube, {1, 0, 0.2});
    const BodyId solid = world.add(cube);
    RigidBody ball = make_body(Sphere{0.3}, {1, 0.1, 0});
    ball.mass = mass;
    ball.velocity = {-2, 0, 0};
    const BodyId rigid = world.add(ball);
    const Totals before = totals_of(world);
    run_for(world, 0.6);

    const Totals after = totals_of(world);
    CHECK(distance(after.momentum, before.momentum) < 1e-9);
    CHECK(after.kinetic_energy < before.kinetic_energy);
    CHECK(position_of(world, rigid).x > centre_of_mass(*world.soft(solid)).x + 0.4);
}

TEST_CASE("A sliding solid stops where Coulomb's law says", "[fem]") {
    World world = world_with_floor();
    SoftBody slab = fem_block({{0.4, 0.1, 0.4}, {3, 2, 3}}, {{0, 0.108, 0}});
    slab.friction = 0.8;
    set_velocity(slab, {3, 0, 0});
    const BodyId id = world.add(slab);
    run_for(world, 1.2);
    CHECK(centre_of_mass(*world.soft(id)).x == Approx(9 / (2 * 0.4 * g)).epsilon(0.04));
    CHECK(fastest_node_speed(*world.soft(id)) < 1e-3);
}

TEST_CASE("A solid does not creep down a slope that friction can hold", "[fem]") {
    World world;
    const Quat slope = rotation_by({0, 0, 0.2});
    RigidBody ramp = make_body(Plane{}, Vec3{0}, Motion::fixed);
    ramp.pose.rotation = slope;
    world.add(ramp);
    const BodyId id = world.add(fem_block({Vec3{0.25}, {3, 3, 3}}, {slope * Vec3{0, 0.255, 0}, slope}, 20));
    run_for(world, 1);
    const Vec3 settled = centre_of_mass(*world.soft(id));
    run_for(world, 2);
    CHECK(distance(centre_of_mass(*world.soft(id)), settled) < 2e-4);
}

TEST_CASE("An anchored solid carries a rigid body's weight", "[fem]") {
    World world;
    RigidBody weight = make_body(Sphere{0.1}, {0, -0.4, 0});
    weight.mass = 4;
    const BodyId rigid = world.add(weight);
    SoftBody cube = fem_cube(Vec3{0});
    pin_inside(cube, {{-1, 0.24, -1}, {1, 1, 1}});
    constexpr std::uint32_t bottom_middle = 10;
    add_anchor(cube, bottom_middle, weight, rigid.index);
    const BodyId id = world.add(cube);
    run_for(world, 1.5);

    const Anchor& anchor = world.soft(id)->anchors.front();
    const Vec3 held = world.rigid(rigid)->pose.point(anchor.point_in_body);
    CHECK(distance(held, world.soft(id)->nodes[bottom_middle].position) < 1e-4);
    CHECK(anchor.impulse.y / world.settings().time_step == Approx(-4 * g).epsilon(0.01));
}

TEST_CASE("A light box on the floor carries a heavy solid", "[fem]") {
    World world = world_with_floor(false);
    RigidBody plinth = make_body(Box{{0.5, 0.1, 0.5}}, {0, 0.1, 0});
    plinth.mass = 0.1;
    const BodyId box = world.add(plinth);
    const BodyId solid = world.add(fem_cube({0, 0.6, 0}, 100));
    run_for(world, 2.5);
    CHECK(distance(position_of(world, box), plinth.pose.position) < 3e-3);
    CHECK(world.bounds(solid).min.y > 0.2);
    CHECK(fastest_node_speed(*world.soft(solid)) < 2e-3);
}

}  // namespace narrowscope::physics_test
