#include "app/playback/session.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/documents.hpp"
#include "tests/support/random.hpp"

namespace narrowscope {
namespace {

using namespace testing;

/// A ball of 2 kg, 1.75 m above a floor.
Document dropped_ball(Real restitution) {
    Document document;
    document.last_id = ball_id.value;
    document.scene.bodies = {new_body(floor_id, "floor", Plane{}, Vec3{0}),
                             new_body(ball_id, "ball", Sphere{0.25}, {0, 2, 0})};
    document.scene.bodies[1].mass = 2;
    document.scene.bodies[1].restitution = restitution;
    return document;
}

/// Of every frame up to `last`, from a run that knows nothing of sessions.
std::vector<std::uint64_t> plain_hashes(const Document& document, std::int64_t last) {
    LiveScene run(document.scene);
    std::vector<std::uint64_t> hashes{run.world.hash()};
    while (run.world.frame() < last) {
        run.world.step();
        run.apply(inputs_at(document, run.world.frame()));
        hashes.push_back(run.world.hash());
    }
    return hashes;
}

const std::deque<TrackSample>& measured(Session& session, const std::vector<ObjectId>& objects, std::int64_t from = 0) {
    while (session.recording().advance_track(session.document(), objects, from)) {
    }
    return session.recording().track().samples();
}

std::string samples_text(const std::deque<TrackSample>& samples) {
    std::string text;
    for (const TrackSample& sample : samples)
        text += fmt::format("{} {} {} {} {} {};", sample.distance, sample.impulse, sample.iterations, sample.energy,
                            sample.steps, sample.events);
    return text;
}

}  // namespace

TEST_CASE("The recorded hashes are those of a plain replay, through drags, seeks and edits in the past") {
    Random random(GENERATE(1U, 2U));
    Session session(yard(), GENERATE(std::size_t{40'000}, Recording::default_budget));
    for (int action = 0; action < 12; ++action) {
        session.seek(session.frame() + random.below(30) - 10);
        for (int frame = 0; frame < 4; ++frame) {
            REQUIRE(session.edit(MoveObject{drum_id, {random.vector(1, 2), random.rotation()}}));
            REQUIRE(session.edit(HoldNode{sheet_id, 3, random.vector(2, 3)}));
            if (random.chance(0.5)) session.step_pair();
            session.step_frame();
        }
        REQUIRE(session.edit(ReleaseNode{sheet_id}));
    }
    const FrameHistory& frames = session.recording().frames();
    const std::vector<std::uint64_t> hashes = plain_hashes(session.document(), frames.end());
    for (std::int64_t frame = 0; frame <= frames.end(); ++frame) {
        const bool kept = frame % frames.stride() == 0 || frame == frames.end();
        REQUIRE(frames.hash_at(frame) == (kept ? std::optional(hashes[frame]) : std::nullopt));
    }
    session.select_pair(floor_id, drum_id);
    for (int trial = 0; trial < 6; ++trial) {
        session.seek(random.below(static_cast<int>(frames.end())));
        CHECK(session.live().world.hash() == hashes[session.frame()]);
        CHECK(session.selected_pair() == ObjectPair{floor_id, drum_id});
    }
}

TEST_CASE("A pair and a query in a past frame are inspected as they were when it was played") {
    Session session(yard(), GENERATE(std::size_t{40'000}, Recording::default_budget));
    const QueryDescription ray{
        .id = session.new_id(), .name = "ray", .placement = {{0, 5, 0}}, .direction = {0, -1, 0}};
    REQUIRE(session.edit(AddQuery{ray}));
    REQUIRE(session.edit(SetVelocity{drum_id, {0.3, 1, 0}, {0, 0, 2}}));
    session.select_pair(crate_id, drum_id);
    const auto on_show = [&] {
        const PairInspection& pair = *session.inspection();
        return std::tuple(pair.source, pair.closest.distance, pair.closest.iterations, pair.contacts.size(),
                          session.answer(ray.id)->block.value().distance);
    };
    std::vector<decltype(on_show())> played;
    for (; session.frame() < 60; session.step_frame())
        played.push_back(on_show());
    REQUIRE(played.front() != played.back());
    for (const std::int64_t frame : {31, 0, 59, 8, 7, 44}) {
        session.seek(frame);
        CHECK(on_show() == played[frame]);
    }
}

TEST_CASE("Everything that is recorded stays within the budget, however long the run") {
    constexpr std::size_t budget = 300'000;
    Session session(dropped_ball(0.99), budget);
    Recording& recording = session.recording();
    while (session.frame() < 6'000) {
        session.seek(session.frame() + 37);
        REQUIRE(recording.memory().total() <= budget);
        if (session.frame() != 37 * 80 || recording.ghost()) continue;
        session.seek(2'000);
        REQUIRE(session.edit(SetVelocity{ball_id, {0, 9, 0}}));
        measured(session, {ball_id});
    }
    CHECK(recording.ghost());
    CHECK(recording.frames().stride() > 1);
    CHECK(recording.checkpoints().size() > 4);

    recording.set_budget(budget / 3);
    CHECK(recording.memory().total() <= budget / 3);
    session.seek(4'321);
    CHECK(session.live().world.hash() == plain_hashes(session.document(), 4'321).back());
}

TEST_CASE("Checkpoints gather where replaying is dear, and a seek leaves one near") {
    Document document = dropped_ball(0);
    document.scene.bodies[1].placement.position.y = 0.25;
    Session session(document);
    session.recording().set_budget(12 * session.recording().memory().total());
    session.seek(1'000);
    for (int frame = 0; frame < 300; ++frame) {
        if (frame % 20 == 0) REQUIRE(session.edit(SetVelocity{ball_id, {0.1, 0, 0}}));
        session.step_frame();
    }
    const auto longest_replay = [&](std::int64_t first, std::int64_t last) {
        std::int64_t longest = 0;
        for (std::int64_t frame = first; frame < last; ++frame) {
            const std::int64_t from = std::max(first, session.recording().checkpoint_for(frame).world.frame());
            longest = std::max(longest, frame - from);
        }
        return longest;
    };
    CHECK(longest_replay(100, 1'000) > 3 * longest_replay(1'000, 1'300));
    session.seek(777);
    CHECK(session.recording().checkpoint_for(777).world.frame() == 776);
}

TEST_CASE("Merged records lose no peak and no event") {
    Session whole(dropped_ball(0.7));
    Session merged(dropped_ball(0.7), 1);
    whole.seek(500);
    merged.seek(500);
    const FrameHistory& frames = merged.recording().frames();
    REQUIRE(frames.stride() == 32);
    std::vector<std::uint32_t> contacts(frames.records().size());
    std::vector<std::uint8_t> events(frames.records().size());
    for (std::int64_t frame = 0; frame < 500; ++frame) {
        contacts[frame / 32] = std::max(contacts[frame / 32], whole.recording().frames().at(frame).contacts);
        events[frame / 32] |= whole.recording().frames().at(frame).events;
    }
    for (std::size_t index = 0; index < contacts.size(); ++index) {
        CHECK(frames.records()[index].contacts == contacts[index]);
        CHECK(frames.records()[index].events == events[index]);
    }
    CHECK((events[1] & frame_event::contact_begin) != 0);
    CHECK(measured(merged, {ball_id}, 200)[0].energy == Approx(2 * 9.81 * 2));
}

TEST_CASE("The plots of a dropped ball follow the laws of motion") {
    Session session(dropped_ball(0));
    session.seek(200);
    const std::deque<TrackSample> samples = measured(session, {ball_id, floor_id}, 90);
    REQUIRE(samples.size() == 200);
    constexpr Real h = 1.0 / 60;
    for (const int n : {0, 10, 30}) {
        // Semi-implicit Euler falls g h² n (n + 1) / 2 in n steps.
        const Real fall = 9.81 * h * h * n * (n + 1) / 2;
        CHECK(samples[n].distance == Approx(1.75 - fall));
        CHECK(samples[n].kinetic == Approx(std::pow(9.81 * h * n, 2)).margin(1e-12));
        CHECK(samples[n].energy == Approx(samples[n].kinetic + 2 * 9.81 * (2 - fall)));
        CHECK(samples[n].impulse == 0);
    }
    // Until the ball sleeps at rest, the floor gives back all the momentum that gravity gave.
    Real impulse = 0;
    std::size_t steps = 0;
    while ((samples[steps].events & frame_event::sleep) == 0)
        impulse += samples[steps++].impulse;
    CHECK(impulse == Approx(2 * 9.81 * h * static_cast<Real>(steps)).epsilon(1e-6));
    CHECK(samples[199].impulse == 0);
    CHECK(std::ranges::count(samples, frame_event::contact_begin, &TrackSample::events) == 1);
}

TEST_CASE("A plot's numbers are the inspector's") {
    Session session(yard());
    session.seek(12);
    const std::deque<TrackSample> samples = measured(session, {crate_id, drum_id});
    session.select_pair(crate_id, drum_id);
    session.seek(0);
    REQUIRE(session.inspection()->closest.iterations > 0);
    CHECK(samples[0].iterations == session.inspection()->closest.iterations);
    CHECK(samples[0].distance == Approx(-0.002));
    session.seek(7);
    Real impulse = 0;
    const World& solved = session.solved();
    for (const Contact& contact : solved.contacts(*solved.find_pair(solved.find(2), solved.find(3))))
        impulse += contact.normal_impulse;
    CHECK(samples[7].impulse == impulse);
}

TEST_CASE("Plots that are kept up through edits equal those measured afresh") {
    Random random(3);
    Session session(dropped_ball(0.8), GENERATE(std::size_t{30'000}, Recording::default_budget));
    const std::vector<ObjectId> objects{floor_id, ball_id};
    for (int action = 0; action < 40; ++action) {
        session.seek(session.frame() + random.below(40) - 15);
        if (random.chance(0.4)) REQUIRE(session.edit(SetVelocity{ball_id, random.vector(-3, 3)}));
        if (random.chance(0.1)) session.undo();
        session.finish_seek();
        session.end_gesture();
        const std::int64_t from = random.below(200);
        for (int step = random.below(60); step > 0; --step)
            session.recording().advance_track(session.document(), objects, from);
    }
    const std::int64_t stride = session.recording().frames().stride();
    std::deque<TrackSample> expected(session.recording().frames().records().size());
    LiveScene run(session.document().scene);
    for (std::int64_t frame = 0; frame < session.recording().end(); ++frame) {
        run.apply(inputs_at(session.document(), frame));
        expected[frame / stride].absorb(measure_step(run, objects));
    }
    CHECK(samples_text(measured(session, objects)) == samples_text(expected));
}

TEST_CASE("An edit in the past keeps the old future, and finds the frame at which the two part") {
    Session session(dropped_ball(0.8));
    Recording& recording = session.recording();
    session.seek(60);
    REQUIRE(session.edit(SetVelocity{ball_id, {1, 2, 0}}));
    CHECK_FALSE(recording.ghost());
    session.seek(150);
    const std::vector<std::uint64_t> old = plain_hashes(session.document(), 150);

    // A change of bounce shows only once the ball lands.
    const std::int64_t fork = GENERATE(0, 10);
    session.seek(fork);
    BodyDescription ball = session.scene().bodies[1];
    ball.restitution = 0.3;
    REQUIRE(session.edit(ChangeBody{ball}));
    REQUIRE(recording.ghost());
    CHECK(recording.ghost()->fork == fork);
    CHECK_FALSE(recording.ghost()->first_difference);
    session.seek(200);
    const std::vector<std::uint64_t> now = plain_hashes(session.document(), 150);
    const std::int64_t parting = std::ranges::mismatch(old, now).in1 - old.begin();
    CHECK(parting > 30);
    CHECK(recording.ghost()->first_difference == parting);

    for (const std::int64_t frame : {150, 20, 60, 61, 100}) {
        while (recording.advance_ghost(frame)) {
        }
        CHECK(recording.ghost()->at(frame)->world.hash() == old[frame]);
    }
    CHECK_FALSE(recording.advance_ghost(151));
    session.open(dropped_ball(0));
    CHECK_FALSE(recording.ghost());
}

TEST_CASE("A drag in the past keeps one ghost, and differs only while the body is elsewhere") {
    Session session(dropped_ball(0));
    session.seek(20);
    session.seek(0);
    REQUIRE(session.edit(MoveObject{ball_id, {{1, 2, 0}}}));
    CHECK(session.recording().ghost()->first_difference == 0);
    REQUIRE(session.edit(MoveObject{ball_id, {{0, 2, 0}}}));
    session.seek(30);
    CHECK(session.recording().ghost()->frames.end() == 20);
    CHECK_FALSE(session.recording().ghost()->first_difference);
}

}  // namespace narrowscope
