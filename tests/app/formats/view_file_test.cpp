#include "app/draw/overlay_switches.hpp"
#include "app/formats/breakpoint_spec.hpp"
#include "app/formats/scene_file.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/documents.hpp"

namespace narrowscope {
namespace {

Result<LoadedDocument> scene_with_marks(std::string_view keys) {
    return parse_scene(fmt::format(R"({{"format": "narrowscope-scene", "version": 1,
        "bodies": [{{"name": "a,b", "shape": {{"type": "plane"}}}}, {{"name": "球: 1", "shape": {{"type": "sphere", "radius": 1}}}}],
        "queries": [{{"name": "ray", "type": "raycast", "origin": [0, 5, 0], "direction": [0, -1, 0], "max_distance": 9}}],
        {}}})",
                                   keys),
                       "s.json");
}

std::string marks_error(std::string_view keys) {
    const Result<LoadedDocument> loaded = scene_with_marks(keys);
    return loaded ? "no error" : loaded.error();
}

}  // namespace

TEST_CASE("bookmarks and breakpoints read back as they were", "[bookmarks]") {
    Document document = testing::yard();
    Overlays overlays{.tetra_view = {TetraColouring::stress, 0, 0.37},
                      .selection_only = true,
                      .follow_phase = false,
                      .tree_depth = 3};
    for (const OverlaySwitch& overlay : overlay_switches())
        overlays.*overlay.flag = !(overlays.*overlay.flag);
    const Camera camera{{0.1, 1.0 / 3, -7}, 2.5, -9.1, 0.3, true, UpAxis::z};
    const Selection contact{{testing::sheet_id}, ElementKey{ElementKind::face_node_contact, 4, 3, 2, 1}};
    document.bookmarks = {{"注意: \"100%\"\nnext", {Cursor{7, Phase::narrowphase, 2, 5}, contact, camera, overlays}},
                          {"", {.cursor = Cursor{9}}}};
    document.breakpoints = {{BreakKind::penetration, testing::ball_id, testing::floor_id, 0.1 / 3, false},
                            {BreakKind::normal_turn, testing::drum_id, {}, 0.2},
                            {BreakKind::tunnel}};
    const LoadedDocument loaded = parse_scene(scene_text(document), "s.json").value();
    CHECK(loaded.warnings.empty());
    CHECK(loaded.document.bookmarks == document.bookmarks);
    CHECK(loaded.document.breakpoints == document.breakpoints);
}

TEST_CASE("a file tells apart objects that share a name, and forgets those that are gone", "[bookmarks]") {
    Document document = testing::yard();
    const ObjectId second_ball = document.new_id();
    const ObjectId deleted = document.new_id();
    document.inputs = {{3, RemoveObject{testing::ball_id}},
                       {3, AddBody{testing::new_body(second_ball, "ball", Sphere{1}, Vec3{9})}}};
    document.breakpoints = {{.a = second_ball}, {.a = testing::ball_id}, {.a = testing::crate_id, .b = deleted}};
    document.bookmarks = {{"", {Cursor{4}, Selection{{deleted, second_ball}}}}};
    const Document loaded = parse_scene(scene_text(document), "s.json").value().document;
    REQUIRE(loaded.breakpoints.size() == 2);
    CHECK(loaded.breakpoints[0].a == second_ball);
    CHECK(loaded.breakpoints[1].a == testing::ball_id);
    CHECK(loaded.bookmarks[0].view.selection == Selection{{second_ball}});
}

TEST_CASE("a bookmark's unknown keys warn, and stay with it when the list is sorted", "[bookmarks]") {
    const LoadedDocument loaded =
        scene_with_marks(R"("bookmarks": [{"frame": 9, "camera": {"rol": 1}}, {"FRAME": 2, "phase": "Solve"}])")
            .value();
    CHECK(loaded.warnings.size() == 1);
    const Document again = parse_scene(scene_text(loaded.document), "s.json").value().document;
    CHECK(again.bookmarks[0].view.cursor == Cursor{2, Phase::solve});
    CHECK(again.bookmarks[1].unknown_keys == std::vector<UnknownKey>{{"/camera/rol", "1"}});
}

TEST_CASE("a bad bookmark or breakpoint is an error that names its place", "[bookmarks]") {
    const std::vector<std::pair<std::string_view, std::string_view>> cases{
        {R"("bookmarks": [{"note": "x"}])", R"(bookmarks[0]: "frame" is missing)"},
        {R"("bookmarks": [{"frame": 1, "pairs": 2}])", "bookmarks[0].pairs: needs"},
        {R"("bookmarks": [{"frame": 1, "selection": ["rey"]}])", R"(the nearest is "ray")"},
        {R"("bookmarks": [{"frame": 1, "selection": [["ray", 2]]}])", "fewer than 2"},
        {R"("bookmarks": [{"frame": 1, "camera": {"distance": 0}}])", "bookmarks[0].camera.distance"},
        {R"("bookmarks": [{"frame": 1, "overlays": {"show": ["fat-bound"]}}])", R"(the nearest is "fat-bounds")"},
        {R"("breakpoints": [{"type": "tunel"}])", R"(the nearest is "tunnel")"},
        {R"("breakpoints": [{"type": "normal-turn", "angle": 30}])", "breakpoints[0]: the angle"},
        {R"("breakpoints": [{"type": "pair", "objects": ["ray"]}])", "is a query"},
        {R"("breakpoints": [{"type": "pair", "objects": ["a,b", "a,b"]}])", "named twice"}};
    for (const auto& [keys, expected] : cases) {
        const std::string error = marks_error(keys);
        INFO(error);
        CHECK(error.find(expected) != std::string::npos);
    }
}

TEST_CASE("a breakpoint on the command line may name objects that hold commas and colons", "[breakpoints]") {
    const Document document = scene_with_marks(R"("title": "")").value().document;
    const auto parse = [&](std::string word) { return parse_breakpoints(std::array{std::move(word)}, document); };
    CHECK(parse("Penetration=0.25:a,b,球: 1").value()[0] == Breakpoint{BreakKind::penetration, {1}, {2}, 0.25});
    CHECK(parse("tunnel:a,b").value()[0] == Breakpoint{BreakKind::tunnel, {1}});
    CHECK(parse("normal-turn=90deg").value()[0].limit == Approx(pi / 2));
    for (const char* bad : {"", "saved", "tunnel=1", "penetration=-1", "penetration=nan", "penetration=1deg",
                            "normal-turn=45", "pair:", "pair:ray", "query-change:a,b,球: 1"}) {
        INFO(bad);
        CHECK_FALSE(parse(bad));
    }
}

}  // namespace narrowscope
