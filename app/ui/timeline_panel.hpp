#pragma once

#include "app/ui/context.hpp"

namespace narrowscope::ui {

/// The recorded frames, with their pairs, contacts, impacts and edits. Clicking or dragging seeks.
void show_timeline_panel(Ui& ui);

}  // namespace narrowscope::ui
