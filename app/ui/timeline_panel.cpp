#include "app/ui/timeline_panel.hpp"

#include "app/playback/session.hpp"
#include "app/ui/timeline_state.hpp"
#include "app/ui/widgets.hpp"

namespace narrowscope::ui {
namespace {

using TimelineState = TimelinePanel::State;

constexpr std::int64_t least_span = 20;

/// The heights of the timeline's rows, in the window.
struct TimelineRows {
    float top = 0;
    float events = 0;
    float plots = 0;
    float pitch = 0;
    float bottom = 0;

    [[nodiscard]] float plot_top(std::size_t index) const { return plots + pitch * static_cast<float>(index); }
};

/// The axis grows in jumps, so the picture holds still while a run is recorded.
std::int64_t span_for(std::int64_t frames) {
    std::int64_t span = 120;
    while (span < frames)
        span += span / 2;
    return span;
}

std::int64_t last_frame_of(const Session& session) {
    const std::optional<Ghost>& ghost = session.recording().ghost();
    return std::max({session.recording().end(), session.seek_target().value_or(0), ghost ? ghost->frames.end() : 0});
}

/// The wheel zooms about the mouse, and the right or middle button pans. The timeline must be the last item.
FrameAxis steer_axis(const Session& session, TimelineState& state, float left, float width) {
    const std::int64_t whole = span_for(last_frame_of(session));
    FrameAxis axis{left, width, state.first_frame, std::min(state.zoomed_span.value_or(whole), whole)};
    const ImGuiIO& io = ImGui::GetIO();
    if (ImGui::IsItemHovered() && io.MouseWheel != 0) {
        const std::int64_t under_mouse = axis.frame_at(io.MousePos.x);
        const double span = static_cast<double>(axis.span) * std::pow(0.7, static_cast<double>(io.MouseWheel));
        axis.span = std::llround(std::clamp(span, static_cast<double>(least_span), static_cast<double>(whole)));
        axis.first = under_mouse - axis.frames_in(io.MousePos.x - left);
    }
    if (ImGui::IsItemActivated()) state.panned_from = axis.first;
    for (const ImGuiMouseButton button : {ImGuiMouseButton_Right, ImGuiMouseButton_Middle})
        if (ImGui::IsItemActive() && ImGui::IsMouseDown(button))
            axis.first = state.panned_from - axis.frames_in(ImGui::GetMouseDragDelta(button, 0).x);

    const std::int64_t frame = session.seek_target().value_or(session.frame());
    const bool moved = std::exchange(state.followed_frame, frame) != frame;
    if (moved && (frame < axis.first || frame > axis.first + axis.span)) axis.first = frame - axis.span / 4;
    state.first_frame = axis.first = std::clamp<std::int64_t>(axis.first, 0, whole - axis.span);
    state.zoomed_span = axis.span < whole ? std::optional(axis.span) : std::nullopt;
    return axis;
}

TimelineCanvas canvas_for(const Ui& ui, const TimelineState& state, const FrameAxis& axis) {
    const Recording& recording = ui.session.recording();
    const auto most = static_cast<std::int64_t>(axis.width);
    const std::int64_t end = axis.first + axis.span;
    TimelineCanvas canvas{ui, axis, timeline_columns(recording.frames(), recording.track(), axis.first, end, most)};
    canvas.follows_selection = state.view == TimelineView::overview && !recording.track().objects().empty();
    if (const std::optional<Ghost>& ghost = recording.ghost(); ghost && state.shows_ghost) {
        canvas.ghost_columns = timeline_columns(ghost->frames, ghost->track, axis.first, end, most);
        std::erase_if(canvas.ghost_columns, [&](const TimelineColumn& old) { return old.end_frame <= ghost->fork; });
    }
    return canvas;
}

std::optional<TimelineColumn> recorded_column(const Recording& recording, std::int64_t frame) {
    if (frame < 0 || frame >= recording.end()) return std::nullopt;
    return timeline_columns(recording.frames(), recording.track(), frame, frame + 1, 1).front();
}

/// The numbers beside the plots. While paused they are those of the very step at the cursor, recorded or not.
std::optional<TimelineColumn> column_at_cursor(const Session& session, TimelineState& state) {
    const Recording& recording = session.recording();
    const std::int64_t frame = session.frame();
    if (session.busy()) return recorded_column(recording, std::min(frame, recording.end() - 1));
    if (state.at_cursor_version != session.version()) {
        state.at_cursor_version = session.version();
        LiveScene run = session.live();
        state.at_cursor.sample = measure_step(run, session.selection().objects);
        state.at_cursor.record = record_of(run.world);
    }
    FrameRecord& record = state.at_cursor.record;
    record.times.fill(NAN);
    record.step_time = NAN;
    if (frame < recording.end() && recording.frames().stride() == 1) record = recording.frames().at(frame);
    return state.at_cursor;
}

/// The frame under the mouse; in the rows of marks and events, that of the nearest one within reach.
std::int64_t pointed_frame(const TimelineCanvas& canvas, const TimelineRows& rows, std::span<const RulerMark> marks) {
    const Recording& recording = canvas.ui.session.recording();
    const ImVec2 mouse = ImGui::GetMousePos();
    const std::int64_t frame =
        std::clamp<std::int64_t>(canvas.axis.frame_at(mouse.x), 0, last_frame_of(canvas.ui.session));
    if (mouse.y >= rows.plots || ImGui::IsMouseDragging(ImGuiMouseButton_Left)) return frame;

    const std::int64_t reach = canvas.axis.frames_in(canvas.ui.theme.px(6));
    std::optional<std::int64_t> nearest;
    const auto offer = [&](std::int64_t marked) {
        if (std::abs(marked - frame) <= (nearest ? std::abs(*nearest - frame) - 1 : reach)) nearest = marked;
    };
    for (const RulerMark& mark : marks)
        offer(mark.frame);
    if (mouse.y >= rows.events) {
        for (const TimelineColumn& column :
             timeline_columns(recording.frames(), recording.track(), std::max<std::int64_t>(0, frame - reach),
                              frame + reach + 1, 2 * reach + 1))
            if (canvas.events_of(column) != 0) offer(column.first_frame);
    }
    return nearest.value_or(frame);
}

std::string describe_frame(const TimelineCanvas& canvas, std::span<const TimelinePlot> plots,
                           std::span<const RulerMark> marks, std::int64_t frame) {
    const std::optional<TimelineColumn> column = recorded_column(canvas.ui.session.recording(), frame);
    std::string words = fmt::format("Frame {}", frame);
    if (column && column->end_frame > column->first_frame + 1)
        words += fmt::format(", with the extremes of {} to {}", column->first_frame, column->end_frame - 1);
    for (const RulerMark& mark : marks)
        if (mark.frame == frame) words += "\n" + mark.text;
    if (!column) return words;
    words += events_text(canvas.events_of(*column));
    for (const TimelinePlot& plot : plots)
        words += fmt::format("\n{}: {}", plot.label, plot.text(plot.value(*column)));
    return words;
}

/// Returns the middle of its right-hand edge.
ImVec2 show_row_label(Ui& ui, const ImRect& area, const char* label, std::string_view meaning) {
    ImGui::SetCursorScreenPos(area.Min);
    ImGui::InvisibleButton(label, ImMax(area.GetSize(), {1, 1}));
    name_item(ui, fmt::format("timeline/{}", label));
    tooltip(meaning);
    draw_text({area.Min.x, std::floor(area.GetCenter().y - ImGui::GetFontSize() / 2)}, label, ui.theme.muted);
    return {area.Max.x, area.GetCenter().y};
}

void show_row_labels(Ui& ui, TimelineState& state, std::span<const TimelinePlot> plots, const TimelineRows& rows,
                     float left, float right) {
    draw_event_key(ui, show_row_label(ui, {left, rows.events, right, rows.plots}, "Events", event_key_text()));
    const std::optional<TimelineColumn> now = column_at_cursor(ui.session, state);
    for (std::size_t index = 0; index < plots.size(); ++index) {
        const TimelinePlot& plot = plots[index];
        const ImRect area{left, rows.plot_top(index), right, rows.plot_top(index + 1) - ui.theme.px(2)};
        const ImVec2 end = show_row_label(ui, area, plot.label, plot.meaning);
        const FontScope font(ui.theme.fonts.mono);
        const std::string value = plot.text(now ? plot.value(*now) : TrackSample::none);
        draw_text(ImFloor(end - text_size(value) * ImVec2{1, 0.5F}), value, ui.theme.text);
    }
}

TimelineRows rows_for(const Theme& theme, float top, float height, std::size_t plots) {
    TimelineRows rows{top, top + theme.px(19), top + theme.px(43)};
    rows.pitch = std::max(theme.px(17), std::floor((top + height - rows.plots) / static_cast<float>(plots)));
    rows.bottom = rows.plot_top(plots) - theme.px(2);
    return rows;
}

}  // namespace

TimelinePanel::TimelinePanel() : state_(std::make_unique<State>()) {}
TimelinePanel::~TimelinePanel() = default;

bool TimelinePanel::lists_bookmarks() const {
    return state_->lists_bookmarks;
}

void TimelinePanel::show(Ui& ui) {
    Session& session = ui.session;
    State& state = *state_;
    if (state.view == TimelineView::overview && !state.lists_bookmarks) measure_selection(ui, state);
    show_timeline_toolbar(ui, state);
    if (state.lists_bookmarks) return;

    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const ImVec2 room = ImGui::GetContentRegionAvail();
    const float left = corner.x + ui.theme.px(172);
    const float width = std::max(corner.x + room.x - left, 1.0F);
    const std::vector<TimelinePlot> plots = timeline_plots(session, state.view);
    const TimelineRows rows = rows_for(ui.theme, corner.y, room.y, plots.size());
    show_row_labels(ui, state, plots, rows, corner.x, left - ui.theme.px(10));

    ImGui::SetCursorScreenPos({left, rows.top});
    ImGui::InvisibleButton("timeline", {width, rows.bottom - rows.top}, ImGuiButtonFlags_MouseButtonMask_);
    name_item(ui, "timeline");
    const FrameAxis axis = steer_axis(session, state, left, width);
    const TimelineCanvas canvas = canvas_for(ui, state, axis);
    const std::vector<RulerMark> marks =
        ruler_marks(session, axis.first, axis.first + axis.span, axis.frames_in(ui.theme.px(2)));
    const bool hovered = ImGui::IsItemHovered();
    const bool scrubbing = ImGui::IsItemActive() && ImGui::IsMouseDown(ImGuiMouseButton_Left);
    const std::int64_t pointed = hovered || scrubbing ? pointed_frame(canvas, rows, marks) : 0;
    if (scrubbing && session.seek_target() != pointed) session.begin_seek(pointed);
    if (hovered) tooltip(describe_frame(canvas, plots, marks, pointed));

    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.PushClipRect({left - ui.theme.px(4), rows.top}, {left + width, rows.bottom}, true);
    canvas.draw_ruler(rows.top, rows.bottom);
    canvas.draw_events(rows.events, rows.plots - ui.theme.px(2));
    for (std::size_t index = 0; index < plots.size(); ++index)
        canvas.draw_plot(plots[index], rows.plot_top(index), rows.plot_top(index + 1) - ui.theme.px(2));
    canvas.draw_marks(marks, rows.events - ui.theme.px(2), rows.bottom);
    const float x = std::floor(axis.x_of(pointed));
    if (hovered) list.AddLine({x, rows.top}, {x, rows.bottom}, packed(ui.theme.muted));
    list.PopClipRect();
    canvas.draw_playhead(rows.top, rows.bottom);
}

}  // namespace narrowscope::ui
