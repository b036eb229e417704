/// A lesson, as docs/lesson-format.md describes it.
#pragma once

#include "app/document/document.hpp"
#include "app/explain/examination.hpp"
#include "app/lessons/prose.hpp"

#include <set>

namespace narrowscope {

/// What a step opens beside the viewport, or in its place.
enum class Panel : std::uint8_t {
    microscope,  ///< Takes the viewport's place.
    code,        ///< The phases as pseudocode, under the text.
    palette,
    // At the right.
    inspector,
    contacts,
    compare,
    force,
    why,
    solver,
    // Below.
    pairs,
    queries,
    timeline,
    breakpoints,
    tree,
    insertion,
    reinsertion,
    pair_search,
    dispatch,
    filters,
};

inline constexpr std::array<std::string_view, 19> panel_names{
    "microscope", "code",        "palette",     "inspector", "contacts", "compare",     "force",
    "why",        "solver",      "pairs",       "queries",   "timeline", "breakpoints", "tree",
    "insertion",  "reinsertion", "pair-search", "dispatch",  "filters"};

/// The `nth` step that runs the pseudocode with this label.
struct CodeAddress {
    std::string label;
    int nth = 1;
};

/// A place to look at in a run.
struct Station {
    View view;
    std::optional<CodeAddress> at;  ///< In place of the view's iteration.
};

/// What a student might do about a goal.
struct Attempt {
    std::vector<Edit> edits;
    Station station;
};

struct Choice {
    Prose text;
    std::vector<Claim> right_if;
    Prose reply;  ///< After it is wrongly chosen.
};

struct ChoiceExercise {
    std::vector<Choice> choices;
    std::size_t solution = 0;  ///< The one that the author means. Only the check reads it.
};

/// Click the corner that a support function returns.
struct SupportExercise {
    enum class Of : std::uint8_t { difference, a, b } of = Of::difference;
    std::optional<Vec3> direction;  ///< In world axes. Without one, that of the algorithm's next search.
};

/// Pick one of the axes that SAT tries.
struct AxisExercise {
    std::vector<std::string> bodies;
    bool least_overlap = false;  ///< Otherwise one that separates.
};

/// Edit the scene or move in the run until the claims hold.
struct GoalExercise {
    std::vector<Claim> claims;
    Attempt solution;
    std::optional<Attempt> mistake;
};

struct Exercise {
    Prose ask;
    Prose hint;
    Prose done;              ///< What a right answer shows.
    std::int64_t after = 0;  ///< Claims are judged this many frames on.
    std::variant<ChoiceExercise, SupportExercise, AxisExercise, GoalExercise> task;
};

struct LessonStep {
    std::string title;
    Prose text;
    std::shared_ptr<const Document> document;  ///< Shared by the steps that change nothing in it.
    Station station;
    Experiment experiment;
    std::set<Panel> panels;
    bool flat = false;
    bool plays = false;
    std::vector<Claim> claims;
    std::optional<Exercise> exercise;
};

struct Lesson {
    std::string name;  ///< Its file's, without the extension.
    std::string title;
    Glossary glossary;
    std::vector<LessonStep> steps;  ///< At least one.
    std::vector<std::string> warnings;
};

}  // namespace narrowscope
