#include "app/playback/views.hpp"
#include "engine/world/tunnelling.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/documents.hpp"

#include <random>

namespace narrowscope {
namespace {

constexpr ObjectId first_object{1};
constexpr ObjectId second_object{2};

/// A ball of radius 0.5 that flies along X, with no gravity, at a fixed body at the origin. A step is 0.01 s.
Document shot_at(const Geometry& target, const Vec3& start, Real speed, Response response = Response::block) {
    Document document;
    document.last_id = 2;
    document.scene.settings.gravity = Vec3{0};
    document.scene.settings.time_step = 0.01;
    document.scene.settings.sleeping = false;
    document.scene.bodies = {testing::new_body(first_object, "target", target, Vec3{0}),
                             testing::new_body(second_object, "ball", Sphere{0.5}, start)};
    document.scene.bodies[0].motion = Motion::fixed;
    document.scene.bodies[0].filter.response = response;
    document.scene.bodies[1].velocity = {speed, 0, 0};
    return document;
}

/// At frame N its centre is at 0.1 N - 2.05, so it overlaps the trigger from frame 11 to frame 30.
Document ball_through_trigger() {
    return shot_at(Sphere{0.5}, {-2.05, 0, 0}, 10, Response::touch);
}

std::vector<BreakpointHit> hits_in_run(const Document& document, const Breakpoint& breakpoint, int steps) {
    LiveScene run(document.scene);
    std::vector<BreakpointHit> hits;
    for (int step = 0; step < steps; ++step)
        std::ranges::copy(step_watched(run, document, {&breakpoint, 1}), std::back_inserter(hits));
    CHECK(run.world.hash() == replay(document, steps).world.hash());
    return hits;
}

std::vector<BreakpointHit> play_to_stop(Session& session, std::int64_t last_frame) {
    session.play();
    while (session.playing() && session.frame() < last_frame)
        session.update(session.world().settings().time_step);
    session.pause();
    return session.take_stop();
}

void finish_search(Session& session) {
    session.search_past();
    while (session.busy())
        session.update(0);
}

}  // namespace

TEST_CASE("contact and depth breakpoints are hit once, in the frame that the geometry gives", "[breakpoints]") {
    const Document document = ball_through_trigger();
    const auto begun = hits_in_run(document, {.kind = BreakKind::contact_begin}, 50);
    REQUIRE(begun.size() == 1);
    CHECK(begun[0].cursor == Cursor{11, Phase::narrowphase, 1});
    CHECK(begun[0].value == Approx(-0.05));

    const auto ended = hits_in_run(document, {.kind = BreakKind::contact_end}, 50);
    REQUIRE(ended.size() == 1);
    CHECK(ended[0].cursor.frame == 31);

    const auto deep = hits_in_run(document, {.kind = BreakKind::penetration, .limit = 0.3}, 50);
    REQUIRE(deep.size() == 1);
    CHECK(deep[0].cursor.frame == 14);
    CHECK(deep[0].value == Approx(0.35));
    CHECK(hits_in_run(document, {.kind = BreakKind::penetration, .limit = 0.96}, 50).empty());

    const auto paired = hits_in_run(document, {.kind = BreakKind::pair}, 50);
    REQUIRE(paired.size() == 1);
    CHECK(paired[0].cursor.phase == Phase::broadphase);
    CHECK(replay(document, paired[0].cursor.frame).world.pairs().empty());
    CHECK(replay(document, paired[0].cursor.frame + 1).world.pairs().size() == 1);
}

TEST_CASE("a normal's turn is the angle between two lines of centres", "[breakpoints]") {
    const Document document = shot_at(Sphere{0.5}, {-2.05, 0.1, 0}, 10, Response::touch);
    const auto turned = hits_in_run(document, {.kind = BreakKind::normal_turn, .limit = 0.8}, 50);
    REQUIRE(turned.size() == 1);
    CHECK(turned[0].cursor.frame == 21);
    CHECK(turned[0].value == Approx(2 * std::atan(0.05 / 0.1)));
}

TEST_CASE("an iteration cap is a hit only where the test ran out", "[breakpoints]") {
    Document document = shot_at(Cone{0.5, 0.5}, {-2.05, 0.1, 0.2}, 10, Response::touch);
    document.scene.bodies[1].shape = ShapeDescription::build(Cylinder{0.4, 0.3}).value();
    document.scene.settings.narrowphase.search.max_iterations = 1000;
    CHECK(hits_in_run(document, {.kind = BreakKind::iteration_cap}, 15).empty());
    document.scene.settings.narrowphase.search.max_iterations = 1;
    document.breakpoints = {{.kind = BreakKind::iteration_cap}};
    Session session(document);
    REQUIRE(play_to_stop(session, 40).size() == 1);
    CHECK(session.inspection()->closest.termination == Termination::iteration_cap);
}

TEST_CASE("a ball that jumps a wall tunnels, unless it is swept", "[breakpoints]") {
    Document document = shot_at(Box{{0.01, 2, 2}}, {-7.5, 0, 0}, 300);
    const auto hits = hits_in_run(document, {.kind = BreakKind::tunnel}, 6);
    REQUIRE(hits.size() == 1);
    CHECK(hits[0].cursor == Cursor{2, Phase::integrate});
    CHECK(hits[0].value == Approx(3));
    document.scene.bodies[1].ccd = true;
    CHECK(hits_in_run(document, {.kind = BreakKind::tunnel}, 6).empty());
}

TEST_CASE("the tunnels of a step are those that trying every pair finds", "[breakpoints]") {
    std::mt19937 random(5);
    const auto some = [&](Real size) { return size * (static_cast<Real>(random() % 2001) / 1000 - 1); };
    Document document;
    document.scene.bodies = {testing::new_body(document.new_id(), "floor", Plane{}, {0, -3, 0})};
    for (int index = 0; index < 24; ++index) {
        BodyDescription body = testing::new_body(document.new_id(), std::to_string(index), Box{{0.7, 0.05, 0.2}},
                                                 {some(2), some(2), some(2)});
        body.velocity = {some(60), some(60), some(60)};
        body.angular_velocity = {some(90), some(90), some(90)};
        document.scene.bodies.push_back(body);
    }
    LiveScene run(document.scene);
    std::size_t total = 0;
    for (int step = 0; step < 3; ++step) {
        const World start = run.world;
        std::vector<ObjectPair> found;
        for (const BreakpointHit& hit : step_watched(run, document, std::array{Breakpoint{BreakKind::tunnel}}))
            found.push_back({hit.a, hit.b});
        std::vector<ObjectPair> expected;
        const std::span<const BodyId> bodies = start.bodies();
        for (std::size_t a = 0; a < bodies.size(); ++a)
            for (std::size_t b = a + 1; b < bodies.size(); ++b)
                if (find_tunnelling(run.world, {start, bodies[a]}, {start, bodies[b]}))
                    expected.push_back({run.object_of(bodies[a]), run.object_of(bodies[b])});
        CHECK(found == expected);
        total += expected.size();
    }
    CHECK(total > 3);
}

TEST_CASE("a query's change stops where its new answer is on show", "[breakpoints]") {
    Document document = shot_at(Sphere{0.1}, {-2.05, 3, 0}, 10);
    QueryDescription ray;
    ray.id = document.new_id();
    ray.name = "ray";
    ray.placement.position = {0, 9, 0};
    ray.direction = {0, -1, 0};
    ray.max_distance = 20;
    document.scene.queries = {ray};
    document.breakpoints = {{.kind = BreakKind::query_change, .a = second_object}};
    Session session(document);
    const auto hits = play_to_stop(session, 40);
    REQUIRE(hits.size() == 1);
    CHECK(hits[0].cursor == Cursor{15, Phase::integrate});
    CHECK(hits[0].is == QueryRole::block);
    CHECK(session.selected_query_and_body() == QueryAndBody{ray.id, second_object});
    CHECK(session.live().object_of(session.answer(ray.id)->block->body) == second_object);
    CHECK(play_to_stop(session, 40).at(0).cursor.frame == 25);

    document.inputs = {{5, RemoveObject{first_object}}};
    const auto edited = hits_in_run(document, {.kind = BreakKind::query_change, .b = first_object}, 10);
    REQUIRE(edited.size() == 1);
    CHECK(edited[0].cursor == Cursor{5, Phase::predict});
}

TEST_CASE("playing stops at each hit that a search finds, and changes no bit of the run", "[breakpoints]") {
    Document document = testing::yard();
    document.scene.bodies[3].restitution = 0.5;
    document.inputs = {{20, SetVelocity{testing::drum_id, {0, 3, 0}}}};
    Session searched(document);
    searched.seek(70);
    document.breakpoints = {
        {.kind = BreakKind::contact_begin}, {.kind = BreakKind::contact_end}, {.kind = BreakKind::pair}};
    searched.set_breakpoints(document.breakpoints);
    finish_search(searched);
    CHECK(searched.frame() == 70);
    const std::span<const BreakpointHit> found = searched.breakpoint_log().hits();

    Session played(document);
    std::vector<BreakpointHit> stops;
    for (auto hits = play_to_stop(played, 70); !hits.empty(); hits = play_to_stop(played, 70)) {
        CHECK(played.cursor() == hits[0].cursor);
        CHECK(played.selected_pair() == ObjectPair{hits[0].a, hits[0].b});
        stops.insert(stops.end(), hits.begin(), hits.end());
    }
    CHECK(std::ranges::equal(stops, found));
    CHECK(std::ranges::equal(played.breakpoint_log().hits(), found));
    CHECK(played.live().world.hash() == replay(document, 70).world.hash());

    // The engine's own events are a second opinion.
    std::vector<std::tuple<std::int64_t, ObjectId, ObjectId>> logged;
    std::vector<std::tuple<std::int64_t, ObjectId, ObjectId>> hit;
    for (const LogEntry& entry : searched.recording().log())
        if (entry.kind == EventKind::contact_begin || entry.kind == EventKind::contact_end ||
            entry.kind == EventKind::pair_begin)
            logged.emplace_back(entry.frame, entry.a, entry.b);
    for (const BreakpointHit& each : found)
        hit.emplace_back(each.cursor.frame, each.a, each.b);
    std::ranges::sort(logged);
    std::ranges::sort(hit);
    CHECK(hit == logged);
    CHECK(hit.size() > 8);
}

TEST_CASE("a breakpoint watches only its objects, in either order, while it is on", "[breakpoints]") {
    const Document document = testing::yard();
    CHECK(hits_in_run(document, {.a = testing::crate_id}, 2).size() == 2);
    CHECK(hits_in_run(document, {.a = testing::drum_id, .b = testing::crate_id}, 2).size() == 1);
    CHECK(hits_in_run(document, {.a = testing::drum_id, .b = testing::floor_id}, 2).empty());
    CHECK(hits_in_run(document, {.enabled = false}, 2).empty());
}

TEST_CASE("an edit or its undoing forgets the hits of the future that it replaced", "[breakpoints]") {
    Session session(ball_through_trigger());
    session.set_breakpoints({{.kind = BreakKind::contact_begin}});
    session.seek(40);
    finish_search(session);
    REQUIRE(session.breakpoint_log().hits().size() == 1);

    session.seek(5);
    REQUIRE(session.edit(SetVelocity{second_object, {20, 0, 0}}));
    CHECK(session.breakpoint_log().hits().empty());
    CHECK(play_to_stop(session, 40).at(0).cursor.frame == 8);
    session.undo();
    CHECK(session.breakpoint_log().hits().empty());
    CHECK(play_to_stop(session, 40).at(0).cursor.frame == 11);
    session.restart();
    CHECK(play_to_stop(session, 40).at(0).cursor.frame == 11);
}

TEST_CASE("a full log keeps the earliest hits, and claims no frame that it cut short", "[breakpoints]") {
    BreakpointLog log;
    for (std::int64_t frame = 0; frame < 5; ++frame)
        log.note(frame, std::vector<BreakpointHit>(3000, {.cursor = {frame}}));
    CHECK(log.hits().size() == BreakpointLog::capacity);
    CHECK(log.complete_before() == 3);
    CHECK(log.hits().back().cursor.frame == 3);
}

TEST_CASE("a view is restored whole, and leaves alone the parts that it lacks", "[bookmarks]") {
    Session session(testing::yard());
    Camera camera{.distance = 3, .yaw = 2};
    Overlays overlays{.fat_bounds = true};
    session.seek(20);
    session.step_pair();
    session.set_iteration(2);
    const View view = capture_view(session, camera, overlays);
    const std::uint64_t hash = session.world().hash();

    session.seek(40);
    restore_view({.selection = Selection{}, .camera = Camera{}}, session, camera, overlays);
    CHECK(session.frame() == 40);
    CHECK(overlays.fat_bounds);
    overlays = {};
    restore_view(view, session, camera, overlays);
    session.finish_seek();
    CHECK(capture_view(session, camera, overlays) == view);
    CHECK(session.world().hash() == hash);
}

}  // namespace narrowscope
