#include "app/formats/scene_file.hpp"
#include "app/playback/session.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/documents.hpp"

#include <random>

namespace narrowscope {
namespace {

using namespace testing;

std::string run_text(const Session& session) {
    Document document = session.document();
    document.frame = 0;
    return scene_text(document);
}

Edit some_edit(Session& session, std::mt19937& dice) {
    const std::vector<BodyDescription>& bodies = session.scene().bodies;
    BodyDescription body = bodies[1 + dice() % (bodies.size() - 1)];
    const Vec3 position{dice() % 7, 1 + dice() % 5, dice() % 3};
    switch (dice() % 5) {
    case 0: return AddBody{new_body(session.new_id(), unique_name(session.scene(), "new"), Sphere{}, position)};
    case 1: return bodies.size() > 3 ? Edit{RemoveObject{body.id}} : Edit{SetVelocity{body.id, position}};
    case 2: return HoldNode{sheet_id, 0, position};
    case 3: body.mass += 1; return ChangeBody{body};
    default: return MoveObject{body.id, {position}};
    }
}

TEST_CASE("Any place in a random history gives back its document, and the run that a replay gives") {
    std::mt19937 dice(GENERATE(1U, 2U, 3U));
    Session session(yard());
    std::vector<std::string> texts{run_text(session)};
    for (int gesture = 0; gesture < 60; ++gesture) {
        if (dice() % 3 == 0) {
            const std::size_t position = dice() % 2 == 0 ? dice() % texts.size() : texts.size() - 1;
            session.go_to_history(position);
            session.finish_seek();
            REQUIRE(run_text(session) == texts[position]);
            REQUIRE(session.live().world.hash() == replay(session.document(), session.frame()).world.hash());
            continue;
        }
        const std::size_t before = session.history().position();
        session.seek(dice() % 4 == 0 ? 0 : static_cast<std::int64_t>(dice() % 40));
        if (dice() % 8 == 0 && !session.document().inputs.empty()) {
            session.restart();
        } else {
            for (auto edits = 1 + dice() % 4; edits > 0; --edits) {
                REQUIRE(session.edit(some_edit(session, dice)).has_value());
                if (dice() % 3 == 0) session.step_frame();
                if (dice() % 9 == 0) session.step_frame_back();
            }
        }
        session.end_gesture();
        REQUIRE(session.history().size() == before + 1);
        texts.resize(before + 1);
        texts.push_back(run_text(session));
    }
    session.go_to_history(0);
    CHECK(run_text(session) == texts.front());
    CHECK_FALSE(session.modified());
    session.go_to_history(texts.size() - 1);
    CHECK(run_text(session) == texts.back());
}

TEST_CASE("Undoing an edit in the past brings back the inputs that it dropped, and the selection") {
    Session session(yard());
    session.seek(30);
    REQUIRE(session.edit(SetVelocity{ball_id, {0, 5, 0}}).has_value());
    session.end_gesture();
    session.seek(50);
    const std::uint64_t old_future = session.live().world.hash();
    session.seek(10);
    session.select(drum_id);
    REQUIRE(session.edit(RemoveObject{drum_id}).has_value());
    session.clear_selection();
    session.seek(50);

    session.undo();
    session.finish_seek();
    CHECK(session.history().label(1) == "Delete drum");
    CHECK(session.frame() == 10);
    CHECK(session.selection().contains(drum_id));
    session.seek(50);
    CHECK(session.live().world.hash() == old_future);
}

TEST_CASE("A document is unmodified exactly where it was saved") {
    Session session(yard());
    const auto lift = [&](Real height) { REQUIRE(session.edit(MoveObject{ball_id, {{0, height, 0}}}).has_value()); };
    lift(5);
    session.mark_saved();
    lift(6);
    CHECK(session.modified());
    session.cancel_gesture();
    CHECK_FALSE(session.modified());
    CHECK_FALSE(session.history().can_redo());
    session.undo();
    CHECK(session.modified());
    lift(7);
    session.end_gesture();
    CHECK(session.modified());
}

TEST_CASE("Edits made together are refused together") {
    Session session(yard());
    const std::array<Edit, 2> edits{RemoveObject{ball_id}, MoveObject{ball_id}};
    CHECK_FALSE(session.edit_all(edits).has_value());
    CHECK(session.scene().contains(ball_id));
    CHECK_FALSE(session.history().can_undo());
}

TEST_CASE("An entry's size follows the change, not the scene, and the oldest go beyond the budget") {
    constexpr std::size_t budget = 40'000;
    Document document;
    for (int index = 0; index < 500; ++index)
        document.scene.bodies.push_back(new_body(document.new_id(), std::to_string(index), Box{}, Vec3{0}));
    History history(budget);
    for (std::uint32_t index = 1; index <= 100; ++index) {
        const Edit move = MoveObject{{index}, {{1, 0, 0}}};
        history.note_edits(document, document.scene, {&move, 1}, {});
        record_edit(document, 0, move);
        history.close(document, {});
        REQUIRE(history.bytes() <= budget);
    }
    CHECK(history.size() > 15);
    CHECK(history.dropped() == 100 - history.size());
    (void)history.travel(document, 0);
    const auto moved = [](const BodyDescription& body) { return body.placement.position.x == 1; };
    CHECK(static_cast<std::size_t>(std::ranges::count_if(document.scene.bodies, moved)) == history.dropped());
    CHECK_FALSE(history.is_saved());
}

}  // namespace
}  // namespace narrowscope
