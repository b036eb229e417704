/// The open lesson: its panel, the step that it has set up, and the user's progress.
#pragma once

#include "app/ui/context.hpp"

#include <filesystem>
#include <memory>

namespace narrowscope {
struct Lesson;
struct Progress;
}  // namespace narrowscope

namespace narrowscope::ui {

struct LessonState;
struct Workbench;

/// Which of the usual regions are shown.
struct Regions {
    bool left = true;
    bool right = true;
    bool bottom = true;
};

/// For `--ui-state`.
struct LessonStatus {
    std::string name;
    std::size_t step = 0;  ///< From 1.
    std::string text;
    bool solved = false;
    std::string feedback;
};

class LessonPlayer {
public:
    LessonPlayer();
    ~LessonPlayer();
    LessonPlayer(const LessonPlayer&) = delete;
    LessonPlayer& operator=(const LessonPlayer&) = delete;

    /// Replaces the scene without asking. With no step, it goes on where the user left off.
    void open(Workbench& bench, std::shared_ptr<const Lesson> lesson, std::optional<std::size_t> step = {});
    /// Leaves the scene as it is.
    void close(Workbench& bench);
    [[nodiscard]] bool is_open() const { return state_ != nullptr; }
    /// Forwards or back; with 0, sets this step up again.
    void turn(Workbench& bench, int steps);

    /// Call the first before the panels, and the last after them.
    void update(Workbench& bench);
    void show(Workbench& bench);
    void point_out_window_part(Ui& ui) const;

    [[nodiscard]] Regions regions(const Ui& ui) const;
    [[nodiscard]] std::optional<LessonStatus> status() const;
    [[nodiscard]] Progress& progress() { return *progress_; }

private:
    std::unique_ptr<LessonState> state_;
    std::unique_ptr<Progress> progress_;
};

}  // namespace narrowscope::ui
