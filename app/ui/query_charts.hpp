/// The two charts beside a query's steps.
#pragma once

#include "app/explain/query/query_story.hpp"
#include "app/ui/context.hpp"

namespace narrowscope::ui {

/// A cast's reach from step to step, with each hit at its distance. Returns the step that was clicked, or the same one.
[[nodiscard]] std::size_t show_reach_plot(Ui& ui, const QueryStory& story, std::size_t step);

/// What each of the six stages has kept and dropped so far. A click on a stage asks for its next step.
[[nodiscard]] std::optional<std::size_t> show_stage_tallies(Ui& ui, const QueryStory& story, const QueryStep& step);

}  // namespace narrowscope::ui
