/// Random use of the whole window. NARROWSCOPE_MONKEY_SEED picks other actions than the usual ones.
#include "app/formats/scene_file.hpp"
#include "app/ui/dialog.hpp"
#include "tests/app/ui/monkey.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/documents.hpp"

#include <cstdlib>

namespace narrowscope {
namespace {

using namespace testing;

constexpr int monkey_rounds = 5;
constexpr int actions_a_round = 100;

std::uint64_t first_monkey_seed() {
    const char* seed = std::getenv("NARROWSCOPE_MONKEY_SEED");  // NOLINT(concurrency-mt-unsafe): nothing sets it.
    return seed != nullptr ? std::strtoull(seed, nullptr, 10) : 0;
}

Document yard_with_a_ray() {
    Document document = yard();
    document.scene.queries = {
        {.id = document.new_id(), .name = "ray", .placement = {{0, 3, 0}}, .direction = {0, -1, 0}}};
    return document;
}

/// All that undo answers for: the starting scene and the inputs.
std::string run_as_text(const Document& document) {
    return scene_text({.scene = document.scene, .inputs = document.inputs});
}

/// What is on show, what a plain replay gives and what the saved file gives are the same bits.
void require_replayable(const Session& session) {
    const std::uint64_t shown = session.live().world.hash();
    REQUIRE(replay(session.document(), session.frame()).world.hash() == shown);
    const Result<LoadedDocument> reread = parse_scene(scene_text(session.document()), "monkey.json");
    if (!reread) FAIL(reread.error());
    REQUIRE(replay(reread->document, session.frame()).world.hash() == shown);
}

/// Holds Ctrl+Z or Ctrl+Y down until the history is at that position.
void travel_by_key(Monkey& monkey, Session& session, int key, std::size_t position) {
    for (std::size_t presses = session.history().size(); presses > 0 && session.history().position() != position;
         --presses)
        monkey.press({key, true});
    REQUIRE(session.history().position() == position);
    session.finish_seek();
}

}  // namespace

TEST_CASE("After thousands of random actions, undo gives back the first scene and redo the last") {
    const std::uint64_t seed = first_monkey_seed() + GENERATE(0U, 1U, 2U, 3U, 4U);
    CAPTURE(seed);
    HeadlessWindow window(seed % 5 == 0 ? load_scene(data_folder() / "assets/scenes/robot_arm.json")->document
                                        : yard_with_a_ray(),
                          {1600, 900});
    Session& session = window.bench().session;
    const std::string first = run_as_text(session.document());
    Monkey monkey(window, seed);

    // One that has hidden the panels for a while gets more time.
    for (int round = 0; round < monkey_rounds * (monkey.widgets_used() > 100 ? 1 : 3); ++round) {
        for (int action = 0; action < actions_a_round; ++action) {
            INFO("round " << round << ", action " << action << ", after: " << monkey.trail());
            REQUIRE_NOTHROW(monkey.act());
        }
        INFO("round " << round << ", after: " << monkey.trail());
        monkey.rest();
        REQUIRE_FALSE(ui::keyboard_is_taken());
        REQUIRE_FALSE(session.history().is_open());
        require_replayable(session);
        const std::string last = run_as_text(session.document());
        const std::size_t position = session.history().position();

        travel_by_key(monkey, session, 'Z', 0);
        REQUIRE(run_as_text(session.document()) == first);
        require_replayable(session);
        travel_by_key(monkey, session, 'Y', position);
        REQUIRE(run_as_text(session.document()) == last);
        require_replayable(session);
    }
    // A monkey that missed everything would pass all of the above.
    CHECK(monkey.widgets_used() > 100);
    CHECK(session.history().size() > 0);
}

TEST_CASE("Random actions never change a captured frame") {
    const LoadedDocument loaded = open_file(data_folder() / "assets/captures/ghost_bump.jsonl").value();
    HeadlessWindow window({}, {1280, 720});
    ui::Workbench& bench = window.bench();
    Monkey monkey(window, first_monkey_seed());
    for (int action = 0; action < actions_a_round * monkey_rounds; ++action) {
        if (!bench.session.capture()) bench.files.adopt(bench.ui, loaded, {}, true);
        INFO("action " << action << ", after: " << monkey.trail());
        REQUIRE_NOTHROW(monkey.act());
        const Session& session = bench.session;
        if (!session.capture()) continue;
        const CapturedFrame frame = session.capture()->frame(session.frame_on_show()).value();
        REQUIRE(session.world().bodies().size() == frame.bodies.size());
        for (const CapturedBody& body : frame.bodies)
            REQUIRE(session.world().rigid(session.live().body_of(body.id()))->pose.position == body.pose.position);
    }
    CHECK(monkey.widgets_used() > 50);
}

}  // namespace narrowscope
