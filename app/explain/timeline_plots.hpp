/// What a timeline shows of a recording: its plots, its marks, and the same numbers as a table.
#pragma once

#include "app/draw/palette.hpp"
#include "app/playback/selection_track.hpp"

namespace narrowscope {

class Session;

/// All that is known of some steps in a row.
struct TimelineColumn {
    std::int64_t first_frame = 0;
    std::int64_t end_frame = 0;
    FrameRecord record;
    TrackSample sample;
};

/// The recorded steps from `first` to `end`, in about `most` columns at most. Their borders do not move with `first`,
/// so a picture holds still as it is panned.
[[nodiscard]] std::vector<TimelineColumn> timeline_columns(const FrameHistory& frames, const SelectionTrack& track,
                                                           std::int64_t first, std::int64_t end, std::int64_t most);

enum class PlotUnit : std::uint8_t { count, metres, newton_seconds, joules, milliseconds };

struct TimelinePlot {
    using Reader = Real (*)(const TimelineColumn&);  ///< NaN where there is nothing to show.

    const char* label = "";
    const char* meaning = "";
    PlotUnit unit = PlotUnit::count;
    Colour colour;
    Reader value = nullptr;
    Reader filled = nullptr;  ///< The part of the value that is shaded; null for all of it.

    [[nodiscard]] std::string text(Real number) const;
};

enum class TimelineView : std::uint8_t { overview, counts, timings };

/// The overview's depend on what is selected.
[[nodiscard]] std::vector<TimelinePlot> timeline_plots(const Session& session, TimelineView view);
/// Whose plots the overview shows: "crate and floor", "The whole scene".
[[nodiscard]] std::string timeline_subject(const Session& session);

enum class RulerMarkKind : std::uint8_t { edit, difference, breakpoint, bookmark };

struct RulerMark {
    std::int64_t frame = 0;
    RulerMarkKind kind = RulerMarkKind::edit;
    std::string text;
};

/// Those from `first` to `last`. Of the edits and of the breakpoints' hits, only one in every `spacing` frames.
[[nodiscard]] std::vector<RulerMark> ruler_marks(const Session& session, std::int64_t first, std::int64_t last,
                                                 std::int64_t spacing);

/// A row for each record. It holds numbers only; a cell is empty where the track has none.
[[nodiscard]] std::string timeline_csv(const Document& document, const FrameHistory& frames,
                                       const SelectionTrack& track);

}  // namespace narrowscope
