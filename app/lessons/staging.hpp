/// Bringing a session to a lesson's step. The window and `lessons --check` both do it this way.
#pragma once

#include "app/explain/tree_story.hpp"
#include "app/lessons/lesson.hpp"
#include "app/playback/session.hpp"

namespace narrowscope {

/// The story that the step's Tree tab tells, if any.
[[nodiscard]] std::optional<TreeEvent> tree_event_of(const LessonStep& step);

/// Selects, and begins the seek. The session must hold the step's document.
void set_out_for(const Station& station, Session& session);
/// Makes the edits here and now, and sets out for the attempt's station.
[[nodiscard]] Result<void> begin_attempt(const Attempt& attempt, Session& session);
/// Once the seek is over: puts the cursor on the station's step of the algorithm. Fails if that never runs.
[[nodiscard]] Result<void> arrive_at(const Station& station, const LessonStep& step, Session& session);

}  // namespace narrowscope
