#include "engine/soft/cloth.hpp"
#include "tests/engine/world/physics_support.hpp"

#include <random>

using namespace narrowscope;
using namespace narrowscope::physics_test;

namespace {

BodyInfo info_flagged(std::uint32_t flags, const ContactRules& rules = {}) {
    return {.filter = {.flags = flags}, .rules = rules};
}

/// One letter for each contact event of so many steps: begin, stay or end.
std::string contact_story(World& world, int steps) {
    std::string story;
    for (int step = 0; step < steps; ++step) {
        world.step();
        for (const WorldEvent& event : world.events()) {
            if (event.kind == EventKind::contact_begin) story += 'b';
            if (event.kind == EventKind::contact_stay) story += 's';
            if (event.kind == EventKind::contact_end) story += 'e';
        }
    }
    return story;
}

/// A ball of radius 0.5 that crosses a unit box at the origin by 0.25 m a step, overlapping it in 8 steps.
RigidBody crossing_ball(Motion motion) {
    RigidBody ball = make_body(Sphere{0.5}, {-1.625, 0, 0}, motion);
    ball.velocity = {15, 0, 0};
    return ball;
}

}  // namespace

TEST_CASE("A trigger reports begin, stay and end, even with contact events off") {
    World world = weightless_world();
    world.add(make_body(Box{}, Vec3{0}, Motion::fixed),
              {.filter = {.blocks = 0, .touches = Filter::every_bit, .flags = 0}});
    const BodyId ball = world.add(crossing_ball(Motion::dynamic), info_flagged(0));
    CHECK(contact_story(world, 20) == "bssssssse");
    CHECK(world.rigid(ball)->velocity == Vec3{15, 0, 0});
}

TEST_CASE("A blocking pair reports contacts if either body asks, and is solved all the same") {
    const std::uint32_t of_floor = GENERATE(false, true) ? filter_flag::contact_events : 0;
    const std::uint32_t of_crate = GENERATE(false, true) ? filter_flag::contact_events : 0;
    World world;
    world.add(make_body(Plane{}, Vec3{0}, Motion::fixed), info_flagged(of_floor));
    const BodyId crate = world.add(make_body(Box{}, {0, 0.5, 0}), info_flagged(of_crate));
    std::string story = contact_story(world, 4);
    CHECK(position_of(world, crate).y == Approx(0.5).margin(1e-3));
    world.remove(crate);
    story += contact_story(world, 2);
    CHECK(story == ((of_floor | of_crate) != 0 ? "bssse" : ""));
}

TEST_CASE("Kinematic bodies pair if one asks, are never pushed, and never pair with a static shape") {
    const Motion motion = GENERATE(Motion::kinematic, Motion::fixed);
    const bool asks = GENERATE(false, true);
    World world;
    const BodyId box = world.add(make_body(Box{}, Vec3{0}, motion));
    const BodyId ball =
        world.add(crossing_ball(Motion::kinematic), info_flagged(asks ? filter_flag::kinematic_pairs : 0));
    const MotionRule between_kinematics = asks ? MotionRule::kinematic_pair : MotionRule::kinematic_pairs_off;
    CHECK(world.admission_rules(box, ball).motion_rule() ==
          (motion == Motion::fixed ? MotionRule::static_shape : between_kinematics));
    CHECK(contact_story(world, 20) == (asks && motion == Motion::kinematic ? "bssssssse" : ""));
    CHECK(world.rigid(ball)->velocity == Vec3{15, 0, 0});
    CHECK(position_of(world, box) == Vec3{0});
}

TEST_CASE("The continuous and static flags follow the body") {
    World world;
    const BodyId id = world.add(make_body(Box{}, Vec3{0}, Motion::fixed), info_flagged(filter_flag::continuous));
    CHECK(world.info(id).filter.flags == filter_flag::static_shape);
    RigidBody bullet = make_body(Box{}, Vec3{0});
    bullet.ccd = true;
    world.replace(id, bullet, world.info(id));
    CHECK(world.info(id).filter.flags == filter_flag::continuous);
}

TEST_CASE("The pair cache holds exactly the pairs that channels, groups, exclusions and motions allow") {
    std::mt19937 generator(GENERATE(1, 2, 3, 4));
    const auto below = [&](std::uint32_t count) { return static_cast<std::uint32_t>(generator() % count); };
    World world = weightless_world();
    std::vector<BodyId> ids;
    for (int index = 0; index < 24; ++index) {
        Filter filter{.channel = static_cast<Channel>(28 + below(4)), .group = 1 + below(7), .group_mask = below(8)};
        filter.flags = below(2) * filter_flag::kinematic_pairs;
        for (Channel other = 28; other < 32; ++other)
            filter.set_response(other, static_cast<Response>(std::min(below(5), 2U)));
        ids.push_back(world.add(make_body(Sphere{1}, {0.01 * index, 0, 0}, static_cast<Motion>(below(3))), {filter}));
    }
    const auto is_barred = [](std::size_t i, std::size_t j) { return (i + j) % 5 == 0; };
    for (std::size_t i = 0; i < ids.size(); ++i)
        for (std::size_t j = 0; j < i; ++j)
            world.set_excluded(ids[i], ids[j], is_barred(i, j));
    world.detect();

    for (std::size_t i = 0; i < ids.size(); ++i) {
        for (std::size_t j = 0; j < i; ++j) {
            const Filter& a = world.info(ids[i]).filter;
            const Filter& b = world.info(ids[j]).filter;
            const auto [slower, faster] = std::minmax(world.rigid(ids[i])->motion, world.rigid(ids[j])->motion);
            const bool may_move =
                faster == Motion::dynamic || (slower == Motion::kinematic && ((a.flags | b.flags) & 0x40U) != 0);
            const bool groups_meet = (a.group & b.group_mask) != 0 && (b.group & a.group_mask) != 0;
            const bool see = ((a.blocks | a.touches) >> b.channel & (b.blocks | b.touches) >> a.channel & 1U) != 0;
            const bool block = (a.blocks >> b.channel & b.blocks >> a.channel & 1U) != 0;
            const Pair* pair = world.find_pair(ids[i], ids[j]);
            REQUIRE((pair != nullptr) == (may_move && groups_meet && see && !is_barred(i, j)));
            if (pair) REQUIRE((pair->response == Response::block) == block);
        }
    }
    CHECK(world.pairs().size() > 10);
}

TEST_CASE("Excluding a resting pair ends it alone, and including it again finds it") {
    World world = world_with_floor();
    const BodyId floor = world.bodies()[0];
    const BodyId crate = world.add(make_body(Box{}, {0, 0.5, 0}));
    const BodyId other = world.add(make_body(Box{}, {3, 0.5, 0}));
    run_for(world, 1);
    REQUIRE(world.rigid(crate)->asleep);

    world.set_excluded(floor, crate);
    CHECK(contact_story(world, 3) == "esss");
    CHECK(position_of(world, crate).y < 0.49);
    world.replace(crate, *world.rigid(crate), {});
    world.step();
    CHECK(world.find_pair(floor, crate) == nullptr);

    world.set_excluded(crate, floor, false);
    world.step();
    CHECK(world.find_pair(floor, crate) != nullptr);
    run_for(world, 1);
    CHECK(position_of(world, crate).y == Approx(0.5).margin(1e-3));

    // A newcomer in the slot of an excluded body is not excluded.
    world.set_excluded(floor, other);
    world.remove(other);
    CHECK_FALSE(world.is_excluded(floor, world.add(make_body(Box{}, {3, 0.5, 0}))));
}

TEST_CASE("A ball jumps up through a one-way platform, undisturbed, and lands on it") {
    const bool platform_first = GENERATE(false, true);
    RigidBody ball = make_body(Sphere{0.25}, {0, -1, 0});
    ball.velocity = {0, 7, 0};
    ball.ccd = GENERATE(false, true);
    // Turned upside down, so that the rule's own frame is tested too.
    RigidBody platform = make_body(Box{{2, 0.1, 2}}, Vec3{0}, Motion::fixed);
    platform.pose.rotation = Quat{0, 1, 0, 0};
    const BodyInfo one_way = info_flagged(filter_flag::modify_contacts, {.one_way = Vec3{0, -3, 0}});

    World world;
    if (platform_first) world.add(platform, one_way);
    const BodyId id = world.add(ball);
    if (!platform_first) world.add(platform, one_way);
    World alone;
    const BodyId twin = alone.add(ball);
    run_for(world, 0.7);
    run_for(alone, 0.7);
    CHECK(position_of(world, id) == position_of(alone, twin));
    run_for(world, 2);
    CHECK(position_of(world, id).y == Approx(0.35).margin(1e-3));
}

TEST_CASE("A ball that stops short inside a one-way platform falls back") {
    World world;
    world.add(make_body(Box{{2, 0.1, 2}}, Vec3{0}, Motion::fixed),
              info_flagged(filter_flag::modify_contacts, {.one_way = Vec3{0, 1, 0}}));
    RigidBody ball = make_body(Sphere{0.25}, {0, -1, 0});
    ball.velocity = {0, std::sqrt(2 * g * 1.25), 0};
    const BodyId id = world.add(ball);
    run_for(world, 1.2);
    CHECK(position_of(world, id).y < -1);
}

TEST_CASE("A conveyor drags a crate at its friction's rate up to its speed, only with the flag") {
    const bool flagged = GENERATE(true, false);
    const bool belt_first = GENERATE(false, true);
    const RigidBody belt = make_body(Plane{}, Vec3{0}, Motion::fixed);
    const BodyInfo conveyor = info_flagged(flagged ? filter_flag::modify_contacts : 0, {.conveyor = Vec3{2, 0, 0}});
    World world;
    if (belt_first) world.add(belt, conveyor);
    const BodyId crate = world.add(make_body(Box{}, {0, 0.5, 0}));
    if (!belt_first) world.add(belt, conveyor);
    run_for(world, 0.5);
    CHECK(world.rigid(crate)->velocity.x == Approx(flagged ? 0.25 * g * 0.5 : 0).margin(1e-3));
    run_for(world, 1);
    CHECK(world.rigid(crate)->velocity.x == Approx(flagged ? 2 : 0).margin(1e-3));
}

TEST_CASE("The contact callback sees only flagged pairs, and its terms are solved") {
    World world = world_with_floor();
    RigidBody slider = make_body(Box{}, {0, 0.5, 0});
    slider.velocity = {0, 0, 1};
    const BodyId plain = world.add(slider);
    slider.pose.position.x = 3;
    const BodyId icy = world.add(slider, info_flagged(filter_flag::modify_contacts));
    RigidBody falling = make_body(Sphere{0.5}, {6, 0.5, 0});
    falling.velocity = {0, -8, 0};
    const BodyId bouncy = world.add(falling, info_flagged(filter_flag::modify_contacts));
    const BodyId cloth =
        world.add(make_cloth({{1, 1}, {3, 3}}, {.position = {9, 0.05, 0}}), info_flagged(filter_flag::modify_contacts));

    StepHooks hooks;
    hooks.modify_contacts = [&](const World&, const Pair& pair, std::span<const Contact> contacts,
                                ContactTerms& terms) {
        REQUIRE((!pair.holds(plain) && !contacts.empty()));
        if (pair.holds(icy)) terms.friction = 0;
        if (pair.holds(bouncy)) terms.restitution = 1;
        terms.ignored = pair.holds(cloth);
    };
    for (int step = 0; step < 30; ++step)
        world.step(hooks);
    CHECK(world.rigid(plain)->velocity.z == Approx(0).margin(1e-3));
    CHECK(world.rigid(icy)->velocity.z == Approx(1).margin(1e-6));
    CHECK(world.rigid(bouncy)->velocity.y == Approx(8 - g * 29 / 60).margin(1e-3));
    CHECK(world.bounds(cloth).max.y < -1);
}
