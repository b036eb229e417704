#include "engine/shapes/mesh.hpp"
#include "engine/soft/cloth.hpp"
#include "engine/soft/generators.hpp"
#include "engine/world/body_gap.hpp"
#include "engine/world/diagnosis.hpp"
#include "tests/engine/world/physics_support.hpp"
#include "tests/support/random_shapes.hpp"

namespace narrowscope {
namespace {

using physics_test::make_body;

std::string failing_gates(const PairDiagnosis& diagnosis) {
    std::string names;
    for (const Gate gate : all_gates)
        if (!diagnosis.passes(gate)) names += (names.empty() ? "" : " ") + std::string(name_of(gate));
    return names;
}

BodyInfo random_body_info(testing::Random& random, std::uint64_t tag) {
    BodyInfo info{.tag = tag};
    info.filter.channel = static_cast<Channel>(random.below(3));
    for (Channel channel = 0; channel < 3; ++channel)
        if (random.chance(0.2)) info.filter.set_response(channel, static_cast<Response>(random.below(2)));
    if (random.chance(0.1)) info.filter.group = 2;
    if (random.chance(0.2)) info.filter.group_mask = 1;
    if (random.chance(0.5)) info.filter.flags |= filter_flag::kinematic_pairs;
    return info;
}

/// A heap of every kind of body, filter and motion, on a floor.
World random_heap(testing::Random& random) {
    WorldSettings settings;
    settings.dynamics = random.chance(0.9);
    settings.soft_substeps = 4;
    if (random.chance(0.2)) settings.narrowphase.table.assign(ShapeType::sphere, ShapeType::box, Algorithm::none);
    World world(settings);
    const Shape floor_mesh = make_mesh({{-9, 0, -9}, {9, 0, -9}, {9, 0, 9}, {-9, 0, 9}}, {{0, 2, 1}, {0, 3, 2}});
    world.add(make_body(random.chance(0.5) ? floor_mesh : Plane{}, Vec3{0}, Motion::fixed), {.tag = 1});
    for (std::uint64_t tag = 2; tag < 8; ++tag) {
        const Shape shape =
            testing::random_convex(random, testing::random_convex_type(random), random.vector(0.2, 0.5));
        const Motion motion = random.chance(0.6) ? Motion::dynamic : static_cast<Motion>(random.below(2));
        RigidBody body = make_body(shape, random.vector(-0.7, 0.7) + 0.9 * y_axis, motion);
        body.linear_damping = body.angular_damping = 4;
        if (motion == Motion::kinematic && random.chance(0.5)) body.velocity = random.vector(-0.3, 0.3);
        world.add(body, random_body_info(random, tag));
    }
    if (random.chance(0.3)) world.add(make_cloth({.resolution = {4, 4}}, {{0, 1.2, 0}}), random_body_info(random, 8));
    if (random.chance(0.3)) world.set_excluded(world.bodies()[1], world.bodies()[2]);
    return world;
}

/// Watches a step with no help from the diagnosis, and compares each pair.
void check_against_step(const World& start, std::array<int, all_gates.size() + 1>& seen) {
    World solved = start;
    while (solved.next_phase() != Phase::integrate)
        solved.advance_phase();
    const auto is_asleep = [&](BodyId id) { return solved.rigid(id) && solved.rigid(id)->asleep; };
    const auto can_move = [&](BodyId id) { return solved.soft(id) || solved.rigid(id)->is_moving(); };
    for (const BodyId a : start.bodies()) {
        for (const BodyId b : start.bodies()) {
            if (a >= b) continue;
            const PairDiagnosis diagnosis = diagnose(start, a, b, false);
            const Pair* pair = solved.find_pair(a, b);
            const bool dormant = (is_asleep(a) || is_asleep(b)) && !can_move(a) && !can_move(b);
            INFO("bodies " << a.index << " and " << b.index << " fail: " << failing_gates(diagnosis));
            REQUIRE(diagnosis.colliding() == (pair && pair->touching && pair->response == Response::block && !dormant));
            REQUIRE((diagnosis.fate != PairFate::unpaired) == (pair != nullptr));
            REQUIRE(diagnosis.contacts.size() == (pair ? solved.contact_count(*pair) : 0));
            const bool admitted = diagnosis.passes(Gate::motion) && diagnosis.passes(Gate::filter);
            if (!admitted) REQUIRE(pair == nullptr);
            if (admitted && diagnosis.passes(Gate::bounds)) REQUIRE(pair != nullptr);
            // The forced test and the step's handler share no state, and agree away from the threshold.
            if (diagnosis.step_measured() && diagnosis.gap.distance > 1.2 * diagnosis.threshold)
                REQUIRE(diagnosis.contacts.empty());
            if (diagnosis.step_measured() && start.rigid(b) && diagnosis.gap.distance < 0.8 * diagnosis.threshold)
                REQUIRE(!diagnosis.contacts.empty());
            for (std::size_t gate = 0; gate < all_gates.size(); ++gate)
                seen[gate] += diagnosis.passes(all_gates[gate]) ? 0 : 1;
            seen.back() += diagnosis.colliding() ? 1 : 0;
        }
    }
}

/// A ball of radius 0.1 flies along X from -1 at a static wall at 0.
PairDiagnosis diagnose_shot(const Shape& wall, Real travel, Real height = 0, bool ccd = false,
                            const Filter& filter = {}) {
    World world = physics_test::weightless_world();
    RigidBody ball = make_body(Sphere{0.1}, {-1, height, 0});
    ball.velocity.x = 60 * travel;
    ball.ccd = ccd;
    const BodyId a = world.add(ball, {.tag = 1});
    const BodyId b = world.add(make_body(wall, Vec3{0}, Motion::fixed), {.filter = filter, .tag = 2});
    return diagnose(world, a, b);
}

}  // namespace

TEST_CASE("a diagnosis never disagrees with the step, on random scenes") {
    std::array<int, all_gates.size() + 1> seen{};
    for (std::uint64_t seed = 0; seed < 24; ++seed) {
        testing::Random random(seed);
        World world = random_heap(random);
        for (const int steps : {0, 1 + random.below(30), 120}) {
            for (int step = 0; step < steps; ++step)
                world.step();
            CAPTURE(seed, world.frame());
            check_against_step(world, seen);
        }
    }
    for (const int count : seen)
        CHECK(count > 0);
}

TEST_CASE("each gate is judged on its own") {
    World world;
    BodyInfo ghost;
    ghost.filter.blocks = 0;
    const BodyId post = world.add(make_body(Sphere{1}, {0, 0, 0}, Motion::fixed));
    const BodyId inside = world.add(make_body(Sphere{1}, {1, 0, 0}, Motion::fixed));
    const BodyId far_ghost = world.add(make_body(Sphere{1}, {9, 0, 0}, Motion::fixed), ghost);
    const BodyId diagonal = world.add(make_body(Sphere{1}, {-1.8, 1.8, 0}));
    const BodyId near = world.add(make_body(Sphere{1}, {0, 0, 2.01}));
    CHECK(failing_gates(diagnose(world, post, inside)) == "motion");
    CHECK(failing_gates(diagnose(world, post, far_ghost)) == "motion filter bounds distance response");
    CHECK(failing_gates(diagnose(world, post, diagonal)) == "distance");
    CHECK(failing_gates(diagnose(world, post, near)).empty());
    CHECK(diagnose(world, post, far_ghost).gap.distance == Approx(7));
    CHECK(diagnose(world, post, far_ghost).fate == PairFate::unpaired);

    World yard = physics_test::world_with_floor();
    const BodyId crate = yard.add(make_body(Box{}, {0, 0.5, 0}));
    const BodyId ceiling = yard.add(make_body(Plane{}, {0, -1, 0}, Motion::fixed));
    physics_test::run_for(yard, 0.7);
    CHECK(failing_gates(diagnose(yard, yard.bodies()[0], crate)) == "sleep");
    CHECK(diagnose(yard, yard.bodies()[0], crate).fate == PairFate::skipped);
    CHECK(failing_gates(diagnose(yard, yard.bodies()[0], ceiling)) == "motion dispatch");
}

TEST_CASE("tunnelling is a whole crossing, not a near miss, an arrival or a pass by design") {
    const Shape wall = Box{{0.05, 1, 1}};
    const PairDiagnosis through = diagnose_shot(wall, 2);
    REQUIRE(through.tunnelling);
    CHECK(through.tunnelling->share == Approx(0.85 / 2).margin(0.002));
    CHECK(through.tunnelling->travel == Approx(2));
    CHECK(!through.colliding());
    CHECK(diagnose_shot(make_mesh({{0, -1, -1}, {0, 2, -1}, {0, -1, 2}}, {{0, 1, 2}}), 2).tunnelling);
    CHECK(diagnose_shot(wall, 2, 1.09).tunnelling);
    CHECK(!diagnose_shot(wall, 2, 1.101).tunnelling);
    CHECK(!diagnose_shot(wall, 0.8).tunnelling);
    CHECK(!diagnose_shot(wall, 0.95).tunnelling);
    CHECK(diagnose_shot(wall, 1.05).tunnelling.value().ends_inside);
    CHECK(!diagnose_shot(wall, 2, 0, false, {.blocks = 0}).tunnelling);
    CHECK(diagnose_shot(wall, 2, 0, false, {.blocks = 0, .touches = Filter::every_bit}).tunnelling);

    const PairDiagnosis stopped = diagnose_shot(wall, 2, 0, true);
    CHECK(stopped.stopped);
    CHECK(!stopped.tunnelling);
}

TEST_CASE("a box that tumbles over a floor never tunnels") {
    World world = physics_test::world_with_floor();
    RigidBody box = make_body(Box{}, {0, 1, 0});
    box.velocity = {8, -3, 0};
    box.angular_velocity = {9, 4, -30};
    const BodyId id = world.add(box);
    for (int step = 0; step < 120; ++step, world.step())
        REQUIRE(!diagnose(world, world.bodies()[0], id).tunnelling);
}

TEST_CASE("soft bodies are measured, and seen to tunnel") {
    World world = physics_test::weightless_world();
    SoftBody net = make_cloth({.resolution = {3, 3}});
    net.collision.faces = false;
    const BodyId cloth = world.add(net);
    const BodyId rope = world.add(make_soft_body(rope_mesh({.length = 1, .resolution = 4}), {{0, -3, 0}}, 1));
    RigidBody bead = make_body(Sphere{0.05}, {0.5, 0.25, 0.3});
    bead.velocity.y = -30;
    const BodyId ball = world.add(bead);
    CHECK(gap_between(world, rope, cloth).distance == Approx(3));
    CHECK(gap_between(world, ball, cloth).distance == Approx(std::sqrt(0.25 + 0.0625 + 0.09) - 0.05));
    CHECK(diagnose(world, cloth, ball).tunnelling);

    world.edit_soft(cloth, [](SoftBody& body) { body.collision.faces = true; });
    const PairDiagnosis caught = diagnose(world, ball, cloth);
    CHECK(caught.gap.distance == Approx(0.2));
    CHECK(caught.gap.normal.y == Approx(1));
    CHECK(caught.soft_pushes > 0);
    CHECK(!caught.tunnelling);
}

}  // namespace narrowscope
