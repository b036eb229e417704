/// The window's state for scripts and tests that drive it; docs/window.md lists the keys.
#pragma once

#include <string>

namespace narrowscope::ui {

struct Workbench;

/// One JSON object. `idle` says that the window will draw nothing more until there is input.
[[nodiscard]] std::string ui_state_json(const Workbench& bench, long frames_drawn, bool idle);

}  // namespace narrowscope::ui
