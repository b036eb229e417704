#include "app/cli/commands.hpp"
#include "app/formats/json.hpp"
#include "app/formats/open_file.hpp"
#include "app/lessons/lesson_check.hpp"
#include "app/lessons/lesson_file.hpp"

namespace narrowscope {
namespace {

void list_lessons(std::span<const LessonSummary> lessons, bool json) {
    if (json) {
        const Json list = json_list(lessons, [](const LessonSummary& lesson) {
            return Json{{"name", lesson.name},   {"title", lesson.title},         {"summary", lesson.summary},
                        {"steps", lesson.steps}, {"exercises", lesson.exercises}, {"file", lesson.file.string()}};
        });
        return fmt::print("{}\n", compact_json({{"lessons", list}}));
    }
    for (const LessonSummary& lesson : lessons)
        fmt::print("{:<22} {}\n", lesson.name, lesson.title);
    fmt::print("\nOpen one by its name or its number: narrowscope lessons 5\n");
}

void print_report(const std::string& name, const LessonReport& report, bool with_text) {
    if (with_text) fmt::print("{}\n\n", fmt::join(report.transcript, "\n\n"));
    fmt::print("{:<22} {}: {} steps, {} claims, {} exercises\n", name, report.faults.empty() ? "passed" : "FAILED",
               report.transcript.size(), report.claims, report.exercises);
    for (const std::string& fault : report.faults)
        fmt::print("  {}\n", fault);
}

Result<Check> check_lessons(std::span<const LessonSummary> lessons, const LessonsArguments& arguments) {
    Json list = Json::array();
    Check check = Check::passed;
    for (const LessonSummary& summary : lessons) {
        const Result<Lesson> lesson = load_lesson(summary.file);
        if (!lesson && !arguments.lesson.empty()) return tl::make_unexpected(lesson.error());
        const LessonReport report = lesson ? check_lesson(*lesson) : LessonReport{{lesson.error()}};
        if (!report.faults.empty()) check = Check::failed;
        if (!arguments.json) print_report(summary.name, report, arguments.text);
        list.push_back({{"name", summary.name},
                        {"passed", report.faults.empty()},
                        {"steps", report.transcript.size()},
                        {"claims", report.claims},
                        {"exercises", report.exercises},
                        {"faults", report.faults}});
        if (arguments.text) list.back()["text"] = report.transcript;
    }
    if (arguments.json) fmt::print("{}\n", compact_json({{"lessons", list}}));
    return check;
}

Result<void> make_lesson(const LessonsArguments& arguments) {
    if (!is_scene_file(arguments.output)) return failure("{}: a lesson's name ends in .json", arguments.output);
    const Result<LoadedDocument> loaded = open_to_run(arguments.from_bookmarks, 0);
    if (!loaded) return tl::make_unexpected(loaded.error());
    const std::size_t steps = loaded->document.bookmarks.size();
    if (steps == 0) return failure("{}: it has no bookmarks to make steps from", arguments.from_bookmarks);
    return save_bookmarks_as_lesson(loaded->document, arguments.output).map([&] {
        if (arguments.json)
            fmt::print("{}\n", compact_json({{"file", arguments.output}, {"steps", steps}}));
        else
            fmt::print("Saved {} with {} steps\n", arguments.output, steps);
    });
}

}  // namespace

Result<Check> lessons_command(const LessonsArguments& arguments, WindowOptions window) {
    const auto passed = [] { return Check::passed; };
    if (!arguments.from_bookmarks.empty()) return make_lesson(arguments).map(passed);
    std::vector<LessonSummary> lessons;
    if (arguments.lesson.empty()) {
        lessons = shipped_lessons();
        if (lessons.empty()) return failure("the folder assets/lessons is missing or empty");
    } else {
        const Result<std::filesystem::path> file = find_lesson(arguments.lesson);
        if (!file) return tl::make_unexpected(file.error());
        lessons.push_back(summarise_lesson(*file));
    }
    if (arguments.check || arguments.text) return check_lessons(lessons, arguments);
    if (!arguments.lesson.empty()) {
        window.file = lessons[0].file;
        if (const Result<Lesson> lesson = load_lesson(window.file); !lesson) return tl::make_unexpected(lesson.error());
        if (!arguments.json) return window_command(window).map(passed);
    }
    list_lessons(lessons, arguments.json);
    return Check::passed;
}

}  // namespace narrowscope
