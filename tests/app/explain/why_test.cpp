#include "app/explain/why/pair_past.hpp"
#include "app/explain/why/remedies.hpp"
#include "app/formats/scene_file.hpp"
#include "app/playback/session.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/documents.hpp"
#include "tests/support/random.hpp"

namespace narrowscope {
namespace {

bool says(const std::string& sentence, std::string_view words) {
    return sentence.find(words) != std::string::npos;
}

Document document_for_why(std::string_view members) {
    const Result<LoadedDocument> loaded =
        parse_scene(fmt::format(R"({{"format": "narrowscope-scene", "version": 1, {}}})", members), "why.json");
    INFO((loaded ? "" : loaded.error()));
    REQUIRE(loaded);
    return loaded->document;
}

/// Two objects of a document at one frame, as the window asks about them.
struct Question {
    Session session;
    ObjectId a;
    ObjectId b;

    Question(Document document, std::string_view first, std::string_view second, std::int64_t frame = 0)
        : session(std::move(document)), a(session.scene().id_named(first)), b(session.scene().id_named(second)) {
        session.seek(frame);
    }

    [[nodiscard]] bool is_query() const { return session.scene().find_query(a) != nullptr; }
    [[nodiscard]] Why why() const {
        return is_query() ? explain_query(session.live(), a, b) : explain_pair(session.live(), a, b);
    }
    [[nodiscard]] std::string failing() const {
        std::string names;
        for (const WhyGate& gate : why().gates)
            if (!gate.passed) names += (names.empty() ? "" : " ") + std::string(gate.name);
        return names;
    }
    [[nodiscard]] bool has_trap(std::string_view name) const {
        return std::ranges::count(why().traps, name, &WhyTrap::name) > 0;
    }

    /// Applies each as the window does, and checks that what it promised comes true.
    [[nodiscard]] std::vector<Remedy> proved_remedies() const {
        std::vector<Remedy> remedies =
            is_query() ? query_remedies(session.live(), a, b) : pair_remedies(session.live(), a, b);
        for (const Remedy& remedy : remedies) {
            INFO(remedy.title);
            Question changed = *this;
            for (const Edit& edit : remedy.edits)
                REQUIRE(changed.session.edit(edit));
            CHECK(changed.why().verdict == remedy.outcome);
        }
        return remedies;
    }
    [[nodiscard]] Remedy remedy(std::string_view words) const {
        std::string titles;
        for (const Remedy& remedy : proved_remedies()) {
            if (says(remedy.title, words)) return remedy;
            titles += remedy.title + "\n";
        }
        FAIL("no remedy says " << words << "; they are:\n" << titles);
        return {};
    }
};

constexpr std::string_view shooting_range = R"("settings": {"gravity": [0, 0, 0]}, "bodies": [
    {"name": "wall", "shape": {"type": "box", "half_extents": [0.05, 1, 1]}, "motion": "static"},
    {"name": "bullet", "shape": {"type": "sphere", "radius": 0.1}, "position": [-5, 0, 0], "velocity": [120, 0, 0]}])";

/// A V-shaped trough along Z, or a closed tetrahedron, as a hull.
BodyDescription hull_from_triangles(ObjectId id, bool closed) {
    const SourceMesh trough{{{-1, 1, -1}, {-1, 1, 1}, {0, 0, -1}, {0, 0, 1}, {1, 1, -1}, {1, 1, 1}},
                            {{0, 1, 2}, {1, 3, 2}, {2, 3, 4}, {3, 5, 4}}};
    const SourceMesh solid{{{-3, 0, -3}, {3, 0, -3}, {0, 0, 3}, {0, 3, 0}},
                           {{0, 1, 2}, {0, 3, 1}, {1, 3, 2}, {2, 3, 0}}};
    BodyDescription body =
        testing::new_body(id, "bowl", HullGeometry{{std::make_shared<SourceMesh>(closed ? solid : trough)}}, Vec3{0});
    body.motion = Motion::fixed;
    return body;
}

QueryDescription random_query_for_why(testing::Random& random, ObjectId id) {
    QueryDescription query{.id = id, .name = "probe", .type = static_cast<QueryType>(random.below(3))};
    query.placement.position = Vec3{query.is_cast() ? -3 : 0, 0, 0} + random.vector(-0.4, 0.4);
    query.shape = ShapeDescription::build(Sphere{0.5}).value();
    query.max_distance = random.uniform(1, 7);
    query.filter.multi = random.chance(0.5);
    query.filter.by_object_type = random.chance(0.3);
    query.filter.object_types = static_cast<std::uint32_t>(random.below(64));
    query.filter.mask = static_cast<std::uint8_t>(random.below(2));
    query.options.search_static = random.chance(0.8);
    query.options.any_hit = random.chance(0.1);
    query.options.no_block = random.chance(0.1);
    if (random.chance(0.2)) query.options.touch_capacity = 1;
    if (random.chance(0.2)) query.ignored = {ObjectId{1}};
    if (random.chance(0.3)) query.rules = {{RuleTest::nearer_than, static_cast<Response>(random.below(3)), 2}};
    return query;
}

}  // namespace

TEST_CASE("why names the side whose filter objects, and the other pairs that its remedy changes") {
    const Question question(document_for_why(R"("bodies": [
        {"name": "floor", "shape": {"type": "plane"}},
        {"name": "pillar", "shape": {"type": "sphere", "radius": 1}, "position": [1.5, 1, 0], "motion": "static"},
        {"name": "post", "shape": {"type": "sphere", "radius": 1}, "position": [9, 1, 0], "motion": "static"},
        {"name": "ghost", "shape": {"type": "sphere", "radius": 1}, "position": [0, 0.9, 0],
         "filter": {"responses": {"WorldStatic": "none"}}}])"),
                            "floor", "ghost");
    CHECK(question.why().verdict == "floor and ghost do not collide: ghost ignores the WorldStatic channel.");
    CHECK(question.failing() == "filter response");
    CHECK(question.why().distance.value() == Approx(-0.1));
    CHECK(says(question.why().happened, "no pair"));
    const std::vector<Remedy> remedies = question.proved_remedies();
    REQUIRE(remedies.size() == 1);
    CHECK(remedies[0].title == "Make ghost block the WorldStatic channel");
    CHECK(remedies[0].side_effects ==
          std::vector<std::string>{"pillar and ghost now collide", "ghost would block post if they met"});
}

TEST_CASE("the first remedy for a silent trigger makes it report, and leaves it a trigger") {
    const auto first_remedy = [](std::string_view pawn_keys) {
        const Question question(document_for_why(fmt::format(R"("bodies": [
            {{"name": "zone", "shape": {{"type": "sphere", "radius": 2}}, "motion": "static", "filter": {{"preset": "trigger"}}}},
            {{"name": "pawn", "shape": {{"type": "sphere", "radius": 1}}, {}}}])",
                                                             pawn_keys)),
                                "zone", "pawn");
        const Remedy remedy = question.proved_remedies().at(0);
        CHECK(says(remedy.outcome, "overlap, but with no force"));
        return remedy.title;
    };
    CHECK(first_remedy(R"("motion": "kinematic")") == "Make zone kinematic, with kinematic pairs");
    CHECK(first_remedy(R"("filter": {"responses": {"WorldDynamic": "none"}})") ==
          "Make pawn only touch the WorldDynamic channel");
}

TEST_CASE("a remedy answers every gate that fails") {
    const Question question(document_for_why(R"("bodies": [
        {"name": "floor", "shape": {"type": "plane"}, "filter": {"response": "touch"}},
        {"name": "sign", "shape": {"type": "sphere", "radius": 1}, "position": [0, 3, 0], "motion": "static"}])"),
                            "floor", "sign", 3);
    CHECK(question.failing() == "motion bounds distance response");
    CHECK(question.remedy("Make sign dynamic").title ==
          "Make sign dynamic, make floor block the PhysicsBody channel, and move sign by 2 m along (0, -1, 0)");
}

TEST_CASE("every pair of a yard has a remedy that flips its verdict, at the start and in mid-run") {
    const std::array<std::string_view, 5> names{"floor", "crate", "drum", "ball", "sheet"};
    for (const std::int64_t frame : {0, 100}) {
        Question question(testing::yard(), "floor", "crate", frame);
        for (std::size_t first = 0; first < names.size(); ++first) {
            for (std::size_t second = first + 1; second < names.size(); ++second) {
                question.a = question.session.scene().id_named(names[first]);
                question.b = question.session.scene().id_named(names[second]);
                const Why why = question.why();
                INFO("frame " << frame << ": " << why.verdict);
                const auto flips = [&](const Remedy& remedy) {
                    return says(remedy.outcome, " collide, with ") != why.colliding;
                };
                CHECK(std::ranges::any_of(question.proved_remedies(), flips));
            }
        }
    }
}

TEST_CASE("why spots tunnelling in its step, remembers it afterwards, and offers ccd") {
    const Document document = document_for_why(shooting_range);
    CHECK(!Question(document, "wall", "bullet", 1).why().tunnelled);
    CHECK(!Question(document, "wall", "bullet", 3).why().tunnelled);
    const Question question(document, "wall", "bullet", 2);
    CHECK(question.has_trap("tunnelling"));
    CHECK(says(question.why().verdict, "bullet tunnels through wall: it moves 2 m"));
    CHECK(says(question.remedy("Turn on ccd for bullet").outcome, "continuous detection stops them"));

    PairPast past(LiveScene(document.scene), question.a, question.b);
    while (past.run().world.frame() < 20)
        past.advance(document);
    CHECK(past.frame() == 2);
    CHECK(past.tunnelled());
    CHECK(past.run().world.hash() == replay(document, 20).world.hash());
}

TEST_CASE("why tells a hull's filling from its mesh's material") {
    for (const bool closed : {false, true}) {
        Document document = document_for_why(R"("bodies": [
            {"name": "ball", "shape": {"type": "sphere", "radius": 0.1}, "position": [0, 1.05, 0]}], "queries": [
            {"name": "ray", "type": "raycast", "origin": [0.2, 5, 0], "direction": [0, -1, 0], "max_distance": 9}])");
        document.scene.bodies.push_back(hull_from_triangles(document.new_id(), closed));
        for (const std::string_view name : {"ball", "ray"}) {
            CAPTURE(closed, name);
            const Question question(document, name, "bowl");
            CHECK(question.why().colliding);
            CHECK(question.has_trap("hollow-hull") == !closed);
            if (!closed) CHECK(question.remedy("exact mesh").edits.size() == 1);
        }
    }
}

TEST_CASE("why spots an inner edge, and offers the fix") {
    const auto sliding_at = [](std::string_view x) {
        return Question(document_for_why(fmt::format(R"("settings": {{"fix_inner_edges": false}}, "bodies": [
            {{"name": "floor", "shape": {{"type": "heightfield", "cell_size": 4, "heights": [[0, 0, 0], [0, 0, 0]]}}}},
            {{"name": "ball", "shape": {{"type": "sphere", "radius": 0.5}}, "position": [{}, 0.495, 1]}}])",
                                                     x)),
                        "floor", "ball");
    };
    CHECK(!sliding_at("-1").has_trap("inner-edge"));
    CHECK(sliding_at("-0.05").has_trap("inner-edge"));
    CHECK(sliding_at("-0.05").remedy("inner-edge fix").side_effects.empty());
}

TEST_CASE("why explains a ray's hits, touches and misses") {
    const Document document = document_for_why(R"("bodies": [
        {"name": "fog", "shape": {"type": "sphere", "radius": 1}, "filter": {"responses": {"Visibility": "touch"}}},
        {"name": "glass", "shape": {"type": "sphere", "radius": 1}, "position": [3, 0, 0],
         "filter": {"responses": {"Visibility": "none"}}},
        {"name": "wall", "shape": {"type": "sphere", "radius": 1}, "position": [6, 0, 0]},
        {"name": "pawn", "shape": {"type": "sphere", "radius": 1}, "position": [9, 0, 0]},
        {"name": "bird", "shape": {"type": "sphere", "radius": 1}, "position": [2, 4, 0]}], "queries": [
        {"name": "ray", "type": "raycast", "origin": [0, 0, 0], "direction": [1, 0, 0], "max_distance": 20, "multi": true}])");
    const auto about = [&](std::string_view body) { return Question(document, "ray", body); };
    CHECK(about("wall").why().verdict == "ray hits wall after 5 m.");
    CHECK(about("wall").remedy("ignore wall").side_effects == std::vector<std::string>{"ray is now blocked by pawn"});
    CHECK(about("glass").why().verdict == "ray does not hit glass: glass ignores the Visibility channel.");
    CHECK(about("glass").remedy("block the Visibility").outcome == "ray hits glass after 2 m.");
    CHECK(about("pawn").why().verdict == "ray does not hit pawn: wall blocks it first, at 5 m.");
    CHECK(about("pawn").remedy("ignore wall").outcome == "ray hits pawn after 8 m.");
    CHECK(about("bird").why().verdict == "ray does not hit bird: it passes 3 m away.");
    CHECK(about("bird").failing() == "bounds distance");
    CHECK(about("bird").remedy("Move bird").edits.size() == 1);
    CHECK(about("fog").failing() == "response");
    CHECK(about("fog").has_trap("starts-inside"));
    CHECK(!about("wall").has_trap("starts-inside"));
}

TEST_CASE("a query's gates all pass exactly when its result holds the body, on random scenes") {
    int hits = 0;
    for (std::uint64_t seed = 0; seed < 150; ++seed) {
        testing::Random random(seed);
        Document document;
        for (int index = 0; index < 4; ++index) {
            BodyDescription body =
                testing::new_body(document.new_id(), fmt::format("body {}", index), Box{random.vector(0.2, 0.7)},
                                  Vec3{random.uniform(-3, 3), 0, 0} + random.vector(-0.6, 0.6));
            body.motion = static_cast<Motion>(random.below(3));
            body.filter.response = random.chance(0.5) ? Response::block : static_cast<Response>(random.below(2));
            body.filter.mask = random.chance(0.2) ? 1 : 0;
            document.scene.bodies.push_back(body);
        }
        const QueryDescription query = random_query_for_why(random, document.new_id());
        document.scene.queries = {query};
        const LiveScene live(document.scene);
        const QueryAnswer answer = run_query(live, query);
        const bool lists_all =
            !query.is_cast() || query.options.no_block || (query.filter.by_object_type && query.filter.multi);
        for (const BodyId body : live.world.bodies()) {
            const Why why = explain_query(live, query.id, live.object_of(body));
            INFO("seed " << seed << ": " << why.verdict);
            const bool touched = std::ranges::count(answer.touches, body, &QueryHit::body) > 0;
            REQUIRE(why.colliding == ((answer.block && answer.block->body == body) || (touched && lists_all)));
            REQUIRE(why.colliding == std::ranges::all_of(why.gates, &WhyGate::passed));
            hits += why.colliding ? 1 : 0;
            if (seed < 25) CHECK(!Question(document, "probe", live.name_of(body)).proved_remedies().empty());
        }
    }
    CHECK(hits > 30);
}

}  // namespace narrowscope
