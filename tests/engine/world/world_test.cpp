#include "engine/narrowphase/pair_query.hpp"
#include "engine/narrowphase/pair_trace.hpp"
#include "engine/soft/cloth.hpp"
#include "engine/world/world.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/random.hpp"

using namespace narrowscope;

namespace {

RigidBody body_at(const Shape& shape, const Vec3& position, Motion motion = Motion::dynamic) {
    RigidBody body;
    set_shape(body, shape);
    body.pose.position = position;
    body.motion = motion;
    return body;
}

World floored_world(const WorldSettings& settings = {}) {
    World world(settings);
    world.add(body_at(Plane{}, Vec3{0}, Motion::fixed), {.tag = 1});
    return world;
}

World jumbled_world(std::uint64_t seed, const WorldSettings& settings = {}) {
    testing::Random random(seed);
    World world = floored_world(settings);
    const std::array<Shape, 4> shapes{Sphere{0.3}, Box{Vec3{0.3}}, Capsule{0.2, 0.3}, Cylinder{0.3, 0.2}};
    for (std::size_t index = 0; index < 16; ++index) {
        RigidBody body = body_at(shapes[index % shapes.size()], random.vector(-1, 1) + Vec3{0, 1.2, 0});
        body.pose.rotation = random.rotation();
        world.add(body);
    }
    world.add(make_cloth({.resolution = {8, 8}}, {.position = {0, 2.4, 0}}));
    return world;
}

/// Steps, and returns the events of one kind.
std::vector<WorldEvent> events_during(World& world, int steps, EventKind kind) {
    std::vector<WorldEvent> found;
    for (int step = 0; step < steps; ++step) {
        world.step();
        std::ranges::copy_if(world.events(), std::back_inserter(found),
                             [&](const WorldEvent& event) { return event.kind == kind; });
    }
    return found;
}

WorldSettings collision_only() {
    WorldSettings settings;
    settings.dynamics = false;
    return settings;
}

}  // namespace

TEST_CASE("Stepping by phase or by pair, or with a trace, equals a plain step") {
    World whole = jumbled_world(1);
    World by_phase = whole;
    World by_pair = whole;
    World traced = whole;
    for (int frame = 0; frame < 90; ++frame) {
        const std::uint64_t before = whole.hash();
        whole.step();
        for (const Phase phase : all_phases) {
            REQUIRE(by_phase.next_phase() == phase);
            by_phase.advance_phase();
        }
        while (by_pair.frame() == frame)
            by_pair.next_phase() == Phase::narrowphase ? by_pair.advance_pair() : by_pair.advance_phase();
        PairTrace trace;
        const Pair watched = whole.pairs()[static_cast<std::size_t>(frame) % whole.pairs().size()];
        traced.step({.traced_pair = watched.key, .trace = &trace});

        REQUIRE(whole.hash() != before);
        REQUIRE(by_phase.hash() == whole.hash());
        REQUIRE(by_pair.hash() == whole.hash());
        REQUIRE(traced.hash() == whole.hash());
    }
}

TEST_CASE("A copy taken inside the narrowphase has the same future, and its own") {
    World world = jumbled_world(2);
    events_during(world, 30, EventKind::wake);
    while (world.next_phase() != Phase::narrowphase)
        world.advance_phase();
    world.advance_pair();
    World copy = world;
    const std::uint64_t at_copy = copy.hash();
    events_during(world, 60, EventKind::wake);
    CHECK(copy.hash() == at_copy);
    events_during(copy, 60, EventKind::wake);
    CHECK(copy.hash() == world.hash());
}

TEST_CASE("Every two bodies that overlap have contacts, by one-off queries") {
    World world = jumbled_world(3);
    int overlaps_seen = 0;
    for (int frame = 0; frame < 60; ++frame) {
        world.detect();
        for (const BodyId a : world.bodies()) {
            for (const BodyId b : world.bodies()) {
                if (a >= b || !world.rigid(a) || !world.rigid(b)) continue;
                const PairAnswer answer = query_pair({world.rigid(a)->shape, world.rigid(a)->pose},
                                                     {world.rigid(b)->shape, world.rigid(b)->pose});
                if (answer.separation.distance >= 0) continue;
                ++overlaps_seen;
                REQUIRE(world.find_pair(b, a));
                REQUIRE(world.find_pair(a, b)->touching);
            }
        }
        world.step();
    }
    CHECK(overlaps_seen > 100);
}

TEST_CASE("An id outlives its body harmlessly, and A stays the earlier body when a slot is reused") {
    World world(collision_only());
    const BodyId first = world.add(body_at(Sphere{}, Vec3{0}), {.tag = 1});
    const BodyId second = world.add(body_at(Sphere{}, {0.5, 0, 0}), {.tag = 2});
    world.step();
    world.remove(first);
    const BodyId third = world.add(body_at(Box{}, {0, 0.5, 0}), {.tag = 3});
    CHECK(third.index == first.index);
    CHECK_FALSE(world.contains(first));
    CHECK(world.rigid(first) == nullptr);
    CHECK_FALSE(world.find(1).valid());
    CHECK(world.find(3) == third);

    const std::vector<WorldEvent> ended = events_during(world, 1, EventKind::contact_end);
    REQUIRE(ended.size() == 1);
    CHECK(ended[0].tag_a == 1);
    REQUIRE(world.pairs().size() == 1);
    CHECK(world.pairs()[0].a == second);
}

TEST_CASE("Removing a soft body leaves the others in place") {
    World world;
    const BodyId small = world.add(make_cloth({.resolution = {2, 2}}));
    const BodyId large = world.add(make_cloth({.resolution = {3, 3}}));
    world.step();
    CHECK(world.dispatch(*world.find_pair(small, large)).algorithm == Algorithm::soft_soft);
    world.remove(small);
    world.step();
    CHECK(world.soft(large)->nodes.size() == 9);
    CHECK(world.pairs().empty());
}

TEST_CASE("Without dynamics nothing moves, and static bodies are tested") {
    World world = floored_world(collision_only());
    const BodyId wall = world.add(body_at(Sphere{}, {0, 0.25, 0}, Motion::fixed));
    RigidBody thrown = body_at(Box{}, {5, 5, 0});
    thrown.velocity = {1, 0, 0};
    const BodyId box = world.add(thrown);
    const BodyId cloth = world.add(make_cloth({.resolution = {3, 3}}, {.position = {-5, -0.1, 0}}));
    events_during(world, 5, EventKind::wake);

    CHECK(world.rigid(box)->pose == thrown.pose);
    CHECK(world.contacts(*world.find_pair(world.find(1), wall)).at(0).distance == Approx(-0.25));
    const std::vector<Contact> nodes = world.contacts(*world.find_pair(world.find(1), cloth));
    REQUIRE(nodes.size() == 9);
    // The floor is A, so the normal points from the cloth down into it.
    CHECK(nodes[0].normal.y == Approx(-1));
    CHECK(nodes[0].distance == Approx(-0.1));
    CHECK(length(nodes[0].point_b + nodes[0].distance * nodes[0].normal - nodes[0].point_a) < 1e-12);

    world.set_settings({});
    world.step();
    CHECK(world.find_pair(world.find(1), wall) == nullptr);
}

TEST_CASE("A trigger reports a visit and applies no force, and an ignored body makes no pair") {
    const Response response = GENERATE(Response::touch, Response::none);
    const bool as_cloth = GENERATE(false, true);
    const Pose above{.position = {0, 1.5, 0}};
    World alone;
    const BodyId visitor = as_cloth ? alone.add(make_cloth({.size = {0.5, 0.5}, .resolution = {3, 3}}, above))
                                    : alone.add(body_at(Sphere{0.2}, above.position));
    World world = alone;
    Filter filter;
    filter.set_all_responses(response);
    world.add(body_at(Box{}, Vec3{0}, Motion::fixed), {.filter = filter});
    World twin = world;

    const std::size_t visits = response == Response::touch ? 1 : 0;
    CHECK(events_during(world, 60, EventKind::contact_begin).size() == visits);
    CHECK(events_during(twin, 60, EventKind::contact_end).size() == visits);
    events_during(alone, 60, EventKind::wake);
    CHECK(world.bounds(visitor) == alone.bounds(visitor));
}

TEST_CASE("A near callback can leave a pair out") {
    World world = floored_world();
    const BodyId resting = world.add(body_at(Sphere{}, {0, 0.5, 0}));
    const BodyId falling = world.add(body_at(Sphere{}, {3, 0.5, 0}));
    const StepHooks hooks{.near_callback = [&](const World&, const Pair& pair) { return !pair.holds(falling); }};
    for (int frame = 0; frame < 60; ++frame)
        world.step(hooks);
    CHECK(world.rigid(resting)->pose.position.y == Approx(0.5).margin(0.01));
    CHECK(world.rigid(falling)->pose.position.y < -3);
}

TEST_CASE("A sleeper costs nothing, keeps its contacts, and wakes when its surroundings change") {
    World world = floored_world();
    const BodyId table = world.add(body_at(Box{}, {0, 0.5, 0}, Motion::fixed));
    const BodyId crate = world.add(body_at(Box{Vec3{0.25}}, {0, 1.25, 0}), {.tag = 7});
    REQUIRE(events_during(world, 120, EventKind::sleep).at(0).tag_a == 7);
    CHECK(world.counts().boxes_updated == 0);
    CHECK(world.counts().pairs_tested == 0);
    CHECK(world.counts().contacts == 4);
    CHECK(world.broadphase().moving_tree().empty());

    SECTION("its support is removed") {
        world.remove(table);
    }
    SECTION("its support is moved away") {
        world.set_pose(table, {.position = {5, 0.5, 0}});
    }
    SECTION("a static body is put down inside it") {
        world.add(body_at(Sphere{}, {0.6, 1.25, 0}, Motion::fixed));
    }
    SECTION("it is given a velocity") {
        world.set_velocity(crate, {0, 3, 0}, Vec3{0});
    }
    CHECK(events_during(world, 15, EventKind::wake).size() == 1);
    CHECK(distance(world.rigid(crate)->pose.position, Vec3{0, 1.25, 0}) > 0.05);
}

TEST_CASE("A tower of ten boxes stands for ten seconds with sleeping off") {
    WorldSettings settings;
    settings.sleeping = false;
    World world = floored_world(settings);
    BodyId top;
    for (int level = 0; level < 10; ++level)
        top = world.add(body_at(Box{}, {0, 0.5 + level, 0}));
    CHECK(events_during(world, 600, EventKind::sleep).empty());
    CHECK(distance(world.rigid(top)->pose.position, Vec3{0, 9.5, 0}) < 0.1);
}
