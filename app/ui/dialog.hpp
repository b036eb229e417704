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
[[nodiscard]] bool dialog_is_open();
/// Whether a text field, a menu or a dialog should have the keys instead of the shortcuts.
[[nodiscard]] bool keyboard_is_taken();
/// What the active text field holds; empty if none is active.
[[nodiscard]] std::string_view text_being_typed();

/// A card over the window that blocks nothing, at `share` of its height: centred, but clear of the viewport's
/// toolbar. Close it with `ImGui::End`.
void begin_banner(const Ui& ui, const char* id, float share);

}  // namespace narrowscope::ui
