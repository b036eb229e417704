#include "app/document/live_scene.hpp"
#include "app/formats/scene_file.hpp"
#include "app/formats/text.hpp"
#include "tests/support/catch.hpp"

namespace narrowscope {
namespace {

/// Two balls that overlap, with more keys for the first one's filter and for the scene.
Result<LoadedDocument> parse_two_balls(std::string_view filter, std::string_view keys = R"("title": "")") {
    return parse_scene(fmt::format(R"({{"format": "narrowscope-scene", "version": 1, {}, "bodies": [
        {{"name": "left", "shape": {{"type": "sphere", "radius": 1}}, "filter": {{{}}}}},
        {{"name": "право", "shape": {{"type": "sphere", "radius": 1}}, "position": [1, 0, 0]}}]}})",
                                   keys, filter),
                       "s.json");
}

Document two_balls(std::string_view filter, std::string_view keys = R"("title": "")") {
    const Result<LoadedDocument> loaded = parse_two_balls(filter, keys);
    if (!loaded) FAIL(loaded.error());
    CHECK(loaded->warnings.empty());
    return loaded->document;
}

Document saved_and_read(const Document& document) {
    const Result<LoadedDocument> loaded = parse_scene(scene_text(document), "s.json");
    if (!loaded) FAIL(loaded.error());
    CHECK(scene_text(loaded->document) == scene_text(document));
    return loaded->document;
}

Response response_of_balls(const Document& document, std::int64_t steps = 0) {
    const World world = replay(document, steps).world;
    return world.admission(world.bodies()[0], world.bodies()[1]);
}

std::string numbered_channels(int count) {
    std::string names;
    for (int number = 0; number < count; ++number)
        names += fmt::format(R"({}"c{}")", number > 0 ? ", " : "", number);
    return fmt::format(R"("channels": [{}])", names);
}

}  // namespace

TEST_CASE("A scene's channels take the game's numbers first, and then the reserved ones") {
    const std::vector<std::string> names = two_balls("", numbered_channels(24)).scene.channel_names();
    REQUIRE(names.size() == 32);
    CHECK(names[7] == "Destructible");
    CHECK(names[14] == "c0");
    CHECK(names[31] == "c17");
    CHECK(names[8] == "c18");
    CHECK(names[13] == "c23");
    CHECK(two_balls(R"("channel": "gametracechannel18")").scene.bodies[0].filter.channel == 31);
    // A stock name that the scene uses means the scene's channel.
    const Document renamed = two_balls(R"("channel": "EngineTraceChannel1")", R"("channels": ["EngineTraceChannel1"])");
    CHECK(saved_and_read(renamed).scene.bodies[0].filter.channel == 14);
}

TEST_CASE("Every key of a filter is read, saved and given to the world") {
    const Document document = saved_and_read(two_balls(
        R"("channel": "Weapon", "response": "touch", "responses": {"Pawn": "none"}, "mask": 33, "group": 6, "group_mask": -3,
           "simple_geometry": false, "contact_events": false, "kinematic_pairs": true, "one_way": [0, 2, 0], "conveyor": [0.1, 0, 0])",
        R"("channels": ["Weapon"])"));
    const World world = LiveScene(document.scene).world;
    const BodyInfo& info = world.info(world.bodies()[0]);
    CHECK(info.filter == Filter{14, 0, 0xFFFFFFFB, 33, 0x62, 6, 0xFFFFFFFD});
    CHECK(info.rules == ContactRules{Vec3{0, 2, 0}, Vec3{0.1, 0, 0}});

    const Document dormant = saved_and_read(two_balls(R"("one_way": [0, 1, 0], "modify_contacts": false)"));
    CHECK(dormant.scene.bodies[0].filter.flags == 0x0B);
}

TEST_CASE("Groups, presets and excluded pairs in a file decide the pair") {
    CHECK(response_of_balls(two_balls("")) == Response::block);
    CHECK(response_of_balls(two_balls(R"("group_mask": 2)")) == Response::none);
    CHECK(response_of_balls(two_balls(R"("group": 0)")) == Response::none);
    CHECK(response_of_balls(two_balls(R"("preset": "Trigger")")) == Response::touch);
    CHECK(response_of_balls(two_balls(R"("preset": "trigger", "responses": {"PhysicsBody": "none"})")) ==
          Response::none);
    const Document excluded = two_balls("", R"("excluded_pairs": [["право", "left"], ["left", "право"]])");
    CHECK(excluded.scene.excluded_pairs.size() == 1);
    CHECK(response_of_balls(saved_and_read(excluded)) == Response::none);
}

TEST_CASE("Each preset is recognised again, and no two are alike") {
    for (const FilterPreset& preset : filter_presets()) {
        const FilterDescription filter =
            saved_and_read(two_balls(fmt::format(R"("preset": "{}")", preset.key))).scene.bodies[0].filter;
        CHECK(preset_of(filter, Motion::dynamic) == &preset);
    }
    CHECK(preset_of(two_balls(R"("channel": "Camera")").scene.bodies[0].filter, Motion::dynamic) == nullptr);
}

TEST_CASE("Channels named and pairs excluded in mid-run are saved, and replay") {
    Document document = two_balls("");
    const ExcludedPair pair{document.scene.bodies[0].id, document.scene.bodies[1].id};
    BodyDescription armed = document.scene.bodies[0];
    armed.filter.channel = 14;
    const std::vector<Edit> edits{NameChannels{{"Weapon"}}, ChangeBody{armed}, ExcludePair{pair},
                                  NameChannels{{"Оружие"}}, ChangeBody{armed}, ExcludePair{{pair.b, pair.a}, false}};
    std::int64_t frame = 0;
    for (const Edit& edit : edits) {
        REQUIRE(check_edit(scene_at(document, frame), edit));
        record_edit(document, ++frame, edit);
    }
    const Document read = saved_and_read(document);
    CHECK(response_of_balls(read, 2) == Response::block);
    CHECK(response_of_balls(read, 5) == Response::none);
    CHECK(response_of_balls(read, 6) == Response::block);
    CHECK(replay(read, 8).world.hash() == replay(document, 8).world.hash());

    Scene scene = scene_at(read, 5);
    CHECK(scene.channel_names()[*scene.bodies[0].filter.channel] == "Оружие");
    CHECK_FALSE(check_edit(scene, NameChannels{{"a", "A"}}));
    CHECK_FALSE(check_edit(scene, ExcludePair{{pair.a, ObjectId{99}}}));
    apply_edit(scene, RemoveObject{pair.b});
    CHECK(scene.excluded_pairs.empty());
}

TEST_CASE("A bad filter is refused with its place and the nearest names") {
    const auto check_error = [](const Result<LoadedDocument>& loaded, std::string_view expected) {
        REQUIRE_FALSE(loaded);
        CHECK(loaded.error().substr(0, expected.size()) == expected);
    };
    check_error(parse_two_balls(R"("channel": "Wepon")", R"("channels": ["Weapon"])"),
                R"(s.json: bodies[0].filter.channel: "Wepon" is not a channel; the nearest is "Weapon", then "Pawn")");
    check_error(parse_two_balls(R"("one_way": [0, 0, 0])"), "s.json: bodies[0].filter.one_way: must not be zero");
    check_error(parse_two_balls(R"("group": 4294967296)"), "s.json: bodies[0].filter.group: must be between");
    check_error(parse_two_balls("", R"("excluded_pairs": [["lift", "право"]])"),
                R"(s.json: excluded_pairs[0][0]: "lift" is not a body; the nearest is "left", then "право")");
    check_error(parse_two_balls("", R"("excluded_pairs": [["left", "left"]])"),
                "s.json: excluded_pairs[0]: needs two different bodies");
    check_error(parse_two_balls("", R"("excluded_pairs": ["left", "право"])"),
                "s.json: excluded_pairs[0]: expected a list of two");
    check_error(parse_two_balls("", R"("channels": ["PAWN"])"),
                R"(s.json: channels[0]: there is already a channel "Pawn")");
    check_error(parse_two_balls("", numbered_channels(25)), "s.json: channels: has 25 entries, and the limit is 24");
    CHECK(unknown_name("body", "ghost", {}) == R"("ghost" is not a body; there is none)");
}

}  // namespace narrowscope
