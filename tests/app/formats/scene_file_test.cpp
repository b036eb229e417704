#include "app/document/live_scene.hpp"
#include "app/formats/files.hpp"
#include "app/formats/open_file.hpp"
#include "app/formats/pair_line.hpp"
#include "app/formats/resources.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/random.hpp"
#include "tests/support/scratch_folder.hpp"

#include <bit>

namespace narrowscope {
namespace {

std::string sample_text() {
    return *read_file(NARROWSCOPE_SOURCE_DIR "/tests/app/formats/samples/version_1.json", 1U << 20U);
}

std::string scene_with(std::string_view keys) {
    return fmt::format(R"({{"format": "narrowscope-scene", "version": 1, {}}})", keys);
}

std::string ball_with(std::string_view keys) {
    return scene_with(fmt::format(R"("bodies": [{{"shape": {{"type": "sphere", "radius": 1}}, {}}}])", keys));
}

std::string body_shaped(std::string_view keys) {
    return scene_with(fmt::format(R"("bodies": [{{"shape": {{{}}}}}])", keys));
}

std::string cloth_with(std::string_view keys) {
    return scene_with(fmt::format(
        R"("soft_bodies": [{{"source": {{"type": "cloth", "size": [1, 1], "resolution": [2, 2]}}, {}}}])", keys));
}

LoadedDocument parsed(std::string_view text) {
    Result<LoadedDocument> loaded = parse_scene(text, "s.json");
    if (!loaded) FAIL(loaded.error());
    return std::move(*loaded);
}

void check_refused(const std::string& text, std::string_view message) {
    const Result<LoadedDocument> loaded = parse_scene(text, "s.json");
    INFO(text.substr(0, 300));
    REQUIRE_FALSE(loaded);
    INFO(loaded.error());
    CHECK(loaded.error().starts_with("s.json: "));
    CHECK(loaded.error().find(message) != std::string::npos);
}

}  // namespace

TEST_CASE("The version 1 sample means what it says") {
    const LoadedDocument loaded = parsed(sample_text());
    const Scene& scene = loaded.document.scene;
    CHECK(loaded.warnings.empty());
    CHECK(scene.settings.gravity == Vec3{0, -5, 0});
    CHECK(scene.settings.narrowphase.manifold == ManifoldMode::one_point);
    CHECK(scene.settings.narrowphase.table.at(ShapeType::box, ShapeType::box).algorithm == Algorithm::gjk_epa);
    REQUIRE(scene.bodies.size() == 10);

    const BodyDescription& crate = scene.bodies[1];
    CHECK(crate.placement.rotation == Quat{2, 0, 2, 0});
    const Filter filter = crate.filter.resolved(crate.motion);
    CHECK(scene.channel_names()[filter.channel] == "Weapon");
    CHECK(filter.response_to(world_static_channel) == Response::block);
    CHECK(filter.response_to(2) == Response::none);
    CHECK(filter.response_to(physics_body_channel) == Response::touch);
    CHECK(scene.bodies[0].motion == Motion::fixed);
    CHECK(scene.bodies[2].motion == Motion::kinematic);
    CHECK(bounds_of(scene.bodies[8].shape.shape()) == Aabb{{-2, 0, -1}, {2, 0.5, 1}});

    const LiveScene live = replay(loaded.document, loaded.document.frame);
    const SoftBody& sheet = *live.world.soft(live.body_of(scene.soft_bodies[0].id));
    CHECK(std::count_if(sheet.nodes.begin(), sheet.nodes.end(), std::mem_fn(&SoftNode::pinned)) == 4);
    CHECK(live.scene().find_named("pill") == nullptr);
    // Two steps of a quarter second at 2 m/s, without gravity.
    const RigidBody& later = *live.world.rigid(live.body_of(live.scene().find_named("later")->id));
    CHECK(distance(later.pose.position, Vec3{1, 20, 0}) < 1e-12);
}

TEST_CASE("A saved scene reopens as the same simulation") {
    std::vector<std::string> texts{sample_text()};
    REQUIRE(shipped_scenes().size() >= 6);
    for (const ShippedScene& shipped : shipped_scenes())
        texts.push_back(*read_file(shipped.file, 1U << 24U));
    for (const std::string& text : texts) {
        const LoadedDocument first = parsed(text);
        const std::string saved = scene_text(first.document);
        const LoadedDocument second = parsed(saved);
        INFO(first.document.scene.title);
        CHECK(first.warnings.empty());
        CHECK(scene_text(second.document) == saved);
        CHECK(replay(second.document, 8).world.hash() == replay(first.document, 8).world.hash());
    }
}

TEST_CASE("Numbers survive a save bit for bit") {
    testing::Random random(3);
    Document document = parsed(ball_with(R"("name": "ball")")).document;
    BodyDescription& ball = document.scene.bodies[0];
    using Bits = std::array<std::uint64_t, 3>;
    for (int trial = 0; trial < 200; ++trial) {
        ball.placement = {random.vector(-1, 1) * random.magnitude(1e-300, 1e9), random.rotation() * 1.7};
        ball.velocity = {0, -0.0, trial % 2 == 0 ? 0 : 5e-324};
        const BodyDescription again = parsed(scene_text(document)).document.scene.bodies[0];
        REQUIRE(again.placement == ball.placement);
        REQUIRE(std::bit_cast<Bits>(again.velocity) == std::bit_cast<Bits>(ball.velocity));
    }
}

TEST_CASE("Scenes read alike however an editor saved them") {
    const std::string clean =
        ball_with("\n\"name\": \"Ball\", \"motion\": \"static\", \"filter\": {\"channel\": \"Pawn\"}");
    const std::string expected = scene_text(parsed(clean).document);
    std::string little = "\xFF\xFE";
    std::string big;
    for (const char letter : clean) {
        little += {letter, '\0'};
        big += {'\0', letter};
    }
    const std::string untidy = ball_with(
        "\r\n\r\n\t\"Name\": \"Ball\", /* why */ \"MOTION\": \"Static\", \"filter\": {\"channel\": \"pawn\"}");
    for (const std::string& text : {"\xEF\xBB\xBF" + clean, little, big, untidy})
        CHECK(scene_text(parsed(text).document) == expected);
}

TEST_CASE("Unknown keys warn with the nearest one, and are saved again") {
    const LoadedDocument loaded = parsed(scene_with(R"("a/b~": 7, "bodies": [
        {"shape": {"type": "plane", "tint": "red"}, "postion": [0, 1, 0], "filter": {"team": 12}}])"));
    REQUIRE(loaded.warnings.size() == 4);
    CHECK(loaded.warnings[2] == R"(s.json: bodies[0]: unknown key "postion" has no effect; the nearest is "position")");
    const std::string saved = scene_text(loaded.document);
    for (const char* kept : {R"("a/b~": 7)", R"({"type": "plane", "tint": "red"})", R"("postion": [0, 1, 0])",
                             R"("filter": {"team": 12})"})
        CHECK(saved.find(kept) != std::string::npos);
}

TEST_CASE("Unnamed bodies get names that no other body has") {
    const Scene scene = parsed(scene_with(R"("bodies": [{"shape": {"type": "plane"}}, {"shape": {"type": "plane"}},
                                             {"name": "plane", "shape": {"type": "plane"}}])"))
                            .document.scene;
    CHECK(scene.bodies[0].name == "plane 2");
    CHECK(scene.bodies[1].name == "plane 3");
    CHECK(scene.bodies[2].name == "plane");
}

TEST_CASE("A bad scene gets one message with the place and the cause") {
    check_refused("", "empty");
    check_refused("[1]", "expected an object");
    check_refused("{}", "not a scene file");
    check_refused("{\n\"format\": 1,\n}", "line 3, column 1: JSON allows no comma");
    check_refused(std::string(5000, '['), "nested deeper");
    check_refused(R"({"format": "narrowscope-scene", "version": 2})", "version: the file is of version 2");
    check_refused(ball_with(R"("mass": 1, "mass": 2)"), "bodies[0].mass: the key is repeated");
    check_refused(ball_with(R"("mass": 1, "Mass": 2)"), "bodies[0].mass: the key is repeated");
    check_refused(ball_with(R"("mass": "2")"), "bodies[0].mass: expected a number");
    check_refused(ball_with(R"("mass": 1e999)"), "finite");
    check_refused(ball_with(R"("mass": 0)"), "bodies[0].mass: must be positive");
    check_refused(ball_with(R"("position": [1, 2])"), "bodies[0].position: expected a list of 3 numbers");
    check_refused(ball_with(R"("rotation": [0, 0, 0, 0])"), "bodies[0].rotation: the quaternion is zero");
    check_refused(ball_with(R"("filter": {"responses": {"Pwan": "none"}})"), R"(the nearest is "Pawn")");
    check_refused(body_shaped(R"("type": "spere")"), R"(the nearest is "sphere")");
    check_refused(body_shaped(R"("type": "sphere", "raduis": 1)"), R"("radius" is missing; is "raduis")");
    check_refused(body_shaped(R"("type": "sphere", "radius": -1)"), "bodies[0].shape.radius: must be positive, not -1");
    check_refused(body_shaped(R"("type": "hull", "points": [])"), "shape.points: needs at least 1");
    check_refused(body_shaped(R"("type": "hull", "file": "absent.obj")"), "shape.file: absent.obj: cannot be read");
    check_refused(body_shaped(R"("type": "mesh", "vertices": [[0, 0, 0]], "triangles": [[0, 0, 1]])"),
                  "shape.triangles[0]: there is no vertex 1");
    check_refused(body_shaped(R"("type": "heightfield", "cell_size": 1, "heights": [[0, 0], [0]])"), "heights[1]");
    check_refused(body_shaped(R"("type": "compound", "children": [{"shape": {"type": "plane"}}])"),
                  "children[0].shape");
    check_refused(cloth_with(R"("pins": {"nodes": [4]})"), "soft_bodies[0].pins.nodes: there is no node 4");
    check_refused(scene_with(R"("soft_bodies": [{"source": {"type": "rope"}}])"), R"("length" is missing)");
    check_refused(
        scene_with(R"("soft_bodies": [{"source": {"type": "cloth", "size": [1, 1], "resolution": [9e4, 9e4]}}])"),
        "the limit is");
    check_refused(scene_with(R"("bodies": [{"name": "x", "shape": {"type": "plane"}},
                                           {"name": "x", "shape": {"type": "plane"}}])"),
                  R"(bodies[1].name: "x" is already the name of bodies[0])");
    check_refused(scene_with(R"("settings": {"dispatch": [{"a": "sphere", "b": "box", "algorithm": "sat"}]})"),
                  "not a handler for sphere and box");
    check_refused(scene_with(R"("inputs": [{"frame": 1, "type": "remove", "name": "x"}])"), "inputs[0].name");
}

TEST_CASE("A scene cut short anywhere is refused") {
    const std::string text = sample_text();
    for (std::size_t length = 0; length < text.rfind('}'); length += 7)
        REQUIRE_FALSE(parse_scene(text.substr(0, length), "s.json"));
}

TEST_CASE("Mesh files stay found when a scene is saved elsewhere") {
    const testing::ScratchFolder folder;
    folder.write("modèles/四面体.OBJ", "v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\n");
    const auto first =
        folder.write("a.json", body_shaped(R"("type": "hull", "file": "modèles\\四面体.OBJ", "scale": [2, 3, 4])"));
    const auto second = folder.write("deeper/b.json", "old");
    REQUIRE(save_scene(open_file(first).value().document, second));
    CHECK(folder.read("deeper/b.json").find(R"("../modèles/四面体.OBJ")") != std::string::npos);
    CHECK(bounds_of(open_file(second).value().document.scene.bodies[0].shape.shape()).max == Vec3{2, 3, 4});
}

TEST_CASE("A save replaces a link's target, and a failed one leaves nothing behind") {
    const testing::ScratchFolder folder;
    std::filesystem::create_symlink(folder.write("real.json", "old"), folder.path() / "link.json");
    REQUIRE(save_scene({}, folder.path() / "link.json"));
    CHECK(folder.read("real.json") == scene_text({}));
    CHECK_FALSE(save_scene({}, folder.path() / "absent" / "a.json"));
    CHECK_FALSE(save_scene({}, folder.path()));
    CHECK(std::distance(std::filesystem::directory_iterator(folder.path()), {}) == 2);
}

TEST_CASE("A pair survives as a line and as a scene") {
    const Scene scene = parsed(sample_text()).document.scene;
    const PairLine pair{"17", {scene.bodies[1].shape, scene.bodies[1].placement}, {scene.bodies[9].shape, {}}};
    const std::string line = pair_line_text(pair);
    const Result<PairLine> again = parse_pair_line(line);
    REQUIRE(again);
    CHECK(again->id == "17");
    CHECK(again->a.placement == pair.a.placement);
    CHECK(pair_line_text(*again) == line);

    const Scene reopened = parsed(scene_text(pair_as_document(pair))).document.scene;
    CHECK_FALSE(reopened.settings.dynamics);
    CHECK(reopened.bodies.at(1).shape.type() == ShapeType::compound);
}

}  // namespace narrowscope
