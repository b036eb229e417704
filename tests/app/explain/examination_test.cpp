#include "app/explain/examination.hpp"
#include "app/explain/history_replay.hpp"
#include "app/explain/pair_export.hpp"
#include "app/explain/walkthrough.hpp"
#include "app/formats/files.hpp"
#include "app/formats/scene_file.hpp"
#include "tests/support/catch.hpp"

using namespace narrowscope;

namespace {

/// A session on the two bodies, with that pair selected.
Session session_on_pair(const std::string& first, const std::string& second, const std::string& settings = "") {
    const std::string text = fmt::format(R"({{"format": "narrowscope-scene", "version": 1, "settings": {{{}}},
        "bodies": [{{"name": "a", {}}}, {{"name": "b", {}}}]}})",
                                         settings, first, second);
    Session session(parse_scene(text, "pair.json").value().document);
    session.select_pair(session.scene().bodies[0].id, session.scene().bodies[1].id);
    return session;
}

std::string crate_at(Real height, const std::string& more = "") {
    return fmt::format(R"("shape": {{"type": "box", "half_extents": [0.5, 0.5, 0.5]}}, "position": [0, {}, 0]{})",
                       height, more);
}

const std::string flat_floor = R"("shape": {"type": "plane"})";

Examination examination_of(const Session& session, const Experiment& experiment = {},
                           std::optional<PartPair> parts = {}) {
    return examine(*session.inspection(), session.world().settings().narrowphase.table, experiment, parts);
}

const LeafTrace& followed(const Examination& examination) {
    return examination.trace->leaves.at(examination.leaf);
}

ContactHistory whole_history(const Session& session) {
    HistoryReplay replay(session, *session.inspection());
    while (!replay.done())
        replay.advance(session.document());
    return replay.history();
}

}  // namespace

TEST_CASE("The simulation's own trace is shown when a search ran, and a labelled fresh run when none did") {
    const auto expect_fresh = [](const Session& session, const char* reason, Real distance) {
        const Examination examination = examination_of(session);
        INFO(examination.note);
        CHECK(examination.provenance == Provenance::fresh);
        CHECK(examination.note.find(reason) != std::string::npos);
        CHECK_FALSE(followed(examination).convex.runs.empty());
        CHECK(followed(examination).separation.distance == Approx(distance).margin(0.01));
    };
    Session resting = session_on_pair(crate_at(0.5), crate_at(-0.5, R"(, "motion": "static")"));
    const Examination first = examination_of(resting);
    CHECK(first.provenance == Provenance::simulated);
    CHECK(followed(first).separation.distance == resting.inspection()->closest.distance);
    CHECK_FALSE(followed(first).events.empty());

    resting.seek(5);
    expect_fresh(resting, "reused", 0);
    resting.seek(240);
    expect_fresh(resting, "awake", 0);
    expect_fresh(session_on_pair(crate_at(0), crate_at(5)), "bounds are apart", 4);
    expect_fresh(session_on_pair(crate_at(0), crate_at(0.75, R"(, "filter": {"response": "none"})")), "filters", -0.25);
}

TEST_CASE("A search that the simulation cut short comes with the exact distance") {
    const std::string drum = R"("shape": {"type": "cylinder", "radius": 1, "half_height": 1})";
    const Examination examination = examination_of(session_on_pair(drum, drum + R"(, "position": [1.8, 0, 1.8])"));
    CHECK(examination.provenance == Provenance::simulated);
    CHECK(followed(examination).separation.termination == Termination::separating_axis);
    CHECK(examination.exact_distance.value() == Approx(1.8 * std::sqrt(2.0) - 2));
}

TEST_CASE("Forced settings reach the run, and never the simulation") {
    const Session session = session_on_pair(crate_at(0), crate_at(1.005));
    const std::uint64_t hash = session.world().hash();
    Experiment experiment{.enabled = true, .algorithm = Algorithm::gjk, .search = {.start_direction = Vec3{0, 0, 2}}};
    const Examination aimed = examination_of(session, experiment);
    CHECK(aimed.provenance == Provenance::forced);
    CHECK(std::get<GjkTrace>(followed(aimed).convex.runs.at(0)).steps.at(0).direction == z_axis);

    experiment.search = {};
    experiment.warm = true;
    CHECK(std::get<GjkTrace>(followed(examination_of(session, experiment)).convex.runs.at(0)).start ==
          StartDirection::cached);
    CHECK(session.world().hash() == hash);
}

TEST_CASE("Any triangle can be followed, even one that the midphase pruned") {
    const Session session = session_on_pair(
        R"("shape": {"type": "sphere", "radius": 1}, "position": [0, 0.9, 0])",
        R"("shape": {"type": "mesh", "vertices": [[-1,0,-1],[1,0,-1],[0,0,1],[-1,-9,-1],[1,-9,-1],[0,-9,1]], "triangles": [[0,1,2],[3,4,5]]})");
    CHECK(followed(examination_of(session)).b.part.triangle == 0);
    const Examination far = examination_of(session, {}, PartPair{{}, {.triangle = 1}});
    CHECK(far.provenance == Provenance::fresh);
    CHECK(followed(far).separation.distance == Approx(8.9));
    CHECK(followed(examination_of(session, {}, PartPair{{}, {.triangle = 2}})).b.part.triangle == 0);
}

TEST_CASE("Two planes give a reason instead of steps") {
    const Examination examination = examination_of(session_on_pair(flat_floor, flat_floor, R"("dynamics": false)"));
    CHECK(examination.reason.starts_with("Two planes"));
    CHECK(Walkthrough(examination.trace, examination.leaf).leaf() == nullptr);
}

TEST_CASE("A point's history runs from its creation to now, or to when it was dropped") {
    Session session = session_on_pair(crate_at(0.7), flat_floor, R"("sleeping": false)");
    session.seek(90);
    const std::vector<Contact> contacts = session.inspection()->contacts;
    REQUIRE(contacts.size() == 4);
    const ContactHistory resting = whole_history(session);
    for (const Contact& contact : contacts) {
        const auto life = std::ranges::find_if(
            resting.lives(), [&](const PointLife& each) { return each.is_present && each.serial == contact.serial; });
        REQUIRE(life != resting.lives().end());
        CHECK(life->spells.front().event.fate == PointFate::created);
        CHECK(life->spells.front().first_frame == 90 - contact.age);
        CHECK(life->spells.back().last_frame == 90);
    }

    REQUIRE(session.edit(SetVelocity{session.scene().bodies[0].id, {0, 2, 0}}));
    session.seek(95);
    const ContactHistory thrown = whole_history(session);
    CHECK(std::ranges::count_if(thrown.lives(), &PointLife::dropped) == 4);
    for (const PointLife& life : thrown.lives()) {
        CHECK_FALSE(life.is_present);
        // Two metres a second lifts the crate past its contact threshold in one step.
        if (life.dropped()) CHECK(life.spells.back().first_frame == 91);
    }
}

TEST_CASE("A copied pair gives the same answer as a line, as a scene and in its test") {
    Session session =
        session_on_pair(crate_at(3, R"(, "angular_velocity": [1, 2, 3])"), crate_at(0, R"(, "motion": "static")"));
    session.seek(10);
    const Real distance = followed(examination_of(session)).separation.distance;
    const PairLine copied = pair_line_of(session.scene(), *session.inspection());

    const PairLine pasted = parse_pair_line(pair_line_text(copied)).value();
    CHECK(query_pair(pasted.a.placed(), pasted.b.placed()).separation.distance == Approx(distance).epsilon(1e-12));

    Session reopened(parse_scene(pair_scene_text(copied), "copy.json").value().document);
    reopened.select_pair(reopened.scene().bodies[0].id, reopened.scene().bodies[1].id);
    CHECK(reopened.inspection()->closest.distance == Approx(distance).epsilon(1e-12));

    const std::string test = pair_test_text(copied, {.algorithm = Algorithm::gjk_epa});
    CHECK(test.find(pair_line_text(copied)) != std::string::npos);
    CHECK(test.find("options.algorithm = Algorithm::gjk_epa;") != std::string::npos);
    CHECK(std::stod(test.substr(test.find("answer.distance - (") + 19)) == Approx(distance));
}

TEST_CASE("a pair copied as a test is the code in copied_pair_test.cpp, which compiles and passes") {
    const Session session = session_on_pair(crate_at(0.75), crate_at(0));
    const PairLine pair = pair_line_of(session.scene(), *session.inspection());
    const std::string kept =
        read_file(NARROWSCOPE_SOURCE_DIR "/tests/app/explain/copied_pair_test.cpp", 10'000).value();
    CHECK(kept == "// clang-format off\n" + pair_test_text(pair, {.algorithm = Algorithm::gjk_epa}));
}

TEST_CASE("a normal that leans over an inner edge gets a step of its own") {
    const std::string flat_field = R"("shape": {"type": "heightfield", "cell_size": 2, "heights": [[0, 0], [0, 0]]})";
    const Session session =
        session_on_pair(R"("shape": {"type": "sphere", "radius": 0.5}, "position": [0.03, 0.49, 0.03])", flat_field);
    const Examination examination = examination_of(session);
    const PairTrace& trace = *examination.trace;

    std::vector<std::size_t> with_the_step;
    for (std::size_t leaf = 0; leaf < trace.leaves.size(); ++leaf)
        for (const Step& step : steps_of(trace, leaf))
            if (step.title == "Inner edge") with_the_step.push_back(leaf);

    // The ball is over the triangle at +X, +Z, so only the other one meets it on their shared edge.
    REQUIRE(with_the_step.size() == 1);
    const LeafTrace& leaning = trace.leaves[with_the_step[0]];
    CHECK(leaning.b.part.triangle == 0);
    CHECK(leaning.separation.normal.x > 0.05);
}
