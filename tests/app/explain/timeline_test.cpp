#include "app/explain/ghost_drawing.hpp"
#include "app/explain/timeline_plots.hpp"
#include "app/playback/session.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/documents.hpp"

#include <sstream>

namespace narrowscope {
namespace {

using namespace testing;

std::vector<std::string> split_at(const std::string& text, char separator) {
    std::vector<std::string> parts;
    std::istringstream stream(text);
    for (std::string part; std::getline(stream, part, separator);)
        parts.push_back(part);
    return parts;
}

}  // namespace

TEST_CASE("A timeline's columns cover every frame in sight once, and keep each peak") {
    Session session(yard(), GENERATE(std::size_t{40'000}, Recording::default_budget));
    session.seek(90);
    const FrameHistory& frames = session.recording().frames();
    for (const std::int64_t most : {1, 7, 500}) {
        const std::vector<TimelineColumn> columns =
            timeline_columns(frames, session.recording().track(), 13, 120, most);
        CHECK(std::ssize(columns) <= most + 1);
        REQUIRE(columns.front().first_frame <= 13);
        std::int64_t frame = columns.front().first_frame;
        for (const TimelineColumn& column : columns) {
            REQUIRE(column.first_frame == frame);
            std::uint32_t peak = 0;
            while (frame < column.end_frame)
                peak = std::max(peak, frames.at(frame++).contacts);
            CHECK(column.record.contacts == peak);
        }
        CHECK(frame == 90);
    }
}

TEST_CASE("The timeline's table has a row for each frame, and numbers that read back exactly") {
    Session session(yard());
    session.seek(6);
    WorldSettings settings = session.scene().settings;
    settings.time_step = 0.01;
    REQUIRE(session.edit(ChangeSettings{settings}));
    session.seek(9);
    REQUIRE(session.edit(RemoveObject{ball_id}));
    session.seek(12);
    Recording& recording = session.recording();
    while (recording.advance_track(session.document(), std::array{floor_id, ball_id}, 0)) {
    }

    const std::vector<std::string> rows =
        split_at(timeline_csv(session.document(), recording.frames(), recording.track()), '\n');
    REQUIRE(rows.size() == 13);
    const std::vector<std::string> names = split_at(rows[0], ',');
    const auto cell = [&](std::size_t frame, const char* name) {
        const std::vector<std::string> cells = split_at(rows[frame + 1], ',');
        REQUIRE(cells.size() == names.size());
        return cells.at(static_cast<std::size_t>(std::ranges::find(names, name) - names.begin()));
    };
    CHECK(cell(8, "frame") == "8");
    CHECK(std::stod(cell(8, "time_s")) == Approx(0.12));
    CHECK(std::stoull(cell(8, "hash"), nullptr, 16) == replay(session.document(), 8).world.hash());
    CHECK(std::stod(cell(8, "distance_m")) == recording.track().samples()[8].distance);
    CHECK(std::stod(cell(0, "distance_m")) == Approx(1.75));
    CHECK(cell(9, "distance_m").empty());
    CHECK(cell(0, "pairs") == "2");
    CHECK(cell(0, "contact_begin") == "0");
}

TEST_CASE("Only the bodies that an edit has changed get a ghost, and the ruler marks where") {
    Session session(yard());
    session.seek(20);
    session.seek(5);
    REQUIRE(session.edit(SetVelocity{ball_id, {0, 0, 4}}));
    session.seek(15);
    Recording& recording = session.recording();
    while (recording.advance_ghost(15)) {
    }

    DrawList list;
    draw_ghost(list, recording.ghost()->at(15)->world, session.world());
    REQUIRE(list.solids.size() == 1);
    CHECK(list.solids[0].pose.position.z == 0);
    CHECK(list.triangles.empty());
    CHECK(ghost_verdict(*recording.ghost(), recording.end()) == "Differs from frame 5");

    session.set_bookmarks({{"look", {.cursor = Cursor{.frame = 9}}}});
    const std::vector<RulerMark> marks = ruler_marks(session, 0, 20, 1);
    REQUIRE(marks.size() == 3);
    CHECK(marks[1].kind == RulerMarkKind::difference);
    CHECK(marks[2].text == "Bookmark: look");
    CHECK(ruler_marks(session, 6, 8, 1).empty());
}

}  // namespace narrowscope
