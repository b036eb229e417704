/// Autosaves a window's unsaved work, and offers back what a window that was killed left behind.
#pragma once

#include "app/document/view.hpp"
#include "app/formats/autosaver.hpp"

#include <chrono>

namespace narrowscope::ui {

struct Workbench;

class WorkKeeper {
public:
    /// `root` holds the autosaves of all the user's windows.
    explicit WorkKeeper(const std::filesystem::path& root);

    /// Call it inside each frame.
    void show_offer(Workbench& bench);
    /// Call it after each frame. `resting` says that no other may follow for a long time.
    void update(Workbench& bench, bool resting);
    /// The user has saved the work, or chosen to lose it.
    void finish() { autosaver_.keep(std::nullopt); }

private:
    /// Whatever changes the file that Save would write changes this.
    struct Mark {
        std::uint64_t version = 0;
        std::vector<Breakpoint> breakpoints;
        std::vector<Bookmark> bookmarks;
        bool embed_meshes = false;

        bool operator==(const Mark&) const = default;
    };

    void restore(Workbench& bench);

    std::vector<AutosaveSlot> abandoned_;  ///< The first is on offer.
    Autosaver autosaver_;
    std::optional<Mark> kept_;  ///< Nothing while there is no copy.
    std::chrono::steady_clock::time_point kept_at_;
    std::string reported_error_;
};

}  // namespace narrowscope::ui
