/// The session's breakpoints and bookmarks.
#include "app/playback/session.hpp"

namespace narrowscope {

void Session::set_breakpoints(std::vector<Breakpoint> breakpoints) {
    if (capture_ || breakpoints == document_.breakpoints) return;
    document_.breakpoints = std::move(breakpoints);
    breakpoint_log_.forget_from(0);
    modified_ = true;
}

void Session::set_bookmarks(std::vector<Bookmark> bookmarks) {
    std::ranges::stable_sort(bookmarks, {}, &Bookmark::frame);
    if (capture_ || bookmarks == document_.bookmarks) return;
    document_.bookmarks = std::move(bookmarks);
    modified_ = true;
}

void Session::search_past() {
    if (!any_enabled(document_.breakpoints)) return;
    breakpoint_log_.begin_search(recording_.checkpoint_for(breakpoint_log_.complete_before()), recording_.end());
}

/// `shown_` has just finished the step that begins at `start_`. A stop takes it back to the first hit.
bool Session::stop_at_breakpoint() {
    if (!any_enabled(document_.breakpoints)) return false;
    std::vector<BreakpointHit> hits =
        find_hits(document_.breakpoints, {before_inputs_ ? *before_inputs_ : start_, start_, shown_});
    breakpoint_log_.note(frame(), hits);
    if (resumed_from_.frame == frame())
        std::erase_if(hits, [&](const BreakpointHit& hit) { return !comes_before(resumed_from_, hit.cursor); });
    if (!playing_ || hits.empty()) return false;

    const BreakpointHit first = hits.front();
    std::erase_if(hits, [&](const BreakpointHit& hit) { return hit.cursor != first.cursor; });
    pause();
    show(first.cursor.phase, first.cursor.pairs);
    select_pair(first.a, first.b);
    stop_ = std::move(hits);
    return true;
}

}  // namespace narrowscope
