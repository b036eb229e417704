/// Playing a lesson with no display, to see that all it says is true.
#pragma once

#include "app/lessons/lesson.hpp"

namespace narrowscope {

struct LessonReport {
    std::vector<std::string> faults;  ///< Each names its step.
    std::size_t claims = 0;
    std::size_t exercises = 0;
    std::vector<std::string> transcript;  ///< Each step as a student reads it, with the exercise's right answers.
};

/// Every claim must hold, every value be known and every named object exist. Every exercise must accept its solution,
/// and reject a wrong answer.
[[nodiscard]] LessonReport check_lesson(const Lesson& lesson);

}  // namespace narrowscope
