/// What the timeline's files share.
#pragma once

#include "app/ui/file_browser.hpp"
#include "app/ui/timeline_canvas.hpp"
#include "app/ui/timeline_panel.hpp"

#include <chrono>

namespace narrowscope::ui {

struct TimelinePanel::State {
    TimelineView view = TimelineView::overview;
    bool lists_bookmarks = false;  ///< In place of the plots.
    std::int64_t first_frame = 0;
    std::optional<std::int64_t> zoomed_span;  ///< With none, the whole run is in sight.
    std::int64_t followed_frame = 0;          ///< The cursor's, when it was last kept in sight.
    std::int64_t panned_from = 0;

    std::chrono::steady_clock::time_point measure_after;
    std::int64_t measure_from = 0;
    /// The step at the cursor, where the recording does not have it by itself.
    TimelineColumn at_cursor;
    std::optional<std::uint64_t> at_cursor_version;

    bool shows_ghost = true;
    FileBrowser browser;
    std::filesystem::path export_file;  ///< Set while the plots are being measured for it.
    std::vector<ObjectId> export_objects;
};

/// Above the plots: the choice of view, the subject, the ghost, the export and the memory budget.
void show_timeline_toolbar(Ui& ui, TimelinePanel::State& state);
/// Replays the run for a few milliseconds, to fill in the selection's plots.
void measure_selection(Ui& ui, TimelinePanel::State& state);

}  // namespace narrowscope::ui
