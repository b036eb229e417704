/// Lesson files: reading one, listing the shipped ones, and making one from bookmarks.
#pragma once

#include "app/lessons/lesson.hpp"

#include <filesystem>

namespace narrowscope {

inline constexpr std::string_view lesson_format_name = "narrowscope-lesson";
inline constexpr int lesson_format_version = 1;

/// By what its "format" key says.
[[nodiscard]] bool is_lesson_file(const std::filesystem::path& file);
[[nodiscard]] Result<Lesson> load_lesson(const std::filesystem::path& file);

struct LessonSummary {
    std::string name;
    std::string title;
    std::string summary;
    std::size_t steps = 0;
    std::size_t exercises = 0;
    std::filesystem::path file;
};

/// Reads no scenes. A damaged file gets its name as its title, so that opening it says what is wrong.
[[nodiscard]] LessonSummary summarise_lesson(const std::filesystem::path& file);
/// The lessons in assets/lessons, by name.
[[nodiscard]] std::vector<LessonSummary> shipped_lessons();
/// A file, or a shipped lesson by its name, its number or a part of its name that no other has.
[[nodiscard]] Result<std::filesystem::path> find_lesson(const std::string& wanted);

/// One step for each bookmark, with its note as the text. The scene and its meshes go inside the file.
[[nodiscard]] Result<void> save_bookmarks_as_lesson(const Document& document, const std::filesystem::path& file);

}  // namespace narrowscope
