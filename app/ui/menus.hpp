/// The menus, and the two pages of the Help menu.
#pragma once

namespace narrowscope::ui {

struct Workbench;

/// Call it inside a menu bar.
void show_menus(Workbench& bench);
/// What can be done to the selection, at the mouse.
void show_context_menu(Workbench& bench);
void show_help_dialogs(Workbench& bench);

}  // namespace narrowscope::ui
