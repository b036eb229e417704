/// What only large scenes use: the lane solver, threads, and rebuilt trees.
#include "engine/core/threads.hpp"
#include "engine/narrowphase/pair_trace.hpp"
#include "engine/rigid/lane_kernels.hpp"
#include "tests/engine/world/physics_support.hpp"
#include "tests/support/random.hpp"

using namespace narrowscope;
using namespace narrowscope::physics_test;

namespace {

/// One island of unit cubes that nearly touch, each a little askew.
World block_of_cubes(int across, int high) {
    World world = world_with_floor(false);
    testing::Random random(7);
    for (int index = 0; index < across * across * high; ++index) {
        const Vec3 cell{index % across, index / (across * across), index / across % across};
        RigidBody cube = make_body(Box{Vec3{0.5}}, 1.005 * cell + 0.5 * y_axis);
        cube.pose.rotation = rotation_by(random.vector(-0.005, 0.005));
        cube.velocity = random.vector(-0.5, 0.5);
        world.add(cube);
    }
    return world;
}

std::uint64_t hash_after(World world, int steps, const StepHooks& hooks = {}) {
    for (int step = 0; step < steps; ++step)
        world.step(hooks);
    return world.hash();
}

}  // namespace

TEST_CASE("A large island has one future, on any threads and instructions, traced or not") {
    const World world = block_of_cubes(25, 2);
    constexpr int steps = 3;
    std::uint64_t expected = 0;
    with_threads(1, [&] { expected = hash_after(world, steps); });
    with_threads(2, [&] { CHECK(hash_after(world, steps) == expected); });

    PairTrace trace;
    const PairKey key = world.broadphase().key_of(world.bodies()[1], world.bodies()[2]);
    CHECK(hash_after(world, steps, {.traced_pair = key, .trace = &trace}) == expected);
    CHECK(trace.leaves.size() == 1);
    const auto in_turn = [](const World& asked, const Pair& pair) { return default_near_callback(asked, pair); };
    CHECK(hash_after(world, steps, {.near_callback = in_turn}) == expected);

    for (const LaneKernel kernel : lane_kernels()) {
        chosen_lane_kernel() = kernel;
        CHECK(hash_after(world, steps) == expected);
    }
}

TEST_CASE("A pyramid of 210 boxes stands still at any mass, and the floor bears its weight") {
    const Real mass = GENERATE(1e-6, 1e6);
    constexpr int rows = 20;
    World world = world_with_floor(false);
    BodyId top;
    for (int row = 0; row < rows; ++row) {
        for (int place = 0; place < rows - row; ++place) {
            RigidBody box = make_body(Box{Vec3{0.5}}, {1.05 * (place + row / 2.0), row + 0.5, 0});
            box.mass = mass;
            top = world.add(box);
        }
    }
    const Vec3 start = position_of(world, top);
    run_for(world, 1.5);
    CHECK(distance(position_of(world, top), start) < 0.01);
    CHECK(length(world.rigid(top)->velocity) < 0.003);
    Real borne = 0;
    for (const Pair& pair : world.pairs())
        for (const Contact& contact : world.contacts(pair))
            borne += pair.a == world.bodies()[0] ? contact.normal_impulse : 0;
    CHECK(borne / world.settings().time_step == Approx(210 * mass * g).epsilon(0.005));
}

TEST_CASE("A tower stands in a large island that is never still") {
    World world = world_with_floor(false);
    RigidBody deck = make_body(Box{{60, 0.5, 60}}, 0.5 * y_axis);
    deck.mass = 200;
    world.add(deck);
    BodyId top;
    for (int level = 0; level < 10; ++level)
        top = world.add(make_body(Box{Vec3{0.5}}, {0, 1.5 + level, 0}));
    // They roll or slide outwards all the while.
    for (int index = 0; index < 140; ++index) {
        const Vec3 outwards = rotation_by(2 * pi * index / 140 * y_axis) * x_axis;
        RigidBody runner =
            make_body(index % 2 == 0 ? Shape{Sphere{0.2}} : Box{Vec3{0.2}}, 15.0 * outwards + 1.2 * y_axis);
        runner.friction = 0.1;
        runner.velocity = 4.0 * outwards;
        world.add(runner);
    }
    const Vec3 start = position_of(world, top);
    Real farthest = 0;
    for (int step = 0; step < 360; ++step) {
        world.step();
        farthest = std::max(farthest, distance(position_of(world, top), start));
    }
    CHECK(world.counts().islands == 1);
    CHECK(farthest < 0.01);
}

TEST_CASE("A tray under 144 boxes carries them all, and momentum is kept") {
    World world = weightless_world();
    RigidBody tray = make_body(Box{{8, 0.5, 8}}, Vec3{0});
    tray.mass = 144;
    tray.velocity = 2.0 * y_axis;
    world.add(tray);
    for (int index = 0; index < 144; ++index) {
        const int row = index / 12;
        world.add(make_body(Box{Vec3{0.5}}, {1.2 * (index % 12 - 5.5), 1, 1.2 * (row - 5.5)}));
    }
    run_for(world, 0.1);
    CHECK(distance(totals_of(world).momentum, 288.0 * y_axis) < 1e-3);
    for (const BodyId id : world.bodies())
        CHECK(distance(world.rigid(id)->velocity, y_axis) < 0.01);
}

TEST_CASE("In a large scene, friction and bounces are those of a small one") {
    const auto outcome = [](int copies) {
        World world = world_with_floor(false);
        std::array<BodyId, 2> watched;
        for (int copy = 0; copy < copies; ++copy) {
            for (int level = 0; level < 3; ++level) {
                RigidBody slab = make_body(Box{{1, 0.1, 1}}, {0, 0.1 + 0.2 * level, 3.0 * copy});
                slab.velocity = 2.0 * x_axis;
                watched[0] = world.add(slab);
            }
            RigidBody ball = make_body(Sphere{0.1}, {0, 0.7, 3.0 * copy});
            ball.mass = 0.01;
            ball.velocity = {2, -3, 0};
            ball.restitution = 0.5;
            watched[1] = world.add(ball);
        }
        run_for(world, 0.1);
        return std::pair(world.rigid(watched[0])->velocity, world.rigid(watched[1])->velocity);
    };
    const auto [slab_alone, ball_alone] = outcome(1);
    const auto [slab, ball] = outcome(180);
    CHECK(slab.x == Approx(2 - 0.25 * g * 0.1).margin(0.02));
    CHECK(ball.y > 0.5);
    CHECK(distance(slab, slab_alone) < 0.01);
    CHECK(distance(ball, ball_alone) < 0.01);
}

TEST_CASE("Rebuilt trees find the pairs that brute force does") {
    testing::Random random(3);
    Broadphase broadphase;
    std::vector<Vec3> centres;
    for (std::uint32_t index = 0; index < 1200; ++index) {
        broadphase.add({index, 1});
        // Some coincide, and some crowd at one end.
        centres.push_back(index % 50 == 0 ? Vec3{0}
                          : index < 200   ? std::exp2(index / 2.0 - 70) * x_axis + 20.0
                                          : random.vector(-8, 8));
    }
    bool rebuilt_again = false;
    for (int step = 0; step < 12; ++step) {
        for (std::uint32_t index = 0; index < centres.size(); index += step == 0 ? 1 : 2) {
            centres[index] += step == 0 ? Vec3{0} : random.vector(-0.06, 0.06);
            broadphase.update({index, 1}, Aabb{centres[index], centres[index]}.padded(0.5), Vec3{0}, {});
        }
        broadphase.settle();
        rebuilt_again = rebuilt_again || (step > 1 && broadphase.moving_tree().wear() == 0);
        PairChanges changes;
        broadphase.find_pairs([](BodyId, BodyId) { return Response::block; }, changes);
    }
    CHECK(rebuilt_again);
    std::vector<PairKey> expected;
    for (std::uint32_t a = 0; a < centres.size(); ++a)
        for (std::uint32_t b = a + 1; b < centres.size(); ++b)
            if (overlaps(broadphase.fat_bounds({a, 1}), broadphase.fat_bounds({b, 1})))
                expected.push_back(broadphase.key_of({a, 1}, {b, 1}));
    CHECK(std::ranges::equal(broadphase.cache().pairs(), expected, {}, &Pair::key));
}
