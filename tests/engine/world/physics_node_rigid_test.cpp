/// Position-based nodes against rigid bodies: contacts and anchors.
#include "engine/shapes/compound.hpp"
#include "engine/shapes/heightfield.hpp"
#include "engine/shapes/hull.hpp"
#include "engine/shapes/signed_distance.hpp"
#include "engine/soft/anchors.hpp"
#include "engine/soft/cloth.hpp"
#include "engine/soft/generators.hpp"
#include "engine/soft/position_solver.hpp"
#include "tests/engine/world/physics_support.hpp"

namespace narrowscope::physics_test {
namespace {

/// One of each type, all reaching y = 0.5 above the origin, except the plane.
std::vector<Shape> every_rigid_shape() {
    const SoftMesh cube = block_mesh({Vec3{0.5}, {2, 2, 2}});
    return {Sphere{},
            Box{},
            Capsule{0.3, 0.2},
            Cylinder{},
            Cone{},
            make_hull(cube.points),
            Triangle{{Vec3{-3, 0.5, -2}, Vec3{3, 0.5, -2}, Vec3{0, 0.5, 3}}},
            Plane{},
            make_mesh(cube.points, surface_of(cube)),
            make_heightfield({0.2, 0.2, 0.2, 0.2, 0.5, 0.2, 0.2, 0.2, 0.2}, 3, 1.5),
            make_compound({{Box{{0.5, 0.1, 0.5}}, {}}, {Sphere{0.25}, {.position = {0, 0.25, 0}}}})};
}

std::size_t contacts_found(SoftBody soft, const RigidBody& rigid) {
    const StepSettings weightless{.gravity = Vec3{0}};
    predict(soft, weightless);
    refit_node_tree(soft);
    std::vector<NodeRigidContact> contacts;
    find_node_contacts(soft, rigid, 0, weightless, contacts);
    return contacts.size();
}

/// From y = 1 down to the origin; node 0 is the lowest.
SoftBody upright_rope() {
    return make_soft_body(rope_mesh({1, 6}), {{0, 0.5, 0}, rotation_by(pi / 2 * z_axis)});
}

}  // namespace

TEST_CASE("Cloth comes to lie on every rigid shape with no node inside") {
    for (const Shape& shape : every_rigid_shape()) {
        CAPTURE(name_of(type_of(shape)));
        World world;
        world.add(make_body(shape, Vec3{0}, Motion::fixed));
        SoftBody cloth = make_cloth({{1.4, 1.4}, {9, 9}}, {.position = {0, 0.9, 0}});
        cloth.damping = 1;
        cloth.friction = 2;
        const BodyId id = world.add(cloth);
        Real nearest = infinity;
        for (int step = 0; step < 60; ++step) {
            world.step();
            for (const SoftNode& node : world.soft(id)->nodes)
                nearest = std::min(nearest, signed_distance(shape, node.position).distance);
        }
        CHECK(nearest > 0.5 * cloth.margin);
        CHECK(world.soft(id)->nodes[40].position.y == Approx(type_of(shape) == ShapeType::plane ? 0 : 0.5).margin(0.1));
    }
}

TEST_CASE("A free node looks as far as the body travels, a pinned one does not, and an attached one not at all") {
    SoftBody rope = make_soft_body(rope_mesh({1, 2}));
    RigidBody box = make_body(Box{{1, 0.5, 1}}, {0, -0.6, 0});
    CHECK(contacts_found(rope, box) == 0);
    box.velocity = {0, 12, 0};
    CHECK(contacts_found(rope, box) == 2);
    pin(rope, 0);
    CHECK(contacts_found(rope, box) == 1);

    box.pose.position.y = -0.505;
    CHECK(contacts_found(rope, box) == 2);
    box.motion = Motion::kinematic;  // Neither side can move.
    CHECK(contacts_found(rope, box) == 1);
    add_anchor(rope, 1, box, 0);
    CHECK(contacts_found(rope, box) == 0);
}

TEST_CASE("A node's contact holds the five coefficients of its derivation") {
    World world = weightless_world();
    SoftBody rope = upright_rope();
    rope.material = {.stretch = 0, .bending = 0};
    rope.nodes[0].velocity = {0, -0.01, 0};
    const BodyId id = world.add(rope);
    RigidBody box = make_body(Box{}, {0.3, -0.51, 0.1});
    box.motion = GENERATE(Motion::dynamic, Motion::fixed);
    box.mass = 2;
    world.add(box);
    world.step();

    const Real h = 1.0 / 1200;
    const NodeRigidContact& contact = world.soft(id)->rigid_contacts.at(0);
    CHECK(distance(contact.lever_arm, Vec3{-0.3, 0.51, -0.1}) < 1e-3);
    CHECK(contact.displacement_per_impulse == Approx(h * 10));
    CHECK(contact.sliding_kept == 0);
    CHECK(contact.hardness == Approx((box.is_dynamic() ? 1 : 0.1) / 20));
    for (const Vec3& impulse : {x_axis, y_axis, z_axis}) {
        Vec3 velocity = 10.0 * impulse;
        // A unit cube's moment of inertia is a sixth of its mass.
        if (box.is_dynamic())
            velocity += impulse / 2.0 + cross(3.0 * cross(contact.lever_arm, impulse), contact.lever_arm);
        CHECK(distance(contact.impulse_per_displacement * (h * velocity), impulse) < 1e-6);
    }
}

TEST_CASE("Friction drags a board along with the cloth that slides on it") {
    World world = weightless_world();
    SoftBody cloth = make_cloth({{0.5, 0.5}, {4, 4}}, {.position = {0, 0.02, 0}});
    set_velocity(cloth, {3, -1, 0});
    const BodyId id = world.add(cloth);
    RigidBody board = make_body(Box{{20, 0.05, 20}}, {0, -0.05, 0});
    board.mass = 3;
    const BodyId board_id = world.add(board);
    run_for(world, 0.2);
    // Stopping the approach takes at least 3/4 N s, and sliding throughout passes on a quarter of that impulse.
    const Vec3 impulse = 3.0 * world.rigid(board_id)->velocity;
    CHECK(impulse.y <= -0.75);
    CHECK(impulse.x == Approx(-0.25 * impulse.y).epsilon(0.02));
    CHECK(momentum_of(*world.soft(id)).x == Approx(3 - 3 * world.rigid(board_id)->velocity.x));
}

TEST_CASE("A solid that hits a rigid body keeps the momentum of the two") {
    World world = weightless_world();
    SoftBody ball = make_soft_body(ball_mesh({0.5, 5}), {.position = {-1.5, 0.2, 0.1}});
    ball.material.stretch = 0.01;
    set_velocity(ball, {4, 0, 0});
    world.add(ball);
    const BodyId box = world.add(make_body(Box{}, Vec3{0}));
    const Totals before = totals_of(world);
    run_for(world, 0.6);
    CHECK(world.rigid(box)->velocity.x > 1.5);
    CHECK(distance(totals_of(world).momentum, before.momentum) < 1e-9);
    CHECK(totals_of(world).kinetic_energy < before.kinetic_energy);
}

TEST_CASE("An anchored weight hangs from a rope, and falls when let go") {
    World world;
    RigidBody weight = make_body(Box{Vec3{0.2}}, {0, -0.2, 0});
    weight.mass = GENERATE(0.1, 5.0);
    weight.linear_damping = 4;
    const BodyId box = world.add(weight);
    SoftBody rope = upright_rope();
    rope.damping = 4;
    pin(rope, 5);
    add_anchor(rope, 0, weight, box.index);
    const BodyId id = world.add(rope);
    run_for(world, 3);
    CHECK(position_of(world, box).y == Approx(-0.2).margin(0.005));
    CHECK(distance(world.soft(id)->nodes[0].position, world.rigid(box)->pose.point({0, 0.2, 0})) < 1e-3);

    // It has been still for long enough to sleep, but must not stay in the air.
    world.edit_soft(id, [](SoftBody& body) { unpin(body, 5); });
    run_for(world, 1);
    CHECK(position_of(world, box).y < -1.5);
}

TEST_CASE("An anchor carries the weight of its rope, and follows a kinematic body") {
    World world;
    RigidBody hook = make_body(Sphere{0.1}, {0, 1.1, 0}, Motion::kinematic);
    hook.velocity = {0, 0.5, 0};
    const BodyId hook_id = world.add(hook);
    SoftBody rope = upright_rope();
    add_anchor(rope, 5, hook, hook_id.index);
    const BodyId id = world.add(rope);
    run_for(world, 2);
    CHECK(distance(world.soft(id)->nodes[5].position, Vec3{0, 2, 0}) < 1e-6);
    CHECK(world.soft(id)->anchors[0].impulse.y == Approx(g / 60).epsilon(0.01));
}

TEST_CASE("A copy of a world with soft bodies goes on bit for bit") {
    World world = world_with_floor();
    const RigidBody crate = make_body(Box{Vec3{0.3}}, {0, 0.6, 0});
    const BodyId box = world.add(crate);
    SoftBody cloth = make_cloth({{1.5, 1.5}, {8, 8}}, {.position = {0, 1, 0}});
    add_anchor(cloth, 27, crate, box.index);
    world.add(cloth);
    SoftBody shell = make_soft_body(ball_mesh({0.3, 4, true}), {.position = {0.1, 1.5, 0}});
    shell.material.pressure = 50;
    shell.material.pose_matching = 1e-4;
    const BodyId ball = world.add(shell);
    run_for(world, 0.4);

    World copy = world;
    const std::uint64_t at_copy = world.hash();
    run_for(world, 0.5);
    CHECK(copy.hash() == at_copy);
    run_for(copy, 0.5);
    CHECK(copy.hash() == world.hash());
    CHECK(std::ranges::equal(copy.soft(ball)->nodes, world.soft(ball)->nodes, {}, &SoftNode::position,
                             &SoftNode::position));
}

}  // namespace narrowscope::physics_test
