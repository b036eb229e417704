/// Everything that a key or a menu can do, in one table that the menus, the keys and the F1 list all read.
#pragma once

#include "app/ui/platform.hpp"

#include <span>

namespace narrowscope::ui {

struct Workbench;

struct Command {
    std::string_view group;  ///< Its menu, or its heading in the list of keys.
    const char* label = "";
    KeyPress key;  ///< A key of 0 means none. `repeated` lets a held key repeat the command.
    void (*run)(Workbench&) = nullptr;
    bool (*checked)(const Workbench&) = nullptr;
    bool (*enabled)(const Workbench&) = nullptr;
    bool starts_section = false;
};

[[nodiscard]] std::span<const Command> commands();
/// Such as "Ctrl+S"; empty for no key.
[[nodiscard]] std::string key_name(const KeyPress& key);
/// Runs the command that has this key, if there is one.
void run_key(Workbench& bench, const KeyPress& key);

}  // namespace narrowscope::ui
