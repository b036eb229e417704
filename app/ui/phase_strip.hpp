#pragma once

#include "app/ui/context.hpp"

namespace narrowscope::ui {

/// The step's phases and what each produced, filling the available width. A click goes to that phase.
void show_phase_strip(Ui& ui);

/// The height that it takes.
[[nodiscard]] float phase_strip_height(const Ui& ui);

}  // namespace narrowscope::ui
