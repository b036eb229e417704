/// Judging an exercise. No answer is stored in a lesson: the engine works each one out from what is on show.
#pragma once

#include "app/lessons/lesson.hpp"
#include "app/lessons/observation.hpp"

namespace narrowscope {

/// One thing that the student can pick.
struct Candidate {
    std::string label;  ///< Empty for a corner, which is picked in the view.
    bool right = false;
    std::string reply;          ///< What the engine found about it.
    std::optional<Vec3> point;  ///< The corner, or the tip of the axis.
    Vec3 tail{0};               ///< Of an axis.
    DrawList proof;             ///< To draw in the world once it is picked.
};

struct Question {
    std::vector<Candidate> candidates;  ///< None for a goal, or if what it asks about is not on show.
    bool in_minkowski_view = false;
    DrawList cue;  ///< The direction that is asked about, or which shape is which.
};

[[nodiscard]] Question question_of(const Exercise& exercise, const Observation& seen);

/// The first claim of a goal that does not hold, in words; nothing once it is reached.
[[nodiscard]] std::optional<std::string> shortfall_of(const Exercise& exercise, const Observation& seen);

}  // namespace narrowscope
