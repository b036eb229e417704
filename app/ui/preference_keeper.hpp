/// Carries a window's layout, theme, scale, memory budget and recent files from one run to the next.
#pragma once

#include "app/formats/preferences.hpp"
#include "app/lessons/progress.hpp"

namespace narrowscope::ui {

struct Workbench;

class PreferenceKeeper {
public:
    explicit PreferenceKeeper(std::filesystem::path folder) : folder_(std::move(folder)) {}

    /// Gives the window what was stored. A damaged file gives a notice, and changes nothing.
    void load(Workbench& bench);
    /// Counts the present theme and scale as no choice of the user's: they are the monitor's or the command line's.
    void accept_look(const Workbench& bench);
    /// Call it after each frame. It stores whatever has changed, unless a drag is still changing it.
    void update(Workbench& bench);

private:
    std::filesystem::path folder_;
    Progress known_progress_;
    Preferences known_;
    bool has_failed_ = false;
};

}  // namespace narrowscope::ui
