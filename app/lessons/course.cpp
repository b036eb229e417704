/// Finding and listing lesson files.
#include "app/document/limits.hpp"
#include "app/formats/files.hpp"
#include "app/formats/json_reader.hpp"
#include "app/formats/resources.hpp"
#include "app/formats/text.hpp"
#include "app/lessons/lesson_file.hpp"

namespace narrowscope {
namespace {

/// Returns false if the file is no JSON object, or `read` finds fault with it.
template <typename Read>
bool peek_into(const std::filesystem::path& file, Read read) {
    const Result<Json> json = read_json_file(file);
    if (!json) return false;
    try {
        ReadNotes notes;
        JsonObject root(JsonValue(*json, notes));
        return read(root);
    } catch (const InputError&) {
        return false;
    }
}

}  // namespace

bool is_lesson_file(const std::filesystem::path& file) {
    return extension_of(file) == ".json" && peek_into(file, [](JsonObject& root) {
               return same_word(root.require("format").as<std::string>(), lesson_format_name);
           });
}

LessonSummary summarise_lesson(const std::filesystem::path& file) {
    LessonSummary lesson{.name = file.stem().string(), .title = file.stem().string(), .file = file};
    peek_into(file, [&](JsonObject& root) {
        root.read("title", lesson.title);
        root.read("summary", lesson.summary);
        const JsonValue steps = root.require("steps");
        lesson.steps = steps.list_size(limits::lesson_steps);
        for (std::size_t index = 0; index < lesson.steps; ++index)
            if (JsonObject(steps[index]).find("exercise")) ++lesson.exercises;
        return true;
    });
    return lesson;
}

std::vector<LessonSummary> shipped_lessons() {
    std::vector<LessonSummary> lessons;
    std::error_code error;
    for (const auto& entry : std::filesystem::directory_iterator(data_folder() / "assets" / "lessons", error))
        if (extension_of(entry.path()) == ".json") lessons.push_back(summarise_lesson(entry.path()));
    std::ranges::sort(lessons, {}, &LessonSummary::name);
    return lessons;
}

Result<std::filesystem::path> find_lesson(const std::string& wanted) {
    std::error_code error;
    if (wanted.find_first_of("./") != std::string::npos || std::filesystem::is_regular_file(wanted, error))
        return wanted;
    const std::vector<LessonSummary> lessons = shipped_lessons();
    const std::optional<std::int64_t> number = parse_integer(wanted);
    const std::string part = number ? fmt::format("{:02}-", *number) : lower_case(wanted);
    std::vector<std::string_view> names;
    std::vector<std::string_view> matches;
    std::filesystem::path file;
    for (const LessonSummary& lesson : lessons) {
        names.push_back(lesson.name);
        if (lower_case(lesson.name).find(part) == std::string::npos) continue;
        matches.push_back(lesson.name);
        file = lesson.file;
    }
    if (matches.size() == 1) return file;
    if (matches.empty()) return failure("{}", unknown_name("lesson", wanted, names));
    return failure("{} could be any of {}", in_quotes(wanted), fmt::join(matches, ", "));
}

}  // namespace narrowscope
