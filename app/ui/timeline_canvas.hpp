/// The drawing of the timeline: a ruler, a row of events, and plots under them, all on one axis of frames.
#pragma once

#include "app/explain/timeline_plots.hpp"
#include "app/ui/context.hpp"

namespace narrowscope::ui {

/// Maps frames to window pixels.
struct FrameAxis {
    float left = 0;
    float width = 1;
    std::int64_t first = 0;
    std::int64_t span = 1;

    [[nodiscard]] float x_of(std::int64_t frame) const {
        return left + width * static_cast<float>(static_cast<double>(frame - first) / static_cast<double>(span));
    }
    [[nodiscard]] std::int64_t frames_in(float pixels) const {
        return std::llround(static_cast<double>(pixels / width) * static_cast<double>(span));
    }
    [[nodiscard]] std::int64_t frame_at(float x) const { return first + frames_in(x - left); }
};

struct TimelineCanvas {
    const Ui& ui;
    FrameAxis axis;
    std::vector<TimelineColumn> columns;
    std::vector<TimelineColumn> ghost_columns;  ///< From the frame of the edit on.
    bool follows_selection = false;             ///< The events are the selection's, not the scene's.

    [[nodiscard]] std::uint8_t events_of(const TimelineColumn& column) const {
        return follows_selection ? column.sample.events : column.record.events;
    }

    /// Each draws between two heights in the window.
    void draw_ruler(float top, float bottom) const;
    void draw_marks(std::span<const RulerMark> marks, float top, float bottom) const;
    void draw_events(float top, float bottom) const;
    void draw_plot(const TimelinePlot& plot, float top, float bottom) const;
    void draw_playhead(float top, float bottom) const;
};

/// Every event's symbol, in a row that ends at `right`.
void draw_event_key(const Ui& ui, ImVec2 right);
/// What those symbols mean.
[[nodiscard]] std::string event_key_text();
/// A line for each `frame_event` bit, each after a line break.
[[nodiscard]] std::string events_text(std::uint8_t events);

}  // namespace narrowscope::ui
