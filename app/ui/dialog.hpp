/// Modal dialogs, centred in the window. Esc closes them.
#pragma once

#include "app/ui/context.hpp"

#include <initializer_list>

namespace narrowscope::ui {

/// Call it every frame, with `opening` true in the first. If it returns true, add contents and call `end_dialog`.
[[nodiscard]] bool begin_dialog(Ui& ui, const char* id, std::string_view title, bool opening, float width);
/// A right-aligned row whose last button is the main one. Returns the index of the one pressed, or -1.
[[nodiscard]] int dialog_buttons(Ui& ui, std::initializer_list<const char*> labels);
void end_dialog(bool close);

}  // namespace narrowscope::ui
