#include "app/formats/resources.hpp"
#include "app/formats/scene_file.hpp"
#include "app/playback/session.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/documents.hpp"
#include "tests/support/random.hpp"

using namespace narrowscope;
using namespace narrowscope::testing;

namespace {

std::uint64_t hash_of(const Session& session) {
    return session.live().world.hash();
}

Edit random_edit(Session& session, Random& random) {
    const Scene& scene = session.scene();
    const Placement somewhere{random.vector(-1, 1) + Vec3{0, 2, 0}, random.rotation()};
    BodyDescription body = scene.bodies[1 + random.below(static_cast<int>(scene.bodies.size()) - 1)];
    WorldSettings settings = scene.settings;
    switch (random.below(7)) {
    case 0: return MoveObject{body.id, somewhere};
    case 1: return SetVelocity{body.id, random.vector(-2, 2)};
    case 2: body.friction = random.uniform(0, 1); return ChangeBody{body};
    case 3: settings.gravity.x = random.uniform(-1, 1); return ChangeSettings{settings};
    case 4: return MoveObject{sheet_id, somewhere};
    case 5:
        if (scene.bodies.size() > 3) return RemoveObject{body.id};
        break;
    default: break;
    }
    return AddBody{new_body(session.new_id(), unique_name(scene, "box"), Box{Vec3{0.2}}, somewhere.position)};
}

}  // namespace

TEST_CASE("A copy in mid-run has the same future, in every shipped scene") {
    REQUIRE(shipped_scenes().size() >= 6);
    for (const ShippedScene& shipped : shipped_scenes()) {
        INFO(shipped.title);
        World world = replay(load_scene(shipped.file).value().document, 45).world;
        World copy = world;
        for (int frame = 0; frame < 30; ++frame) {
            world.step();
            copy.step();
            REQUIRE(copy.hash() == world.hash());
        }
    }
}

TEST_CASE("Seeking returns to the same bits, within any budget") {
    const std::size_t budget = GENERATE(std::size_t{1}, std::size_t{120'000}, Recording::default_budget);
    Session session(yard(), budget);
    std::vector<std::uint64_t> hashes{hash_of(session)};
    while (session.frame() < 150) {
        session.step_frame();
        hashes.push_back(hash_of(session));
        const Recording& recording = session.recording();
        REQUIRE((recording.memory().total() <= budget || recording.checkpoints().size() == 1));
    }
    const std::size_t events = session.recording().log().size();

    Random random(1);
    for (int trial = 0; trial < 15; ++trial) {
        const int frame = random.below(150) + 1;
        session.seek(frame);
        REQUIRE(hash_of(session) == hashes[frame]);
        session.step_frame_back();
        REQUIRE(hash_of(session) == hashes[frame - 1]);
    }
    CHECK(session.recording().end() == 150);
    CHECK(session.recording().log().size() == events);
}

TEST_CASE("Whatever the user does, a replay and a saved file give the run on show") {
    Random random(GENERATE(1U, 2U, 3U));
    Session session(yard());
    for (int action = 0; action < 120; ++action) {
        switch (random.below(8)) {
        case 0: session.seek(session.frame() + random.below(20) - 7); break;
        case 1: session.step_frame(); break;
        case 2: random.chance(0.7) ? session.step_phase() : session.step_phase_back(); break;
        case 3: random.chance(0.7) ? session.step_pair() : session.step_pair_back(); break;
        case 4:
            // A drag: only its last move is recorded.
            for (int move = 0; move < 3; ++move)
                REQUIRE(session.edit(MoveObject{sheet_id, {random.vector(1, 2), random.rotation()}}));
            break;
        case 5: REQUIRE(session.edit(random_edit(session, random))); break;
        default: CHECK((session.inspection() != nullptr) == session.selected_pair().has_value());
        }
        if (action % 10 == 0) REQUIRE(replay(session.document(), session.frame()).world.hash() == hash_of(session));
    }
    session.seek(session.frame() + 10);

    Session reopened(parse_scene(scene_text(session.document()), "run.json").value().document);
    reopened.finish_seek();
    CHECK(reopened.frame() == session.frame());
    CHECK_FALSE(reopened.playing());
    CHECK(hash_of(reopened) == hash_of(session));
}

TEST_CASE("The cursor walks the phases both ways, and arrives where a whole step does") {
    Session session(yard());
    for (const Phase phase : all_phases) {
        session.step_phase();
        CHECK(session.cursor() == Cursor{.frame = 0, .phase = phase});
    }
    session.step_phase();
    CHECK(session.cursor() == Cursor{.frame = 1, .phase = Phase::predict});
    CHECK(hash_of(session) == replay(yard(), 1).world.hash());
    session.step_phase_back();
    CHECK(session.cursor() == Cursor{.frame = 0, .phase = Phase::integrate});
    session.step_frame_back();
    CHECK(session.cursor() == Cursor{});
}

TEST_CASE("Stepping by pair selects each in turn, then goes on to the next frame") {
    Session session(yard());
    REQUIRE(session.world().pairs().size() == 2);
    session.step_pair();
    CHECK(session.selected_pair() == ObjectPair{floor_id, crate_id});
    CHECK(session.world().counts().contacts == 4);
    session.step_pair();
    CHECK(session.selected_pair() == ObjectPair{crate_id, drum_id});
    CHECK(session.world().counts().contacts > 4);
    session.step_pair_back();
    CHECK(session.world().counts().contacts == 4);
    session.step_pair();
    session.step_pair();
    CHECK(session.cursor() == Cursor{.frame = 1, .phase = Phase::narrowphase, .pairs = 1});
}

TEST_CASE("An edit while paused updates the collisions, and drops the recorded future") {
    Session session(yard());
    session.seek(40);
    session.seek(10);
    const auto ball_touches_crate = [&] {
        const Pair* pair = session.world().find_pair(session.live().body_of(ball_id), session.live().body_of(crate_id));
        return pair && pair->touching;
    };
    CHECK_FALSE(ball_touches_crate());
    REQUIRE(session.edit(MoveObject{ball_id, {{0.6, 0.5, 0}}}));
    CHECK(ball_touches_crate());
    CHECK(session.frame() == 10);
    CHECK(session.recording().end() == 10);
    CHECK(session.modified());

    const std::uint64_t version = session.version();
    CHECK_FALSE(session.edit(RemoveObject{ObjectId{99}}));
    CHECK(session.version() == version);

    session.restart();
    CHECK(session.frame() == 0);
    CHECK(ball_touches_crate());
}

TEST_CASE("An inspection is the frame's own test, or says that it is forced") {
    Session session(yard());
    session.seek(3);
    session.select_pair(drum_id, crate_id);
    const PairInspection live = *session.inspection();
    CHECK(live.objects == ObjectPair{crate_id, drum_id});
    CHECK(live.source == InspectionSource::simulated);
    CHECK(live.trace);
    const std::vector<Contact> shown = session.world().contacts(*session.world().find_pair(live.body_a, live.body_b));
    REQUIRE(live.contacts.size() == shown.size());
    for (std::size_t index = 0; index < shown.size(); ++index)
        CHECK(live.contacts[index].point_a == shown[index].point_a);

    session.seek(200);
    CHECK(session.inspection()->source == InspectionSource::skipped);

    session.seek(0);
    session.select_pair(floor_id, ball_id);
    CHECK(session.inspection()->source == InspectionSource::unpaired);
    CHECK(session.inspection()->closest.distance == Approx(1.75));
}

TEST_CASE("A selection and a name outlast their object") {
    Session session(yard());
    session.seek(5);
    session.select_pair(floor_id, crate_id);
    REQUIRE(session.edit(RemoveObject{crate_id}));
    CHECK(session.inspection() == nullptr);
    CHECK(session.name_of(crate_id) == "crate");
    session.seek(4);
    CHECK(session.inspection() != nullptr);
}

TEST_CASE("Playing follows the clock and the speed") {
    Session session(yard());
    session.update(1);
    CHECK(session.frame() == 0);
    session.play();
    session.set_speed(0.5);
    for (int tick = 0; tick < 41; ++tick)
        session.update(1.0 / 60);
    CHECK(session.frame() == 20);
    CHECK(session.time() == Approx(1.0 / 3));
}

TEST_CASE("Steps taken on another thread give the run that waiting for them gives, edits included") {
    Session session(load_scene(shipped_scenes().front().file).value().document);
    session.set_patience(0);
    session.play();
    const ObjectId moved = session.scene().bodies.back().id;
    std::int64_t edited_in = 0;
    int waits = 0;
    while (session.frame() < 40) {
        const std::int64_t before = session.frame();
        session.update(1.0 / 60);
        waits += session.frame() == before ? 1 : 0;
        REQUIRE(session.world().frame() == session.frame());
        if (session.frame() < edited_in + 9) continue;
        edited_in = session.frame();
        REQUIRE(session.edit(SetVelocity{moved, y_axis}));
    }
    CHECK(waits > 0);

    Session replay(session.document());
    replay.finish_seek();
    CHECK(hash_of(replay) == hash_of(session));
    CHECK(replay.world().hash() == session.world().hash());
}

TEST_CASE("Seeks on another thread arrive where waiting for them does, however they are interrupted") {
    Session waited(load_scene(shipped_scenes().front().file).value().document);
    for (const std::int64_t frame : {8, 13, 14}) {
        waited.seek(frame);
        REQUIRE(waited.edit(SetVelocity{waited.scene().bodies.back().id, y_axis}));
    }
    Session session(waited.document());
    session.set_patience(0);
    testing::Random random(1);
    int updates = 0;
    for (int round = 0; round < 60; ++round) {
        if (random.chance(0.3)) session.play();
        if (random.chance(0.3)) session.begin_seek(random.below(40));
        session.update(1.0 / 60);
        const Cursor place{random.below(40), random.chance(0.3) ? std::optional(Phase::solve) : std::nullopt};
        for (session.begin_seek_to(place); session.busy(); ++updates) {
            session.update(1.0 / 60);
            if (session.live().world.frame() != session.frame()) FAIL("The world on show has been left behind.");
        }
        waited.begin_seek_to(place);
        waited.finish_seek();
        REQUIRE(session.cursor() == waited.cursor());
        REQUIRE(hash_of(session) == hash_of(waited));
        REQUIRE(session.world().hash() == waited.world().hash());
    }
    CHECK(updates > 60);
    for (std::int64_t frame = 0; frame < std::min(session.recording().end(), waited.recording().end()); ++frame)
        REQUIRE(session.recording().frames().hash_at(frame) == waited.recording().frames().hash_at(frame));
}
