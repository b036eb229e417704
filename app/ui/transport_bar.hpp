#pragma once

#include "app/ui/context.hpp"

namespace narrowscope::ui {

/// Restart, step, play, speed and the clock, on one line from ImGui's cursor.
void show_transport_bar(Ui& ui);

}  // namespace narrowscope::ui
