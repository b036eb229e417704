#include "engine/narrowphase/pair_query.hpp"
#include "engine/shapes/hull.hpp"
#include "tests/engine/world/physics_support.hpp"
#include "tests/support/random.hpp"

namespace narrowscope::physics_test {
namespace {

Shape random_solid(testing::Random& random, int kind) {
    if (kind == 0) return Sphere{random.uniform(0.2, 0.4)};
    if (kind == 1) return Box{random.vector(0.15, 0.4)};
    if (kind == 2) return Capsule{random.uniform(0.15, 0.25), random.uniform(0.1, 0.3)};
    std::vector<Vec3> points(16);
    for (Vec3& point : points)
        point = 0.4 * random.direction();
    return make_hull(points);
}

}  // namespace

TEST_CASE("A tower of ten boxes stands for ten seconds without sleeping") {
    const Real untidiness = GENERATE(0.0, 0.05);
    const Real side = GENERATE(1.0, 0.4);
    testing::Random random(3);
    World world = world_with_floor(false);
    std::vector<std::pair<BodyId, Vec3>> starts;
    for (int level = 0; level < 10; ++level) {
        const Vec3 offset = untidiness * random.vector(-1, 1);
        RigidBody box = make_body(Box{Vec3{side / 2}}, side * Vec3{offset.x, level + 0.5, offset.z});
        box.pose.rotation = rotation_by(10 * offset.y * y_axis);
        starts.emplace_back(world.add(box), box.pose.position);
    }
    Real drift = 0;
    for (int step = 0; step < 600; ++step) {
        world.step();
        for (const auto& [id, start] : starts)
            drift = std::max(drift, distance(position_of(world, id), start));
    }
    CAPTURE(untidiness, side);
    CHECK(drift < 0.03);
}

TEST_CASE("A sliding box stops at Coulomb's distance, in any direction") {
    const Real heading = GENERATE(0.0, 0.4, pi / 4);
    const Vec3 along{std::cos(heading), 0, std::sin(heading)};
    World world = world_with_floor();
    RigidBody box = make_body(Box{}, {0, 0.5, 0});
    box.velocity = 5.0 * along;
    const BodyId id = world.add(box);
    run_for(world, 3);
    const Real coulomb = square(5) / (2 * 0.25 * g);
    CHECK(distance(position_of(world, id), box.pose.position + coulomb * along) < 0.015 * coulomb);
}

TEST_CASE("A box holds on a slope below its friction angle, and a ball rolls at five sevenths") {
    const Real slope = 0.2;
    WorldSettings settings;
    settings.sleeping = false;
    settings.gravity = g * Vec3{std::sin(slope), -std::cos(slope), 0};
    World world(settings);
    world.add(make_body(Plane{}, Vec3{0}, Motion::fixed));
    const BodyId box = world.add(make_body(Box{}, {0, 0.5, 0}));
    const BodyId ball = world.add(make_body(Sphere{}, {0, 0.5, 3}));
    run_for(world, 2);
    CHECK(std::abs(position_of(world, box).x) < 1e-4);
    CHECK(world.rigid(ball)->velocity.x == Approx(2 * g * std::sin(slope) * 5 / 7).epsilon(0.005));
}

TEST_CASE("Elastic collisions keep momentum and energy") {
    testing::Random random(4);
    for (int round = 0; round < 64; ++round) {
        World world = weightless_world();
        std::vector<BodyId> ids;
        for (const int side : {-1, 1}) {
            RigidBody body = make_body(random_solid(random, side < 0 ? round % 4 : round / 4 % 4),
                                       Vec3{side, 0, 0} + random.vector(-0.05, 0.05));
            body.pose.rotation = random.rotation();
            body.velocity.x = -side * random.magnitude(0.5, 3);
            body.mass = random.magnitude(0.3, 3);
            body.restitution = 1;
            body.friction = 0;
            ids.push_back(world.add(body));
        }
        const Totals before = totals_of(world);
        const Vec3 first_velocity = world.rigid(ids[0])->velocity;
        run_for(world, 2.5);
        const Totals after = totals_of(world);
        CAPTURE(round);
        CHECK(distance(world.rigid(ids[0])->velocity, first_velocity) > 0.01);
        CHECK(distance(after.momentum, before.momentum) < 1e-9);
        CHECK(distance(after.angular_momentum, before.angular_momentum) < 0.02);
        CHECK(after.kinetic_energy == Approx(before.kinetic_energy).epsilon(0.01));
    }
}

TEST_CASE("An elastic impact passes along a row of balls") {
    const Real gap = GENERATE(0.0, 0.005);
    World world = weightless_world();
    std::vector<BodyId> row;
    for (int index = 0; index < 5; ++index) {
        RigidBody ball = make_body(Sphere{}, {index == 0 ? -1 : index * (1 + gap), 0, 0});
        ball.velocity.x = index == 0 ? 2 : 0;
        ball.restitution = 1;
        row.push_back(world.add(ball));
    }
    run_for(world, 1);
    CHECK(world.rigid(row.back())->velocity.x == Approx(2));
    CHECK(totals_of(world).kinetic_energy == Approx(2));
}

TEST_CASE("A ball rebounds to its restitution squared times its height") {
    const Real restitution = GENERATE(0.5, 1.0);
    World world = world_with_floor();
    RigidBody ball = make_body(Sphere{}, {0, 3.5, 0});
    ball.restitution = restitution;
    const BodyId id = world.add(ball);
    // A perfect ball must neither gain nor lose, however often it bounces.
    run_for(world, restitution == 1 ? 20 : 1);
    Real peak = 0;
    for (int step = 0; step < 120; ++step) {
        world.step();
        peak = std::max(peak, position_of(world, id).y - 0.5);
    }
    CHECK(peak == Approx(3 * square(restitution)).margin(restitution == 1 ? 1e-6 : 0.1));
}

TEST_CASE("A kinematic body wakes and pushes what it meets, and is not slowed") {
    World world = world_with_floor();
    const BodyId box = world.add(make_body(Box{}, {0, 0.5, 0}));
    RigidBody pusher = make_body(Box{}, {-3, 0.5, 0}, Motion::kinematic);
    pusher.velocity.x = 1;
    const BodyId pusher_id = world.add(pusher);
    run_for(world, 1.5);
    REQUIRE(world.rigid(box)->asleep);
    run_for(world, 2.5);
    CHECK(position_of(world, pusher_id).x == Approx(1));
    CHECK(position_of(world, box).x == Approx(2).margin(0.01));
}

TEST_CASE("A stack sleeps, and wakes when it is hit or loses its support") {
    World world = world_with_floor();
    const BodyId table = world.add(make_body(Box{{1, 0.5, 1}}, {0, 0.5, 0}, GENERATE(Motion::fixed, Motion::dynamic)));
    const BodyId lower = world.add(make_body(Box{}, {0, 1.5, 0}));
    const BodyId upper = world.add(make_body(Box{}, {0, 2.5, 0}));
    run_for(world, 1);
    REQUIRE((world.rigid(lower)->asleep && world.rigid(upper)->asleep));

    SECTION("left alone") {
        const Pose pose = world.rigid(upper)->pose;
        run_for(world, 1);
        CHECK(world.rigid(upper)->pose == pose);
    }
    SECTION("hit") {
        world.add(make_body(Sphere{}, {0, 4, 0}));
        run_for(world, 0.4);
        CHECK_FALSE(world.rigid(lower)->asleep);
    }
    SECTION("support removed") {
        world.remove(table);
        run_for(world, 2);
        CHECK(position_of(world, upper).y == Approx(1.5).margin(0.01));
    }
    SECTION("support moved") {
        world.set_pose(table, {.position = {5, 0.5, 0}});
        run_for(world, 2);
        CHECK(position_of(world, upper).y == Approx(1.5).margin(0.01));
    }
}

TEST_CASE("A pile of mixed shapes settles with little overlap") {
    testing::Random random(6);
    World world = world_with_floor();
    for (int wall = 0; wall < 4; ++wall) {
        const Quat heading = rotation_by(wall * pi / 2 * y_axis);
        RigidBody plane = make_body(Plane{}, heading * Vec3{1.1, 0, 0}, Motion::fixed);
        plane.pose.rotation = heading * rotation_by(pi / 2 * z_axis);
        world.add(plane);
    }
    std::vector<BodyId> pile;
    for (int index = 0; index < 32; ++index) {
        const Vec3 place{index % 2 - 0.5, 0.6 + 0.26 * index, index / 2 % 2 - 0.5};
        RigidBody body = make_body(random_solid(random, random.below(4)), place);
        body.pose.rotation = random.rotation();
        // Nothing else would stop a ball from spinning on the spot.
        body.angular_damping = 0.5;
        pile.push_back(world.add(body));
    }
    run_for(world, 12);

    Real overlap = 0;
    for (const BodyId id : pile) {
        const RigidBody& a = *world.rigid(id);
        CHECK(a.asleep);
        for (const BodyId other : world.bodies()) {
            if (other == id) continue;
            const RigidBody& b = *world.rigid(other);
            overlap = std::max(overlap, -query_pair({a.shape, a.pose}, {b.shape, b.pose}).separation.distance);
        }
    }
    CHECK(overlap < 0.003);
}

}  // namespace narrowscope::physics_test
