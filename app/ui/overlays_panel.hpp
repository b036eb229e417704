#pragma once

#include "app/ui/context.hpp"

namespace narrowscope::ui {

/// A switch for each overlay.
void show_overlays_panel(Ui& ui);

}  // namespace narrowscope::ui
