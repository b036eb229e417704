#include "app/document/live_query.hpp"
#include "app/formats/resources.hpp"
#include "app/formats/scene_file.hpp"
#include "tests/support/catch.hpp"

namespace narrowscope {
namespace {

/// Along +X from the origin: the faces of "mist", "pane", "guard" and "wall" are at 1, 3, 5 and 7.
std::string corridor_with(std::string_view query, std::string_view more = "") {
    return fmt::format(R"({{"format": "narrowscope-scene", "version": 1, "channels": ["Weapon"], "bodies": [
        {{"name": "wall", "shape": {{"type": "box", "half_extents": [0.5, 2, 2]}}, "position": [7.5, 0, 0],
         "motion": "static"}},
        {{"name": "pane", "shape": {{"type": "box", "half_extents": [0.5, 2, 2]}}, "position": [3.5, 0, 0],
         "motion": "static", "filter": {{"responses": {{"Visibility": "touch"}}}}}},
        {{"name": "mist", "shape": {{"type": "sphere", "radius": 0.5}}, "position": [1.5, 0, 0], "motion": "kinematic",
         "filter": {{"response": "touch"}}}},
        {{"name": "guard", "shape": {{"type": "sphere", "radius": 0.5}}, "position": [5.5, 0, 0], "mass": 80,
         "filter": {{"channel": "Pawn", "mask": 1, "responses": {{"Visibility": "none"}}}}}}],
        "queries": [{{{}}}]{}}})",
                       query, more);
}

std::string ray_with(std::string_view keys) {
    return corridor_with(fmt::format(R"("type": "raycast", "direction": [4, 0, 0], "max_distance": 20, {})", keys));
}

Document query_document(const std::string& text) {
    Result<LoadedDocument> loaded = parse_scene(text, "s.json");
    if (!loaded) FAIL(loaded.error());
    CHECK(loaded->warnings.empty());
    return std::move(loaded->document);
}

/// The touches, then the block in brackets.
std::string hits_of(const LiveScene& live, const QueryDescription& query) {
    const QueryAnswer answer = run_query(live, query);
    std::string text;
    for (const QueryHit& touch : answer.touches)
        text += fmt::format("{} {:.5g}, ", live.name_of(touch.body), touch.distance);
    if (answer.block) text += fmt::format("[{} {:.5g}]", live.name_of(answer.block->body), answer.block->distance);
    return answer.touch_buffer_full ? text + " full" : text;
}

/// Also checks that saving changes neither the text nor the answer.
std::string hits_in(const std::string& text) {
    const Document document = query_document(text);
    const Document again = query_document(scene_text(document));
    CHECK(scene_text(again) == scene_text(document));
    std::string hits = hits_of(LiveScene(document.scene), document.scene.queries.at(0));
    CHECK(hits_of(LiveScene(again.scene), again.scene.queries.at(0)) == hits);
    return hits;
}

std::string query_error(const std::string& text) {
    const Result<LoadedDocument> loaded = parse_scene(text, "s.json");
    REQUIRE_FALSE(loaded);
    return loaded.error();
}

}  // namespace

TEST_CASE("Each key of a query has its effect, and survives a save") {
    const auto [keys, hits] = GENERATE(table<std::string, std::string>({
        {R"("multi": false)", "[wall 7]"},
        {R"("multi": true)", "mist 1, pane 3, [wall 7]"},
        {R"("origin": [-1, 0, 0])", "[wall 8]"},
        {R"("multi": true, "filter": {"channel": "weapon"})", "mist 1, [pane 3]"},
        {R"("filter": {"channel": "Weapon", "ignore": ["pane"]})", "[guard 5]"},
        {R"("filter": {"channel": "Weapon", "ignore": ["pane"], "mask": 3})", "[wall 7]"},
        {R"("multi": true, "filter": {"response": "overlap"})", "mist 1, pane 3, wall 7, "},
        {R"("multi": true, "filter": {"response": "none", "responses": {"WorldStatic": "block"}})", "pane 3, [wall 7]"},
        {R"("filter": {"object_types": ["Pawn", "WorldDynamic"]})", "[mist 1]"},
        {R"("multi": true, "filter": {"object_types": ["Pawn", "WorldDynamic"]})", "mist 1, guard 5, "},
        {R"("filter": {"object_types": []})", ""},
        {R"("filter": {"geometry": "complex"})", "[wall 7]"},
        {R"("multi": true, "search_static": false)", "mist 1, "},
        {R"("multi": true, "search_dynamic": false)", "pane 3, [wall 7]"},
        {R"("multi": true, "no_block": true)", "mist 1, pane 3, wall 7, "},
        {R"("multi": true, "touch_capacity": 1)", "mist 1, [wall 7] full"},
        {R"("any_hit": true, "cached": "wall", "filter": {"channel": "Weapon"})", "[wall 7]"},
        {R"("inflation": 0.25)", "[wall 6.75]"},
        {R"("pre_filter": [{"if": "name-starts-with", "value": "pa", "response": "block"}])", "[pane 3]"},
        {R"("filter": {"object_types": ["Pawn"]}, "pre_filter": [{"if": "lighter-than", "value": 81}])", ""},
        {R"("filter": {"object_types": ["Pawn"]}, "pre_filter": [{"if": "lighter-than", "value": 80}])", "[guard 5]"},
        {R"("pre_filter": [{"if": "soft"}, {"if": "asleep"}])", "[wall 7]"},
        {R"("multi": true, "post_filter": [{"if": "nearer-than", "value": 2}])", "pane 3, [wall 7]"},
        {R"("post_filter": [{"if": "steeper-than", "value": 1.5}])", ""},
        {R"("post_filter": [{"if": "steeper-than", "value": 1.6}])", "[wall 7]"},
        {R"("origin": [7.5, 0, 0])", "[wall 0]"},
        {R"("origin": [7.5, 0, 0], "post_filter": [{"if": "starts-inside", "response": "none"}])", ""},
    }));
    INFO(keys);
    CHECK(hits_in(ray_with(keys)) == hits);
}

TEST_CASE("A direction may have any length") {
    for (const char* length : {"1e-300", "1", "1e300"})
        CHECK(hits_in(corridor_with(fmt::format(R"("type": "raycast", "direction": [{}, 0, 0])", length))) ==
              "[wall 7]");
}

TEST_CASE("Sweeps, overlaps and contact queries answer from a scene file") {
    const std::string sweep = R"("type": "sweep", "shape": {"type": "sphere", "radius": 0.5}, "direction": [1, 0, 0])";
    CHECK(hits_in(corridor_with(sweep)) == "[wall 6.5]");
    CHECK(hits_in(corridor_with(sweep + R"(, "position": [6.75, 0, 0], "measure_initial_overlap": true)")) ==
          "[wall -0.25]");
    CHECK(hits_in(corridor_with(R"("type": "overlap", "shape": {"type": "sphere", "radius": 50})")) ==
          "mist 0, pane 0, wall 0, ");

    // The second probe is a millimetre short of the wall, which is within the contact threshold.
    for (const Real gap : {-0.1, 0.001}) {
        const Document document = query_document(corridor_with(fmt::format(
            R"("type": "contact", "shape": {{"type": "box", "half_extents": [0.3, 0.3, 0.3]}}, "position": [{}, 0, 0])",
            6.7 - gap)));
        const QueryAnswer answer = run_query(LiveScene(document.scene), document.scene.queries[0]);
        CHECK(answer.touches.size() == (gap < 0 ? 1 : 0));
        CHECK(answer.contacts.size() == 4);
        for (const QueryContact& contact : answer.contacts) {
            CHECK(contact.distance == Approx(gap));
            CHECK(contact.normal.x == Approx(-1));
        }
    }
}

TEST_CASE("A bad query is refused with its place and cause") {
    CHECK(query_error(corridor_with(R"("type": "raycast", "direction": [0, -0.0, 0])")) ==
          "s.json: queries[0].direction: must not be zero");
    CHECK_THAT(query_error(ray_with(R"("filter": {"channel": "Wepon"})")),
               holds_text("queries[0].filter.channel") && holds_text(R"(nearest is "Weapon")"));
    CHECK_THAT(query_error(ray_with(R"("filter": {"ignore": ["gaurd"]})")),
               holds_text("queries[0].filter.ignore[0]") && holds_text(R"(nearest is "guard")"));
    CHECK_THAT(query_error(ray_with(R"("cached": "wal")")), holds_text(R"(nearest is "wall")"));
    CHECK_THAT(query_error(ray_with(R"("name": "wall")")), holds_text("already the name of bodies[0]"));
    CHECK_THAT(query_error(ray_with(R"("inflation": -1)")), holds_text("inflation: must not be negative"));
    CHECK_THAT(query_error(ray_with(R"("filter": {"channel": "Camera", "object_types": ["Pawn"]})")),
               holds_text("keep one of the two"));
    CHECK_THAT(query_error(ray_with(R"("pre_filter": [{"if": "starts-inside"}])")), holds_text("post_filter"));
    CHECK_THAT(query_error(ray_with(R"("post_filter": [{"if": "steeper-than", "value": 45}])")),
               holds_text("post_filter[0].value: must be between 0 and 3.14"));
    CHECK_THAT(query_error(corridor_with(R"("type": "overlap", "shape": {"type": "heightfield", "cell_size": 1,
                                                                         "heights": [[0, 0], [0, 0]]})")),
               holds_text("queries[0].shape: a query needs a bounded convex shape"));
}

TEST_CASE("Queries are added, changed, moved and removed in mid-run") {
    const Document written = query_document(corridor_with(
        R"("name": "old", "type": "raycast", "direction": [1, 0, 0], "cached": "wall", "filter": {"ignore": ["wall"]})",
        R"(, "settings": {"gravity": [0, 0, 0]}, "inputs": [
        {"frame": 1, "type": "add-query", "query": {"name": "new", "type": "raycast", "direction": [1, 0, 0]}},
        {"frame": 2, "type": "move", "name": "new", "position": [1, 0, 0]},
        {"frame": 3, "type": "change-query", "name": "new", "query": {"name": "луч", "type": "raycast",
         "direction": [1, 0, 0], "filter": {"channel": "Weapon"}}},
        {"frame": 4, "type": "remove", "name": "wall"},
        {"frame": 5, "type": "remove", "name": "old"}])"));
    const Document document = query_document(scene_text(written));
    const auto last_query_at = [&](std::int64_t frame) {
        const LiveScene live = replay(document, frame);
        return live.scene().queries.back().name + hits_of(live, live.scene().queries.back());
    };
    CHECK(last_query_at(0) == "old");
    CHECK(last_query_at(1) == "new[wall 7]");
    CHECK(last_query_at(2) == "new[wall 6]");
    CHECK(last_query_at(3) == "луч[pane 3]");
    const QueryDescription orphan = scene_at(document, 4).queries.at(0);
    CHECK(orphan.ignored.empty());
    CHECK_FALSE(orphan.cached.valid());
    CHECK(replay(document, 5).scene().queries.size() == 1);
    CHECK(unique_name(document.scene, "old") == "old 2");
}

TEST_CASE("The shipped queries do what their scene's description says") {
    const LiveScene live(load_scene(data_folder() / "assets/scenes/queries.json").value().document.scene);
    const auto names_hit_by = [&](std::string_view name) {
        const QueryAnswer answer = run_query(live, *live.scene().find_query(live.scene().id_named(name)));
        std::string text;
        for (const QueryHit& touch : answer.touches)
            text += fmt::format("{} ", live.name_of(touch.body));
        return answer.block ? fmt::format("{}[{}]", text, live.name_of(answer.block->body)) : text;
    };
    CHECK(names_hit_by("sight") == "fog glass [wall]");
    CHECK(names_hit_by("shot") == "glass [pawn]");
    CHECK(names_hit_by("walk") == "trigger [crate]");
    CHECK(names_hit_by("blast") == "barrel ");
    CHECK(names_hit_by("footing") == "floor ");
}

}  // namespace narrowscope
