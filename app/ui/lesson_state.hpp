/// What the lesson player's files share.
#pragma once

#include "app/lessons/exercise.hpp"
#include "app/ui/prose_view.hpp"

namespace narrowscope::ui {

struct Workbench;

/// It starts afresh with each step.
struct ExerciseState {
    std::optional<Question> question;
    std::set<std::size_t> tried;
    std::optional<std::size_t> last_pick;
    bool solved = false;
    bool missed = false;  ///< The hint is on show.
    bool shown_solution = false;
    std::string feedback;
};

struct LessonState {
    std::shared_ptr<const Lesson> lesson;
    std::size_t index = 0;
    bool all_panels = false;
    bool scrolls_to_top = false;
    int scrolls_to_end = 0;  ///< For so many frames, since new lines take one to be laid out.
    ExerciseState exercise;
    ProseView prose;

    std::uint64_t scenes_opened = 0;  ///< If the window's count moves on, the user has left for another scene.
    Overlays users_overlays;
    std::shared_ptr<const Document> loaded;
    const Station* heading_for = nullptr;  ///< Until its seek is over.
    bool arriving_at_step = false;

    // What is on show, and whether the step's claims still hold of it.
    std::tuple<std::uint64_t, std::uint64_t, int> seen_key;
    std::optional<Observation> seen;
    bool changed = false;
    bool text_holds = true;

    [[nodiscard]] const LessonStep& step() const { return lesson->steps[index]; }
    /// Makes `seen` true of the session as it is now.
    void observe(const Workbench& bench);
    void show_prose(Workbench& bench, const Prose& words, Colour colour);
};

// lesson_panel.cpp
void show_lesson_panel(Workbench& bench, LessonState& state);

// lesson_exercise.cpp
void show_exercise(Workbench& bench, LessonState& state);

}  // namespace narrowscope::ui
