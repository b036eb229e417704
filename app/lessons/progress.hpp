/// How far the user has come in each lesson, kept in the configuration folder.
#pragma once

#include "app/document/result.hpp"

#include <filesystem>
#include <map>
#include <set>

namespace narrowscope {

struct LessonSummary;

/// Steps count from 0.
struct LessonProgress {
    std::size_t step = 0;  ///< The one last on show.
    std::set<std::size_t> seen;
    std::set<std::size_t> solved;

    [[nodiscard]] bool completes(const LessonSummary& lesson) const;
    bool operator==(const LessonProgress&) const = default;
};

struct Progress {
    bool welcomed = false;                          ///< The first start's offer has been answered.
    std::map<std::string, LessonProgress> lessons;  ///< By name.

    bool operator==(const Progress&) const = default;
};

/// A folder with none gives none, and no error.
[[nodiscard]] Result<Progress> load_progress(const std::filesystem::path& folder);
/// Adds to what is stored, so that it undoes nothing that another window has done.
[[nodiscard]] Result<void> save_progress(const std::filesystem::path& folder, const Progress& progress);

}  // namespace narrowscope
