// Round shapes, meshes and fast bodies in a running world.
#include "engine/shapes/compound.hpp"
#include "engine/shapes/heightfield.hpp"
#include "tests/engine/world/physics_support.hpp"

namespace narrowscope::physics_test {
namespace {

Shape flat_field() {
    return make_heightfield(std::vector<Real>(41 * 41, 0.0), 41, 0.5);
}

/// Each has its top at y = 0.
World world_on(int ground, ManifoldMode mode, bool fix_inner_edges = true) {
    WorldSettings settings;
    settings.sleeping = false;
    settings.narrowphase.manifold = mode;
    settings.narrowphase.fix_inner_edges = fix_inner_edges;
    World world(settings);
    const std::array<Shape, 3> grounds{Plane{}, Box{{10, 0.5, 10}}, flat_field()};
    world.add(make_body(grounds[ground], {0, ground == 1 ? -0.5 : 0, 0}, Motion::fixed));
    return world;
}

/// The most that the velocity of a frictionless shape differs from its first, while it crosses a flat heightfield.
Real worst_bump(const Shape& shape, const Quat& rotation, bool fix) {
    World world = world_on(2, ManifoldMode::full_patch, fix);
    RigidBody slider = make_body(shape, {-8, 0.4, -3.03});
    slider.pose.rotation = rotation;
    slider.friction = 0;
    slider.velocity = {5, 0, 1.7};
    const BodyId id = world.add(slider);
    Real worst = 0;
    for (int step = 0; step < 180; ++step) {
        world.step();
        worst = std::max(worst, distance(world.rigid(id)->velocity, slider.velocity));
    }
    return worst;
}

RigidBody bullet_at(const Vec3& position, const Vec3& velocity, bool ccd) {
    RigidBody bullet = make_body(Sphere{0.01}, position);
    bullet.velocity = velocity;
    bullet.ccd = ccd;
    return bullet;
}

}  // namespace

TEST_CASE("cylinders and cones rest steadily on their caps") {
    const int ground = GENERATE(0, 1, 2);
    const ManifoldMode mode = GENERATE(ManifoldMode::full_patch, ManifoldMode::one_point);
    for (const Shape& shape : {Shape{Cylinder{0.4, 0.5}}, Shape{Cone{0.4, 0.5}}}) {
        INFO("ground " << ground << ", mode " << static_cast<int>(mode) << ", " << name_of(type_of(shape)));
        World world = world_on(ground, mode);
        RigidBody body = make_body(shape, {0.1, 0.55, 0.2});
        body.pose.rotation = rotation_by({0.03, 0.4, 0.02});
        const BodyId id = world.add(body);
        run_for(world, 3);
        const Vec3 settled = position_of(world, id);
        run_for(world, 3);
        CHECK(settled.y == Approx(0.5).margin(0.005));
        CHECK(distance(position_of(world, id), settled) < 0.001);
        CHECK(world.rigid(id)->top_speed() < 0.005);
    }
}

TEST_CASE("a stack of drums with a cone on top stands") {
    World world = world_on(0, ManifoldMode::full_patch);
    for (int level = 0; level < 4; ++level)
        world.add(make_body(Cylinder{0.5, 0.3}, {0.02 * (level % 2), 0.3 + 0.61 * level, 0}));
    const BodyId top = world.add(make_body(Cone{0.4, 0.3}, {0, 2.75, 0}));
    run_for(world, 8);
    CHECK(distance(position_of(world, top), Vec3{0, 2.7, 0}) < 0.02);
}

TEST_CASE("a cylinder on its side rolls on at its speed") {
    const int ground = GENERATE(0, 1, 2);
    INFO("ground " << ground);
    World world = world_on(ground, ManifoldMode::full_patch);
    RigidBody roller = make_body(Cylinder{0.4, 0.5}, {-6, 0.4, 0.1});
    roller.pose.rotation = rotation_by({pi / 2, 0, 0});
    roller.velocity = {2, 0, 0};
    roller.angular_velocity = {0, 0, -5};
    const BodyId id = world.add(roller);
    run_for(world, 5);
    CHECK(distance(position_of(world, id), Vec3{4, 0.4, 0.1}) < 0.02);
}

TEST_CASE("a cone on its side rolls in a circle about its apex") {
    const int ground = GENERATE(0, 1, 2);
    INFO("ground " << ground);
    World world = world_on(ground, ManifoldMode::full_patch);
    const Cone cone{0.3, 0.5};
    const Vec3 apex_in_cone{0, cone.half_height, 0};
    RigidBody body = make_body(cone, Vec3{0});
    body.pose.rotation = rotation_by({0, 0, pi / 2 + std::atan(cone.radius / (2 * cone.half_height))});
    body.pose.position = -(body.pose.rotation * apex_in_cone);
    body.angular_velocity = {4, 0, 0};  // About the line that it lies on.
    body.velocity = cross(body.angular_velocity, body.centre_of_mass());
    const BodyId id = world.add(body);
    run_for(world, 2);
    CHECK(length(world.rigid(id)->pose.point(apex_in_cone)) < 0.03);
    CHECK(position_of(world, id).x < 0);
    CHECK(world.rigid(id)->kinetic_energy() == Approx(body.kinetic_energy()).epsilon(0.1));
}

TEST_CASE("frictionless shapes cross a flat surface at one speed, unless the inner-edge fix is off") {
    const Quat upright{1, 0, 0, 0};
    CHECK(worst_bump(Box{Vec3{0.4}}, upright, true) < 1e-3);
    CHECK(worst_bump(Box{Vec3{0.4}}, rotation_by({0, 0.5, 0}), true) < 1e-3);
    CHECK(worst_bump(Sphere{0.4}, upright, true) < 1e-3);
    CHECK(worst_bump(Cylinder{0.5, 0.4}, upright, true) < 1e-3);
    CHECK(worst_bump(Cylinder{0.4, 0.5}, rotation_by({pi / 2, 0, 0}), true) < 1e-3);
    CHECK(worst_bump(Box{Vec3{0.4}}, upright, false) > 0.1);
}

TEST_CASE("a table lands on its legs") {
    std::vector<Child> parts{{Box{{0.7, 0.05, 0.5}}, {{0, 0.4, 0}}}};
    for (int leg = 0; leg < 4; ++leg)
        parts.push_back({Cylinder{0.06, 0.35}, {{leg % 2 - 0.5, 0, leg < 2 ? -0.35 : 0.35}}});
    World world = world_on(GENERATE(0, 1, 2), ManifoldMode::full_patch);
    const BodyId id = world.add(make_body(make_compound(parts), {0, 0.6, 0}));
    run_for(world, 3);
    CHECK(distance(position_of(world, id), Vec3{0, 0.35, 0}) < 0.005);
}

TEST_CASE("a 2 cm sphere at 300 m/s stops at a 1 cm wall only with continuous detection") {
    for (const Shape& wall : {Shape{Box{{1, 0.005, 1}}}, flat_field()}) {
        for (const bool ccd : {true, false}) {
            World world = weightless_world();
            world.add(make_body(wall, Vec3{0}, Motion::fixed));
            const BodyId id = world.add(bullet_at({0.1, 7.3, 0.2}, {0, -300, 0}, ccd));
            run_for(world, 0.2);
            if (ccd) CHECK(position_of(world, id).y == Approx(bounds_of(wall).max.y + 0.01).margin(0.001));
            if (!ccd) CHECK(position_of(world, id).y < -50);
        }
    }
}

TEST_CASE("swept bodies bounce off each other, and hand their momentum to a moving target") {
    World world = weightless_world();
    RigidBody left = bullet_at({-3, 0, 0}, {300, 0, 0}, true);
    left.restitution = 1;
    const BodyId a = world.add(left);
    const BodyId b = world.add(bullet_at({4, 0, 0}, {-100, 0, 0}, true));
    RigidBody plate = make_body(Box{{0.005, 1, 1}}, {2, 5, 0});
    plate.velocity = {10, 0, 0};
    const BodyId target = world.add(plate);
    world.add(bullet_at({-1, 5, 0}, {300, 0, 0}, true));
    run_for(world, 0.2);
    CHECK(world.rigid(a)->velocity.x == Approx(-100).epsilon(0.01));
    CHECK(world.rigid(b)->velocity.x == Approx(300).epsilon(0.01));
    CHECK(world.rigid(target)->velocity.x == Approx(155).epsilon(0.01));
}

TEST_CASE("continuous detection does not hold back a body that slides over triangles") {
    World world = world_on(2, ManifoldMode::full_patch);
    RigidBody puck = make_body(Box{Vec3{0.1}}, {-9, 0.1, 0.2});
    puck.friction = 0;
    puck.velocity = {30, 0, 0};
    puck.ccd = true;
    const BodyId id = world.add(puck);
    run_for(world, 0.5);
    CHECK(position_of(world, id).x == Approx(6).margin(0.01));
}

}  // namespace narrowscope::physics_test
