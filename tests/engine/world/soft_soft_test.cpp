#include "engine/soft/cloth.hpp"
#include "engine/soft/generators.hpp"
#include "tests/engine/world/physics_support.hpp"
#include "tests/engine/world/triangle_crossings.hpp"

namespace narrowscope::physics_test {
namespace {

SoftBody square_of_cloth(Real side, int resolution, const Vec3& position, const Vec3& turn = Vec3{0}) {
    return make_cloth({{side, side}, {resolution, resolution}}, {position, rotation_by(turn)});
}

SoftBody soft_cube(SoftModel model, const Vec3& position, const Vec3& turn = Vec3{0}) {
    SoftBody cube = make_soft_body(block_mesh({Vec3{0.25}, {3, 3, 3}}), {position, rotation_by(turn)});
    cube.model = model;
    return cube;
}

int crossings_between(const SoftBody& a, const SoftBody& b) {
    return count_crossings({&a, &b}) - count_crossings({&a}) - count_crossings({&b});
}

/// Hangs nearly upright, so that it crumples as it lands.
SoftBody falling_strip() {
    SoftBody strip = make_cloth({{2, 0.5}, {25, 7}}, {{0, 1.3, 0}, rotation_by({0.1, 0.1, 1.52})});
    strip.material.bending = 0.001;
    strip.friction = 1;
    return strip;
}

}  // namespace

TEST_CASE("The independent crossing test tells crossed sheets from stacked ones") {
    const SoftBody flat = square_of_cloth(1, 2, Vec3{0});
    const SoftBody above = square_of_cloth(1, 2, {0, 1e-6, 0});
    const SoftBody upright = square_of_cloth(0.1, 2, {0.3, 0.01, 0.1}, {0, 0, pi / 2});
    CHECK(count_crossings({&flat, &above}) == 0);
    CHECK(count_crossings({&flat, &upright}) == 2);
}

TEST_CASE("Two cloths that meet share their momentum and never cross") {
    const Real speed = GENERATE(2.0, 30.0);
    World world = weightless_world();
    const BodyId still = world.add(square_of_cloth(1, 9, Vec3{0}));
    SoftBody thrown = square_of_cloth(0.8, 8, {0.05, 0.4, 0}, {0.2, 0.5, 0});
    set_velocity(thrown, {0, -speed, 0});
    const BodyId moving = world.add(thrown);
    const Totals before = totals_of(world);
    CAPTURE(speed);
    for (int step = 0; step < 20; ++step) {
        world.step();
        if (step % 2 == 1) REQUIRE(crossings_between(*world.soft(still), *world.soft(moving)) == 0);
    }
    CHECK(distance(totals_of(world).momentum, before.momentum) < 1e-9);
    CHECK(totals_of(world).kinetic_energy < before.kinetic_energy);
    CHECK(momentum_of(*world.soft(still)).y < -0.35 * speed);
}

TEST_CASE("Two solids of either model collide and keep their momentum") {
    const SoftModel model_a = GENERATE(SoftModel::position_based, SoftModel::finite_element);
    const SoftModel model_b = GENERATE(SoftModel::position_based, SoftModel::finite_element);
    World world = weightless_world();
    SoftBody thrown = soft_cube(model_a, {-0.8, 0.06, 0.03}, {0.5, 0, 0});
    set_velocity(thrown, {3, 0, 0});
    const BodyId a = world.add(thrown);
    const BodyId b = world.add(soft_cube(model_b, Vec3{0}));
    CAPTURE(model_a, model_b);
    for (int step = 0; step < 20; ++step) {
        world.step();
        REQUIRE(crossings_between(*world.soft(a), *world.soft(b)) == 0);
    }
    CHECK(distance(totals_of(world).momentum, Vec3{3, 0, 0}) < 1e-9);
    CHECK(totals_of(world).kinetic_energy < 4.5);
    CHECK(momentum_of(*world.soft(b)).x > 1.3);
}

TEST_CASE("Cloth on a slope of cloth follows Coulomb's law, and presses on it with its weight") {
    const Real slope = 0.4;
    const Real friction = GENERATE(0.0, 0.2, 0.6);
    World world;
    SoftBody ramp = square_of_cloth(2, 7, Vec3{0}, {0, 0, slope});
    pin_inside(ramp, {Vec3{-2}, Vec3{2}});
    ramp.friction = 1;
    const Quat tilt = rotation_by({0, 0, slope});
    SoftBody patch = square_of_cloth(0.5, 4, tilt * Vec3{0.4, 0.025, 0.03}, {0, 0, slope});
    patch.friction = friction;
    world.add(ramp);
    const BodyId id = world.add(patch);
    run_for(world, 0.5);

    CAPTURE(friction);
    const Real speed = 0.5 * g * std::max<Real>(0, std::sin(slope) - friction * std::cos(slope));
    CHECK(-dot(momentum_of(*world.soft(id)), tilt * x_axis) == Approx(speed).margin(0.03));
    Real pressing = 0;
    for (const Contact& contact : world.contacts(world.pairs()[0])) {
        CHECK(dot(contact.normal, tilt * y_axis) < 0);  // Towards A, the ramp.
        CHECK(distance(contact.point_a, contact.point_b + contact.distance * contact.normal) < 1e-12);
        pressing += contact.normal_impulse;
    }
    CHECK(pressing == Approx(g * std::cos(slope) / 60).epsilon(0.05));
}

TEST_CASE("Cloth that folds onto itself has no crossing triangles") {
    const bool culling = GENERATE(false, true);
    World world = world_with_floor();
    SoftBody strip = falling_strip();
    strip.collision.self = true;
    strip.collision.cone_culling = culling;
    const BodyId id = world.add(strip);
    CAPTURE(culling);
    for (int step = 0; step < 210; ++step) {
        world.step();
        CAPTURE(step);
        REQUIRE(world.bounds(id).min.y > 0);
        if (step % 15 == 14) REQUIRE(count_crossings({world.soft(id)}) == 0);
    }
    CHECK(world.self_contacts(id).size() > 20);
    CHECK(world.bounds(id).max.y < 0.5);
    CHECK(totals_of(world).kinetic_energy < 0.01);
}

TEST_CASE("The same cloth without self collision does cross itself") {
    World world = world_with_floor();
    const BodyId id = world.add(falling_strip());
    int crossings = 0;
    for (int step = 0; step < 12 && crossings == 0; ++step) {
        run_for(world, 1.0 / 6);
        crossings = count_crossings({world.soft(id)});
    }
    CHECK(crossings > 0);
    CHECK(world.self_contacts(id).empty());
}

TEST_CASE("Self collision leaves a body at rest alone, even if its margin is wider than its cells") {
    World world = weightless_world();
    SoftBody body = GENERATE(square_of_cloth(1, 9, Vec3{0}), soft_cube(SoftModel::position_based, Vec3{0}));
    body.margin = 0.2;
    body.collision.self = true;
    const BodyId id = world.add(body);
    run_for(world, 0.1);
    CHECK(world.self_contacts(id).empty());
    CHECK(totals_of(world).kinetic_energy < 1e-20);
}

TEST_CASE("A rope lands across another, although neither has a face") {
    World world;
    SoftBody line = make_soft_body(rope_mesh({2, 6}));
    pin_inside(line, {Vec3{-2}, Vec3{2}});
    world.add(line);
    const BodyId rope = world.add(make_soft_body(rope_mesh({1, 10}), {{0, 0.2, 0}, rotation_by({0, pi / 2, 0})}));
    run_for(world, 1);
    CHECK(world.bounds(rope).max.y > 0);
    CHECK(world.bounds(rope).min.y > -0.6);
    CHECK(world.pairs()[0].touching);
}

TEST_CASE("A solid rests on another that it meets only edge to edge") {
    World world = world_with_floor();
    const SoftMesh cube = block_mesh({Vec3{0.3}, {2, 2, 2}});
    const BodyId lower = world.add(make_soft_body(cube, {{0, 0.31, 0}}));
    const BodyId upper = world.add(make_soft_body(cube, {{0.02, 1.2, 0.01}, rotation_by({0, pi / 4, 0})}));
    run_for(world, 2);
    CHECK(world.bounds(upper).min.y == Approx(0.618).margin(0.005));
    CHECK(totals_of(world).kinetic_energy < 1e-3);
    CHECK(world.soft(upper)->face_node_contacts.empty());
    const std::vector<Contact> contacts = world.contacts(*world.find_pair(lower, upper));
    CHECK(contacts.size() >= 8);
    for (const Contact& contact : contacts)
        CHECK(distance(contact.point_b - contact.point_a, 0.012 * y_axis) < 0.003);
}

}  // namespace narrowscope::physics_test
