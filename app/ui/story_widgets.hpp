/// The controls of a long story: one whose last step is its result, and whose ends wrap around.
#pragma once

#include "app/ui/widgets.hpp"

#include <functional>

namespace narrowscope::ui {

/// Where the arrow keys and the command line lead from `kept`, which is nothing for the last step.
[[nodiscard]] std::size_t step_after_keys(Ui& ui, std::optional<std::size_t> kept, std::size_t size);

struct StoryBar {
    std::string_view name;  ///< What its widgets' names start with.
    std::size_t size = 1;
    /// A column of pixels stands for the steps from `first` up to `end`, and takes the colour of the most telling.
    std::function<Colour(std::size_t first, std::size_t end)> colour_of;
    std::string_view tip;
};

/// Buttons and a scrubber. Returns the step that the user went to, or the same one.
[[nodiscard]] std::size_t show_story_bar(Ui& ui, const StoryBar& bar, std::size_t step);

/// The step under the mouse, if `size` steps share the width of the last item.
[[nodiscard]] std::size_t step_under_mouse(std::size_t size);

/// A step's title, with its number at the right.
void show_story_title(const Ui& ui, std::string_view title, Colour colour, std::size_t step, std::size_t size);

}  // namespace narrowscope::ui
