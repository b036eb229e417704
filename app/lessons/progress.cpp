#include "app/lessons/progress.hpp"

#include "app/document/limits.hpp"
#include "app/formats/files.hpp"
#include "app/formats/json_reader.hpp"
#include "app/lessons/lesson_file.hpp"

namespace narrowscope {
namespace {

constexpr std::string_view progress_file_name = "progress.json";
constexpr std::size_t most_remembered_lessons = 100'000;

std::size_t read_step_number(const JsonValue& value) {
    return static_cast<std::size_t>(value.integer(0, limits::lesson_steps));
}

std::set<std::size_t> read_step_numbers(const JsonValue& list) {
    const std::vector<std::size_t> numbers = list.read_list(limits::lesson_steps, read_step_number);
    return {numbers.begin(), numbers.end()};
}

}  // namespace

bool LessonProgress::completes(const LessonSummary& lesson) const {
    return seen.size() >= lesson.steps && solved.size() >= lesson.exercises;
}

Result<Progress> load_progress(const std::filesystem::path& folder) {
    const std::filesystem::path file = folder / progress_file_name;
    if (std::error_code error; !std::filesystem::exists(file, error)) return Progress{};
    const Result<Json> json = read_json_file(file);
    if (!json) return tl::make_unexpected(json.error());
    try {
        ReadNotes notes;
        JsonObject root(JsonValue(*json, notes));
        Progress progress;
        root.read("welcomed", progress.welcomed);
        const JsonValue list = root.require("lessons");
        for (std::size_t index = 0; index < list.list_size(most_remembered_lessons); ++index) {
            JsonObject lesson(list[index]);
            progress.lessons[lesson.require("name").as<std::string>()] = {read_step_number(lesson.require("step")),
                                                                          read_step_numbers(lesson.require("seen")),
                                                                          read_step_numbers(lesson.require("solved"))};
        }
        return progress;
    } catch (const InputError& error) {
        return failure("{}: {}", file.string(), error.what());
    }
}

Result<void> save_progress(const std::filesystem::path& folder, const Progress& progress) {
    Progress all = load_progress(folder).value_or(Progress{});
    for (const auto& [name, lesson] : progress.lessons) {
        LessonProgress& stored = all.lessons[name];
        stored.step = lesson.step;
        stored.seen.insert(lesson.seen.begin(), lesson.seen.end());
        stored.solved.insert(lesson.solved.begin(), lesson.solved.end());
    }
    const Json lessons = json_list(all.lessons, [](const auto& entry) {
        const LessonProgress& lesson = entry.second;
        return Json{{"name", entry.first}, {"step", lesson.step}, {"seen", lesson.seen}, {"solved", lesson.solved}};
    });
    std::error_code error;
    std::filesystem::create_directories(folder, error);
    return write_file_atomically(folder / progress_file_name,
                                 pretty_json({{"welcomed", all.welcomed || progress.welcomed}, {"lessons", lessons}}));
}

}  // namespace narrowscope
