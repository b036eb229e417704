#include "app/explain/overlays.hpp"
#include "app/formats/files.hpp"
#include "app/formats/json.hpp"
#include "app/formats/scene_file.hpp"
#include "app/lessons/exercise.hpp"
#include "app/lessons/lesson_check.hpp"
#include "app/lessons/lesson_file.hpp"
#include "app/lessons/progress.hpp"
#include "app/lessons/staging.hpp"
#include "app/lessons/vocabulary.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/documents.hpp"
#include "tests/support/scratch_folder.hpp"

namespace narrowscope {
namespace {

const std::filesystem::path lesson_sample = NARROWSCOPE_SOURCE_DIR "/tests/app/lessons/samples/version_1.json";

Lesson lesson_in(const std::filesystem::path& file) {
    Result<Lesson> lesson = load_lesson(file);
    if (!lesson) FAIL(lesson.error());
    return std::move(*lesson);
}

Session session_at(const LessonStep& step) {
    Session session(*step.document);
    set_out_for(step.station, session);
    session.finish_seek();
    REQUIRE(arrive_at(step.station, step, session));
    return session;
}

/// What reading or checking the sample says, with one value of it replaced.
std::string complaint_with(const std::string& pointer, const Json& value) {
    Json json = read_json_file(lesson_sample).value();
    json["steps"].erase(5);
    json["scenes"].erase("soft");
    json[Json::json_pointer(pointer)] = value;
    const testing::ScratchFolder folder;
    const Result<Lesson> lesson = load_lesson(folder.write("a.json", compact_json(json)));
    if (!lesson) return lesson.error().substr(folder.path().string().size() + 1);
    return fmt::format("{}", fmt::join(check_lesson(*lesson).faults, "\n"));
}

std::vector<std::string> right_answers(const LessonStep& step) {
    const Session session = session_at(step);
    std::vector<std::string> right;
    for (const Candidate& candidate : question_of(*step.exercise, Observation(session, step.experiment)).candidates)
        if (candidate.right)
            right.push_back(candidate.label.empty() ? Value{*candidate.point}.text() : candidate.label);
    return right;
}

}  // namespace

TEST_CASE("Every shipped lesson is true, and has exercises") {
    const std::vector<LessonSummary> lessons = shipped_lessons();
    REQUIRE(lessons.size() >= 13);
    for (const LessonSummary& summary : lessons) {
        INFO(summary.name);
        const LessonReport report = check_lesson(lesson_in(summary.file));
        CAPTURE(report.faults);
        CHECK(report.faults.empty());
        CHECK(report.claims > 0);
        CHECK(report.exercises >= (summary.name == "00-tour" ? 1 : 2));
    }
}

TEST_CASE("The version 1 lesson means what it says") {
    const Lesson lesson = lesson_in(lesson_sample);
    const LessonReport report = check_lesson(lesson);
    CAPTURE(report.faults);
    CHECK(report.faults.empty());
    CHECK(report.transcript[0] == "Text\nA and the other are 0.5 m apart, {not} 2.5 m.\nCrate boxes, here.");
    CHECK(right_answers(lesson.steps[1]) == std::vector<std::string>{"0.1"});
    CHECK(right_answers(lesson.steps[2]) == std::vector<std::string>{"(3.5, 1.5, -1)"});
    CHECK(right_answers(lesson.steps[3]) == std::vector<std::string>{"A.x"});
    CHECK(session_at(lesson.steps[1]).cursor().iteration == 3);
}

TEST_CASE("The check finds every kind of untruth, and the reader names what it refuses") {
    using Case = std::tuple<std::string, Json, std::string>;
    const std::vector<Case> cases{
        {"/steps/0/claims/0", "distance = 0.6", "it claims distance = 0.6, but that is 0.5 m"},
        {"/steps/0/claims/0", "distance > 0.5", "it claims"},
        {"/steps/0/claims/0", "j != 1", "but that is ?"},
        {"/steps/0/text/0", "{speed(C)}", "{speed(C)} has no value here"},
        {"/steps/0/text/0", "[@C]", R"(no object "C")"},
        {"/steps/1/at", "mpr-ray", "runs 0 times"},
        {"/steps/1/exercise/solution", 1, "the solution is rejected"},
        {"/steps/1/exercise/choices/0/right_if", "depth > 0", "rejects no answer"},
        {"/steps/3/exercise/find", "least-overlap", "accepts no answer"},
        {"/steps/4/exercise/goal", "distance(A, B) < 1", "before the student does anything"},
        {"/steps/4/exercise/goal", "distance(A, B) < 0", "the solution is rejected"},
        {"/steps/4/exercise/mistake/change/B", {{"position", {1, 0, 0}}}, "the mistake is accepted"},
        {"/steps/4/titel", "x", R"(unknown key "titel")"},
        {"/steps/0/text/0", "{distanse}",
         R"(a.json: steps[0].text[0]: "distanse" is not a value; the nearest is "distance")"},
        {"/steps/0/text/0", "{distance(A)}", "should be distance(a, b)"},
        {"/steps/0/text/0", "a [simplx]", R"(the nearest is "simplex")"},
        {"/steps/0/text/0", "a [simplex", "lacks its ]"},
        {"/steps/0/claims/0", "distance", "compares nothing"},
        {"/steps/1/change/C", Json::object(), R"(steps[1].change: the scene names no object "C")"},
        {"/steps/1/change/A/position", "far", "steps[1].change: bodies[0].position"},
        {"/scenes/cubes/bodies/1/shape/type", "cube", "a.json: scenes.cubes: bodies[1].shape.type"},
        {"/scenes/cubes/bodies", 7, "a.json: scenes.cubes: bodies"},
        {"/scenes/cubes", "gone.json", "gone.json: cannot be read"},
        {"/steps", Json::array(), "needs at least one"},
        {"/version", 2, "needs a newer one"}};
    CHECK(complaint_with("/title", "Unharmed").empty());
    for (const Case& each : cases) {
        const std::string complaint = complaint_with(std::get<0>(each), std::get<1>(each));
        INFO(std::get<0>(each) << " gave: " << complaint);
        CHECK(complaint.find(std::get<2>(each)) != std::string::npos);
    }
}

TEST_CASE("A lesson reads alike however an editor saved it, and is refused if cut short") {
    const testing::ScratchFolder folder;
    const std::string clean = read_file(find_lesson("gjk").value(), 1U << 20U).value();
    std::string windows = "\xEF\xBB\xBF";
    for (const char letter : clean)
        windows += letter == '\n' ? std::string("\r\n\t") : std::string(1, letter);
    for (std::size_t at = 0; (at = windows.find("\"steps\"", at)) != std::string::npos;)
        windows.replace(at, 7, "\"Steps\"");
    CHECK(check_lesson(lesson_in(folder.write("урок.JSON", windows))).transcript ==
          check_lesson(lesson_in(find_lesson("5").value())).transcript);
    for (std::size_t length = 0; length + 2 < clean.size(); length += 401)
        CHECK_FALSE(load_lesson(folder.write("cut.json", clean.substr(0, length))));
}

TEST_CASE("Bookmarks become steps that show the same, and their notes stay plain text") {
    Document document = testing::yard();
    document.inputs.push_back({5, SetVelocity{testing::ball_id, {1, 0, 0}}});
    const View view{Cursor{.frame = 9, .iteration = 2}, Selection{{testing::crate_id, testing::drum_id}},
                    Camera{.distance = 3}};
    document.bookmarks = {{"Touch: {x} [y](z) 100% \\ ##", view}};
    const testing::ScratchFolder folder;
    REQUIRE(save_bookmarks_as_lesson(document, folder.path() / "talk.json"));

    const Lesson lesson = lesson_in(folder.path() / "talk.json");
    const LessonReport report = check_lesson(lesson);
    CHECK(report.faults.empty());
    CHECK(report.transcript == std::vector<std::string>{"Touch\n{x} [y](z) 100% \\ ##"});
    const Session session = session_at(lesson.steps[0]);
    CHECK(session.live().world.hash() == replay(document, 9).world.hash());
    CHECK(session.cursor() == *view.cursor);
    CHECK(lesson.steps[0].station.view.camera == view.camera);
    CHECK(lesson.steps[0].panels.contains(Panel::microscope));
}

TEST_CASE("A term lights up what it names, and nothing else") {
    const Lesson lesson = lesson_in(find_lesson("gjk").value());
    const LessonStep& step = lesson.steps[3];
    const Session session = session_at(step);
    const auto spotlight = [&](const char* text) {
        return spotlight_of(parse_paragraph(text, lesson.glossary)[0], lesson.glossary, session);
    };
    const Observation seen(session, step.experiment);
    const DrawList plain =
        seen.walk()->picture(static_cast<std::size_t>(session.cursor().iteration) - 1, z_axis).minkowski.list;
    const DrawList lit = spotlit(plain, spotlight("[simplex]"), false).value();
    for (std::size_t index = 0; index < plain.lines.size(); ++index) {
        const bool of_simplex = plain.lines[index].colour == palette::ink;
        CHECK((lit.lines[index].style.width > plain.lines[index].style.width) == of_simplex);
        CHECK((lit.lines[index].colour.a < plain.lines[index].colour.a) == !of_simplex);
    }
    CHECK_FALSE(spotlit(plain, spotlight("[horizon]"), false));
    CHECK(spotlight("[bounding boxes]").scene_marks.lines.size() == 2);
}

TEST_CASE("Two windows add to each other's progress") {
    const testing::ScratchFolder folder;
    REQUIRE(save_progress(folder.path(), {true, {{"a", {1, {0, 1}, {1}}}}}));
    REQUIRE(save_progress(folder.path(), {false, {{"a", {2, {2}, {}}}, {"b", {}}}}));
    CHECK(load_progress(folder.path()).value() == Progress{true, {{"a", {2, {0, 1, 2}, {1}}}, {"b", {}}}});
    folder.write("progress.json", "{");
    CHECK_FALSE(load_progress(folder.path()));
}

TEST_CASE("The manual lists every value and every panel of a lesson") {
    const std::string manual = read_file(NARROWSCOPE_SOURCE_DIR "/docs/lesson-format.md", 1U << 20U).value();
    for (const NamedValue& value : vocabulary()) {
        const bool bare = value.parameters.empty() || value.parameters == of_a_pair;
        INFO(value.name);
        CHECK(manual.find(bare ? fmt::format("`{}`", value.name)
                               : fmt::format("`{}({})`", value.name, value.parameters)) != std::string::npos);
    }
    for (const std::string_view panel : panel_names)
        CHECK(manual.find(fmt::format("`{}`", panel)) != std::string::npos);
}

}  // namespace narrowscope
