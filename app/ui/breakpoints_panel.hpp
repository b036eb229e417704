/// The breakpoints, beside the hits that playing and searching have found.
#pragma once

#include "app/playback/breakpoint_hits.hpp"
#include "app/ui/context.hpp"

namespace narrowscope::ui {

class BreakpointsPanel {
public:
    /// Returns the hit that was clicked, for the caller to go to.
    [[nodiscard]] std::optional<BreakpointHit> show(Ui& ui);

private:
    void show_add_button(Ui& ui, std::vector<Breakpoint>& breakpoints);
    void show_list(Ui& ui, std::vector<Breakpoint>& breakpoints);
    void show_editor(Ui& ui, Breakpoint& breakpoint);

    int scope_ = 1;  ///< Of a new breakpoint: all pairs, or the selection.
    std::string object_search_;
    std::optional<Cursor> followed_;  ///< The cursor whose hit was last scrolled into sight.
};

/// What to tell the user when playing has stopped at these hits.
[[nodiscard]] std::string stop_text(const Session& session, std::span<const BreakpointHit> hits);

}  // namespace narrowscope::ui
