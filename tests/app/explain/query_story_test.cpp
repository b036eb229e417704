#include "app/explain/query/query_phrases.hpp"
#include "app/explain/query/query_story.hpp"
#include "app/explain/query/verdict_rows.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/documents.hpp"
#include "tests/support/random.hpp"

#include <fmt/format.h>

#include <set>

namespace narrowscope {
namespace {

using namespace testing;

bool tells(const QueryStep& step, std::string_view words) {
    UNSCOPED_INFO(step.sentence);
    return step.sentence.find(words) != std::string::npos;
}

BodyDescription& add_to_gallery(Document& document, const std::string& name, const Geometry& geometry,
                                const Vec3& position, Motion motion, Response response = Response::block) {
    BodyDescription& body = document.scene.bodies.emplace_back(new_body(document.new_id(), name, geometry, position));
    body.motion = motion;
    body.filter.responses[visibility_channel] = response;
    return body;
}

/// A ray runs 20 m along +X. The static bodies are searched first, so the crate undoes what was found behind it.
Document shooting_gallery() {
    Document document;
    add_to_gallery(document, "glass", Box{}, {2, 0, 0}, Motion::fixed, Response::none);
    add_to_gallery(document, "mist", Box{}, {4, 0, 0}, Motion::fixed, Response::touch);
    add_to_gallery(document, "ball", Sphere{0.5}, {6, 0.45, 0.45}, Motion::fixed);
    add_to_gallery(document, "crate", Box{}, {8, 0, 0}, Motion::dynamic);
    add_to_gallery(document, "fog", Box{}, {10, 0, 0}, Motion::fixed, Response::touch);
    add_to_gallery(document, "wall", Box{}, {12, 0, 0}, Motion::fixed);
    add_to_gallery(document, "lamp", Box{}, {9, 5, 0}, Motion::dynamic);
    QueryDescription& shot = document.scene.queries.emplace_back();
    shot.id = document.new_id();
    shot.name = "shot";
    shot.max_distance = 20;
    shot.filter.multi = true;
    return document;
}

QueryStep step_titled(const QueryStory& story, const std::string& title) {
    for (std::size_t step = 0; step < story.size(); ++step)
        if (QueryStep described = story.describe(step); described.title == title) return described;
    FAIL("no step is titled " << title);
    return {};
}

VerdictRow verdict_on(const Document& document, const std::string& name) {
    const std::vector<VerdictRow> rows = verdict_rows(LiveScene(document.scene), document.scene.queries[0]);
    return *std::ranges::find(rows, name, &VerdictRow::name);
}

TEST_CASE("A query's story tells each stage with its numbers", "[query story]") {
    const Session session(shooting_gallery());
    const QueryStory story(session, session.scene().queries[0]);
    CHECK(tells(story.describe(0), "whole reach, 20 m"));
    CHECK(tells(step_titled(story, "Pre-filter  ·  glass: none"), "body answers none to Visibility"));
    CHECK(tells(step_titled(story, "Pre-filter  ·  mist: touch"),
                "query answers block to WorldStatic, and mist answers touch to Visibility"));
    CHECK(tells(step_titled(story, "Record  ·  wall: blocks"), "from 20 m to 11.5 m"));
    CHECK(tells(step_titled(story, "Record  ·  crate: blocks"), "from 11.5 m to 7.5 m"));
    CHECK(tells(step_titled(story, "Record  ·  fog: culled"),
                "touch on fog at 9.5 m lies behind the new block at 7.5 m"));

    const QueryStep miss = step_titled(story, "Exact test  ·  ball: missed");
    CHECK(miss.miss.value().distance == Approx(0.45 * std::sqrt(2.0) - 0.5));
    CHECK(session.name_of(story.object(miss.index)) == "ball");

    const QueryStep result = story.describe(story.size() - 1);
    CHECK(tells(result, "crate at 7.5 m, 1 touch"));
    CHECK(tells(result, "5 of 7 bodies"));
    CHECK(result.tallies.back().dropped == 2);
    CHECK(story.next_in_stage(result.index, QueryStage::tree) == 1);
}

TEST_CASE("A step draws only what the query knows by then", "[query story]") {
    const Session session(shooting_gallery());
    const QueryStory story(session, session.scene().queries[0]);
    const auto marked = [&](const std::string& title, Colour colour) {
        DrawList list;
        story.draw(step_titled(story, title), list);
        std::set<long> places;
        for (const DrawPoint& point : list.points)
            if (point.colour == colour) places.insert(std::lround(10 * point.position.x));
        return places;
    };
    CHECK(marked("Start", palette::query_block).empty());
    CHECK(marked("Record  ·  wall: blocks", palette::query_block) == std::set{115L});
    CHECK(marked("Record  ·  wall: blocks", palette::query_touch) == std::set{35L, 95L});
    CHECK(marked("Record  ·  fog: culled", palette::query_block) == std::set{75L});
    CHECK(marked("Record  ·  fog: culled", palette::query_touch) == std::set{35L});
}

TEST_CASE("Every body gets a verdict, with its reason", "[query story]") {
    const Session session(shooting_gallery());
    std::vector<VerdictRow> rows = verdict_rows(session.live(), session.scene().queries[0]);
    sort_verdict_rows(rows, VerdictColumn::verdict, false);
    std::vector<std::string> lines;
    for (const VerdictRow& row : rows)
        lines.push_back(fmt::format("{} {}: {}", row.name, title_of(row.verdict.fate), row.reason));
    CHECK(lines == std::vector<std::string>{
                       "crate blocked: the nearest block", "mist touched: the query passes through it",
                       "fog behind the block: 2 m behind crate", "wall behind the block: 4 m behind crate",
                       "glass filtered: the body answers none to Visibility",
                       "ball missed: the query clears it by 0.1364 m", "lamp pruned: the query misses its own box"});
    const QueryStory story(session, session.scene().queries[0]);
    for (const VerdictRow& row : rows)
        CHECK(story.object(row.step().value()) == row.object);
}

TEST_CASE("A verdict names the side and the rule that decided", "[query story]") {
    Document document = shooting_gallery();
    QueryDescription& shot = document.scene.queries[0];
    std::string expected;
    SECTION("the query's response") {
        shot.filter.blocks &= ~(1U << world_static_channel);
        expected = "the query answers none to WorldStatic";
    }
    SECTION("the ignore list") {
        shot.ignored = {document.scene.id_named("mist")};
        expected = "the query's ignore list names it";
    }
    SECTION("the masks") {
        shot.filter.mask = 0b110;
        document.scene.bodies[1].filter.mask = 0b011;
        expected = "the two ignore masks share the bits 000010";
    }
    SECTION("object types") {
        shot.filter.by_object_type = true;
        shot.filter.object_types = 1U << physics_body_channel;
        expected = "the query's object types leave out WorldStatic";
    }
    SECTION("a rule before the exact test") {
        shot.rules = {{.test = RuleTest::name_starts_with, .text = "mi"}};
        expected = "the rule name-starts-with \"mi\" answers none";
    }
    SECTION("a rule after it") {
        shot.rules = {{.test = RuleTest::nearer_than, .value = 5}};
        expected = "the rule nearer-than 5 answers none to its hit";
    }
    SECTION("a single cast") {
        shot.filter.multi = false;
        expected = "a single cast keeps no touches";
    }
    SECTION("no room") {
        shot.options.touch_capacity = 0;
        expected = "the buffer holds only 0 touches";
    }
    SECTION("a pruner left out") {
        shot.options.search_static = false;
        expected = "the query leaves out the static pruner";
    }
    CHECK(verdict_on(document, "mist").reason == expected);
}

Document random_gallery(Random& random) {
    Document document = yard();
    for (int body = 0; body < 20; ++body) {
        const Geometry geometry = random.chance(0.5) ? Geometry{Box{}} : Geometry{Sphere{0.7}};
        add_to_gallery(document, "body " + std::to_string(body), geometry, random.vector(-2.5, 2.5),
                       random.chance(0.5) ? Motion::fixed : Motion::kinematic, static_cast<Response>(random.below(3)));
    }
    QueryDescription& query = document.scene.queries.emplace_back();
    query.id = document.new_id();
    query.name = "query";
    query.type = static_cast<QueryType>(random.below(4));
    query.shape = ShapeDescription::build(Sphere{0.8}).value();
    query.placement.position = random.vector(-3, 3);
    query.direction = random.vector(-1, 1) - query.placement.position;
    query.max_distance = 10;
    query.filter.multi = random.chance(0.7);
    query.options = {.any_hit = random.chance(0.15),
                     .no_block = random.chance(0.15),
                     .touch_capacity = random.chance(0.3) ? 1U : 100U,
                     .hits = {random.chance(0.3) ? MeshHits::all : MeshHits::nearest, random.chance(0.5)}};
    if (random.chance(0.3)) query.cached = document.scene.bodies[static_cast<std::size_t>(random.below(24))].id;
    if (random.chance(0.3)) query.rules = {{.test = RuleTest::starts_inside}};
    return document;
}

TEST_CASE("Any query's story ends in its untraced answer, and its reach never grows", "[query story]") {
    Random random(5);
    for (int trial = 0; trial < 60; ++trial) {
        CAPTURE(trial);
        const Session session(random_gallery(random));
        const QueryDescription& query = session.scene().queries[0];
        const QueryStory story(session, query);
        for (std::size_t step = 1; step < story.size(); ++step) {
            const QueryStep described = story.describe(step);
            DrawList list;
            story.draw(described, list);
            REQUIRE(described.sentence.ends_with('.'));
            REQUIRE(length(list.bounds().half_extents()) < 100);
            REQUIRE(story.reach(step) <= story.reach(step - 1));
            if (story.reach(step) < story.reach(step - 1)) REQUIRE(story.fate(step) == QueryFate::blocked);
        }
        const QueryAnswer& answer = *session.answer(query.id);
        CHECK(story.describe(story.size() - 1).tallies.back().kept == answer.touches.size() + (answer.block ? 1 : 0));

        const std::vector<VerdictRow> rows = verdict_rows(session.live(), query);
        REQUIRE(rows.size() == session.world().bodies().size());
        for (const VerdictRow& row : rows) {
            CHECK_FALSE(row.reason.empty());
            CHECK((row.verdict.fate == QueryFate::blocked) == (answer.block && answer.block->body == row.verdict.body));
        }
    }
}

}  // namespace
}  // namespace narrowscope
