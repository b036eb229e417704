/// Finite-element solids against other bodies.
#include "engine/soft/anchors.hpp"
#include "engine/soft/cloth.hpp"
#include "engine/soft/clusters.hpp"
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

TEST_CASE("A stack of solids rests, and the floor carries all of it", "[fem]") {
    // Turned blocks that collide by clusters are left out: they stand, but tremble (see docs/soft-bodies.md).
    const auto layout = GENERATE(std::pair{SoftCollision::nodes, 0.0}, std::pair{SoftCollision::nodes, 0.04},
                                 std::pair{SoftCollision::clusters, 0.0});
    const SoftCollision mode = layout.first;
    const Real shift = layout.second;
    CAPTURE(mode, shift);
    World world = world_with_floor();
    std::vector<BodyId> stack;
    for (int level = 0; level < 3; ++level) {
        const Pose pose{{shift * (level % 2), 0.3 + 0.56 * level, 0}, rotation_by({0, 5 * shift * level, 0})};
        SoftBody cube = fem_block({Vec3{0.25}, {3, 3, 3}}, pose, 10);
        cube.collision.mode = mode;
        if (mode == SoftCollision::clusters) build_clusters(cube);
        stack.push_back(world.add(cube));
    }
    run_for(world, 3);

    for (std::size_t level = 0; level < stack.size(); ++level) {
        const SoftBody& cube = *world.soft(stack[level]);
        CHECK(fastest_node_speed(cube) < 0.01);
        CHECK(distance(centre_of_mass(cube), Vec3{level == 1 ? shift : 0, 0.25 + 0.5 * Real(level), 0}) < 0.03);
    }
    Real support = 0;
    for (const NodeRigidContact& contact : world.soft(stack[0])->rigid_contacts)
        support += contact.impulse.y;
    for (const ClusterContact& contact : world.soft(stack[0])->cluster_contacts)
        if (contact.other.is_rigid()) support += contact.impulse.y;
    CHECK(support / world.settings().time_step == Approx(30 * g).epsilon(0.02));
}

TEST_CASE("A small ball rests between the nodes of a solid's face", "[fem]") {
    World world = world_with_floor(false);
    const BodyId solid = world.add(fem_block({{0.5, 0.2, 0.5}, {2, 2, 2}}, {{0, 0.21, 0}}));
    const BodyId ball = world.add(make_body(Sphere{0.05}, {0.2, 0.8, -0.1}));
    run_for(world, 1);
    CHECK(position_of(world, ball).y == Approx(0.41 + 0.01 + 0.05).margin(0.003));
    Real load = 0;
    for (const FaceRigidContact& contact : world.soft(solid)->face_rigid_contacts)
        load += contact.impulse.y / world.settings().time_step;
    CHECK(load == Approx(-g).epsilon(0.02));
}

TEST_CASE("A solid on a hinge swings about its axis alone", "[fem]") {
    World world;
    const RigidBody post = make_body(Sphere{0.01}, {0, 5, 0}, Motion::fixed);
    const ClusterOrBody fixed{world.add(post).index};
    SoftBody cube = fem_cube({0.25, -0.25, 0.2});
    build_clusters(cube, 1);
    add_joint(cube, JointKind::linear, 0, fixed, post.pose, Vec3{0});
    add_joint(cube, JointKind::angular, 0, fixed, post.pose, z_axis);
    const BodyId id = world.add(cube);
    Real leftmost = infinity;
    for (int step = 0; step < 60; ++step) {
        world.step();
        const Vec3 centre = centre_of_mass(*world.soft(id));
        REQUIRE(std::hypot(centre.x, centre.y) == Approx(std::sqrt(0.125)).margin(0.003));
        REQUIRE(centre.z == Approx(0.2).margin(0.003));
        leftmost = std::min(leftmost, centre.x);
    }
    CHECK(leftmost < -0.2);
}

TEST_CASE("A solid carries a position-based cloth", "[fem]") {
    World world = world_with_floor();
    const BodyId solid = world.add(fem_cube({0, 0.255, 0}));
    SoftBody sheet = make_cloth({{0.8, 0.8}, {9, 9}}, {{0, 0.55, 0}}, 0.5);
    sheet.damping = 2;
    const BodyId cloth = world.add(sheet);
    run_for(world, 2);
    CHECK(world.soft(cloth)->nodes[40].position.y == Approx(0.505 + 0.005 + 0.008).margin(0.01));
    CHECK(distance(centre_of_mass(*world.soft(solid)), Vec3{0, 0.255, 0}) < 0.005);
    CHECK(fastest_node_speed(*world.soft(cloth)) < 0.3);
}

TEST_CASE("Solids of the two models keep their momentum as they collide", "[fem]") {
    const SoftCollision mode = GENERATE(SoftCollision::nodes, SoftCollision::clusters);
    World world = weightless_world();
    std::vector<BodyId> ids;
    for (const SoftModel model : {SoftModel::finite_element, SoftModel::position_based}) {
        const Real side = model == SoftModel::finite_element ? -1 : 1;
        SoftBody cube = fem_cube(side * Vec3{0.3, 0.05, 0.02}, 2 + side);
        cube.model = model;
        cube.collision.mode = mode;
        build_clusters(cube);
        set_velocity(cube, {-side, 0, 0});
        ids.push_back(world.add(cube));
    }
    const Totals before = totals_of(world);
    run_for(world, 0.5);
    CHECK(distance(totals_of(world).momentum, before.momentum) < 1e-9);
    CHECK(totals_of(world).kinetic_energy < before.kinetic_energy);
    CHECK(centre_of_mass(*world.soft(ids[1])).x > centre_of_mass(*world.soft(ids[0])).x + 0.45);
}

TEST_CASE("A position-based hammock carries a solid", "[fem]") {
    World world;
    SoftBody sheet = make_cloth({{1.5, 1.5}, {11, 11}});
    for (const std::size_t corner : {0U, 10U, 110U, 120U})
        pin(sheet, corner);
    sheet.damping = 2;
    world.add(sheet);
    SoftBody cube = fem_cube({0, 0.35, 0});
    cube.damping = 2;
    const BodyId solid = world.add(cube);
    run_for(world, 3);
    CHECK(world.bounds(solid).min.y > -0.25);
    CHECK(fastest_node_speed(*world.soft(solid)) < 0.2);
}

}  // namespace narrowscope::physics_test
