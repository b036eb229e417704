#include "app/formats/peer_helpers.hpp"
#include "app/playback/session.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/random.hpp"
#include "tests/support/scratch_folder.hpp"

namespace narrowscope {
namespace {

/// In frame N the ball is at x = N + `start`. Every hundredth frame gives it a new radius.
std::string rolling_capture(int frames, int start = 0) {
    std::string text = R"({"format": "narrowscope-capture", "version": 1, "time_step": 0.01})"
                       "\n";
    for (int frame = 0; frame < frames; ++frame) {
        if (frame % 100 == 0)
            text += fmt::format(R"({{"type": "body", "name": "ball", "shape": {{"type": "sphere", "radius": {}}}}})"
                                "\n",
                                1 + frame);
        text += fmt::format(R"({{"type": "frame", "poses": [{{"body": "ball", "position": [{}, 0, 0]}}]}})"
                            "\n",
                            frame + start);
    }
    return text;
}

const RigidBody& captured_ball(const Session& session) {
    return *session.world().rigid(session.live().body_of({1}));
}

}  // namespace

TEST_CASE("a session seeks, steps and plays through a capture, and refuses to edit it") {
    const testing::ScratchFolder folder;
    Session session;
    session.play_capture(Capture::open(folder.write("run.jsonl", rolling_capture(5000))).value());
    session.select(ObjectId{1});
    testing::Random random(1);
    for (int trial = 0; trial < 100; ++trial) {
        const int frame = random.below(5000);
        session.seek(frame);
        REQUIRE(captured_ball(session).pose.position.x == frame);
        REQUIRE(std::get<Sphere>(captured_ball(session).shape).radius == 1 + frame - frame % 100);
    }
    session.seek(4990);
    session.step_frame();
    session.step_frame_back();
    session.play();
    session.update(0.055);
    CHECK(session.frame_on_show() == 4995);
    session.update(0.1);
    CHECK((session.frame_on_show() == 4999 && !session.playing() && session.selection().contains({1})));
    CHECK_FALSE(session.edit(RemoveObject{{1}}));
    CHECK_FALSE(session.modified());
    session.leave_capture();
    CHECK(session.edit(MoveObject{{1}, {}}));
}

TEST_CASE("a capture that grows a byte at a time, and then starts again, is always read as it stands") {
    const testing::ScratchFolder folder;
    const std::string text = rolling_capture(3);
    const std::size_t header = text.find('\n');
    Capture::Shared capture = Capture::open(folder.write("run.jsonl", text.substr(0, header))).value();
    for (std::size_t length = header + 1; length <= text.size(); ++length) {
        folder.write("run.jsonl", text.substr(0, length));
        REQUIRE(capture->is_stale());
        capture = capture->grown().value();
        const Capture::Shared afresh = Capture::open(capture->file()).value();
        REQUIRE(std::pair(capture->frame_count(), capture->warnings()) ==
                std::pair(afresh->frame_count(), afresh->warnings()));
    }
    CHECK((capture->frame_count() == 3 && capture->run() == 0 && !capture->is_stale()));
    folder.write("run.jsonl", rolling_capture(9, 50));
    capture = capture->grown().value();
    CHECK((capture->frame_count() == 9 && capture->run() == 1));
    CHECK(capture->frame(2).value().bodies.at(0).pose.position.x == 52);
}

TEST_CASE("a helper that hangs is stopped") {
    const testing::ScratchFolder folder;
    const std::filesystem::path program =
        folder.write("helper", "#!/bin/sh\n[ $1 = echo ] && exec cat\nexec sleep 600\n");
    std::filesystem::permissions(program, std::filesystem::perms::owner_all);
    CHECK(run_helper(program, "echo", std::string(1'000'000, 'x'), 60).value().size() == 1'000'000);
    CHECK(run_helper(program, "hang", "", 0.1).error() == "it was stopped after 0.1 s with no answer");
}

}  // namespace narrowscope
