#include "engine/shapes/compound.hpp"
#include "engine/shapes/heightfield.hpp"
#include "engine/shapes/hull.hpp"
#include "engine/soft/cloth.hpp"
#include "tests/engine/world/physics_support.hpp"

namespace narrowscope::physics_test {
namespace {

/// Its cells are half a metre wide, and its border is pinned.
SoftBody coarse_net(bool faces) {
    SoftBody net = make_cloth({{2, 2}, {5, 5}});
    for (std::size_t node = 0; node < net.nodes.size(); ++node)
        if (largest_component(abs(net.nodes[node].position)) > 0.99) pin(net, node);
    net.collision.faces = faces;
    net.damping = 2;
    return net;
}

Shape small_shape(ShapeType type) {
    const std::vector<Vec3> corners{{0.05, 0, 0}, {-0.03, 0, 0.04}, {-0.03, 0, -0.04}, {0, -0.06, 0}};
    switch (type) {
    case ShapeType::sphere: return Sphere{0.04};
    case ShapeType::box: return Box{Vec3{0.04}};
    case ShapeType::capsule: return Capsule{0.02, 0.04};
    case ShapeType::cylinder: return Cylinder{0.04, 0.03};
    case ShapeType::cone: return Cone{0.04, 0.04};
    case ShapeType::hull: return make_hull(corners);
    default: return make_compound({{Sphere{0.03}, {{0.04, 0, 0}}}, {Box{Vec3{0.03}}, {{-0.04, 0, 0}}}});
    }
}

/// Each has its tip at a height of 0.5 on the Y axis.
Shape spike(ShapeType type) {
    if (type == ShapeType::cone) return Cone{0.08, 0.5};
    if (type == ShapeType::heightfield) return make_heightfield({0, 0, 0, 0, 0.5, 0, 0, 0, 0}, 3, 0.05);
    return make_mesh({{0, 0.5, 0}, {0.05, 0, 0}, {-0.03, 0, 0.04}, {-0.03, 0, -0.04}},
                     {{0, 1, 2}, {0, 2, 3}, {0, 3, 1}});
}

}  // namespace

TEST_CASE("A small body of any shape slips between the nodes only if faces do not collide") {
    using enum ShapeType;
    const ShapeType type = GENERATE(sphere, box, capsule, cylinder, cone, hull, compound);
    const bool faces = GENERATE(true, false);
    World world;
    world.add(coarse_net(faces));
    RigidBody body = make_body(small_shape(type), {0.22, 0.4, 0.19});
    body.mass = 0.2;
    const BodyId id = world.add(body);
    run_for(world, 1);
    CAPTURE(name_of(type), faces, position_of(world, id).y);
    CHECK((position_of(world, id).y > -0.2) == faces);
}

TEST_CASE("A fast small sphere is caught by a face, which takes the momentum that it loses") {
    const Real speed = GENERATE(3.0, 40.0);
    World world = weightless_world();
    const BodyId cloth = world.add(make_cloth({{2, 2}, {5, 5}}));
    RigidBody shot = make_body(Sphere{0.03}, {0.22, 0.5, 0.17});
    shot.mass = 0.05;
    shot.velocity = {0, -speed, 0};
    const BodyId id = world.add(shot);
    const Totals before = totals_of(world);
    run_for(world, 0.25);
    CAPTURE(speed);
    CHECK(world.rigid(id)->velocity.y > -0.4 * speed);
    CHECK(momentum_of(*world.soft(cloth)).y < -0.6 * shot.mass * speed);
    CHECK(distance(totals_of(world).momentum, before.momentum) < 1e-9);
    CHECK(totals_of(world).kinetic_energy < before.kinetic_energy);
}

TEST_CASE("Cloth hangs from a sharp tip that meets it between nodes") {
    const ShapeType type = GENERATE(ShapeType::cone, ShapeType::mesh, ShapeType::heightfield);
    World world;
    RigidBody tip = make_body(spike(type), Vec3{0}, Motion::fixed);
    tip.friction = 1;
    world.add(tip);
    SoftBody cloth = make_cloth({{1, 1}, {6, 6}}, {.position = {0.02, 0.7, 0.01}});
    cloth.friction = 1;
    cloth.damping = 2;
    const BodyId id = world.add(cloth);
    run_for(world, 1.5);
    CAPTURE(name_of(type));
    CHECK(world.bounds(id).max.y > 0.5);
    CHECK(world.bounds(id).min.y < 0.3);
    const std::vector<FaceRigidContact>& contacts = world.soft(id)->face_rigid_contacts;
    CHECK(std::ranges::any_of(contacts, [](const FaceRigidContact& contact) {
        return distance(contact.point, Vec3{0, 0.5, 0}) < 1e-3 && contact.distance > 0 && contact.impulse.y > 0;
    }));
}

TEST_CASE("A face's contact gives the exact gap, and is listed apart from the nodes'") {
    World world = weightless_world();
    const BodyId cloth = world.add(make_cloth({{2, 2}, {3, 3}}));
    world.add(make_body(Sphere{0.1}, {0.6, 0.125, 0.2}));
    world.detect();
    CHECK(world.soft(cloth)->rigid_contacts.empty());
    CHECK(world.soft(cloth)->face_node_contacts.empty());
    REQUIRE(world.soft(cloth)->face_rigid_contacts.size() == 1);
    const std::vector<Contact> contacts = world.contacts(world.pairs()[0]);
    REQUIRE(contacts.size() == 1);
    CHECK(contacts[0].distance == Approx(0.025));
    CHECK(distance(contacts[0].normal, -y_axis) < 1e-6);
    CHECK(distance(contacts[0].point_a, Vec3{0.6, 0, 0.2}) < 1e-6);
}

TEST_CASE("A moving face wakes a small body that no node touches") {
    World world = world_with_floor();
    const BodyId pebble = world.add(make_body(Sphere{0.1}, {0.5, 0.1, 0.3}));
    run_for(world, 1);
    REQUIRE(world.rigid(pebble)->asleep);
    world.add(make_cloth({{2, 2}, {3, 3}}, {.position = {0, 0.6, 0}}));
    run_for(world, 0.1);
    REQUIRE(world.rigid(pebble)->asleep);
    run_for(world, 0.25);
    CHECK_FALSE(world.rigid(pebble)->asleep);
}

}  // namespace narrowscope::physics_test
