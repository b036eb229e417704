#include "app/ui/timeline_panel.hpp"

#include "app/playback/session.hpp"
#include "app/ui/widgets.hpp"

namespace narrowscope::ui {
namespace {

/// Maps frames to window pixels.
struct FrameAxis {
    float left = 0;
    float width = 1;
    std::int64_t span = 1;

    [[nodiscard]] float x_of(std::int64_t frame) const {
        return left + width * static_cast<float>(static_cast<double>(frame) / static_cast<double>(span));
    }
    [[nodiscard]] std::int64_t frame_at(float x) const {
        return std::llround(static_cast<double>((x - left) / width) * static_cast<double>(span));
    }
};

struct TimelineLane {
    const char* label = "";
    const char* meaning = "";
    std::uint32_t FrameRecord::*count = nullptr;
    Colour colour;
};

constexpr std::array<TimelineLane, 3> timeline_lanes{{
    {"Pairs", "Pairs in the broadphase's cache", &FrameRecord::pairs, palette::separation},
    {"Contacts", "Contact points of all pairs", &FrameRecord::contacts, palette::penetration},
    {"Impacts", "Pairs that began to touch", &FrameRecord::impacts, palette::kinematic_body},
}};

/// The axis grows by doubling, so the picture holds still while a run is recorded.
std::int64_t span_for(std::int64_t frames) {
    std::int64_t span = 300;
    while (span < frames)
        span *= 2;
    return span;
}

FrameRecord record_at_cursor(const Session& session) {
    return record_of(session.world());
}

void draw_ruler(const Ui& ui, const FrameAxis& axis, float top, float bottom) {
    std::int64_t step = 30;
    while (axis.x_of(step) - axis.left < ui.theme.px(64))
        step *= 2;
    const FontScope font(ui.theme.fonts.small);
    for (std::int64_t frame = 0; frame < axis.span; frame += step) {
        const float x = std::floor(axis.x_of(frame));
        ImGui::GetWindowDrawList()->AddLine({x, top}, {x, bottom}, packed(ui.theme.text.with_alpha(0.08)));
        draw_text({x + ui.theme.px(4), top}, std::to_string(frame), ui.theme.muted);
    }
}

void draw_lane(const Ui& ui, const TimelineLane& lane, const FrameAxis& axis, float top, float bottom) {
    ImDrawList& canvas = *ImGui::GetWindowDrawList();
    const std::deque<FrameRecord>& frames = ui.session.recording().frames().records();
    const Colour colour = ui.theme.legible(lane.colour);
    canvas.AddRectFilled({axis.left, top}, {axis.left + axis.width, bottom}, packed(ui.theme.text.with_alpha(0.035)));

    // Where several frames share a pixel the highest shows, so that no spike is lost.
    const auto per_bar = std::max<std::size_t>(1, static_cast<std::size_t>(static_cast<float>(axis.span) / axis.width));
    std::vector<std::uint32_t> bars((frames.size() + per_bar - 1) / per_bar);
    for (std::size_t frame = 0; frame < frames.size(); ++frame)
        bars[frame / per_bar] = std::max(bars[frame / per_bar], frames[frame].*lane.count);
    const std::uint32_t peak = bars.empty() ? 0 : std::ranges::max(bars);
    if (peak == 0) return;

    for (std::size_t bar = 0; bar < bars.size(); ++bar) {
        if (bars[bar] == 0) continue;
        const auto first = static_cast<std::int64_t>(bar * per_bar);
        const float from = std::floor(axis.x_of(first));
        const float to = std::max(from + 1, std::floor(axis.x_of(first + static_cast<std::int64_t>(per_bar))));
        const float share = static_cast<float>(bars[bar]) / static_cast<float>(peak);
        const float y = std::floor(bottom - std::max(ui.theme.px(2), share * (bottom - top - ui.theme.px(2))));
        const bool past = first <= ui.session.frame();
        canvas.AddRectFilled({from, y}, {to, bottom}, packed(colour.with_alpha(past ? 0.4 : 0.16)));
        canvas.AddRectFilled({from, y}, {to, y + ui.theme.px(1)}, packed(colour.with_alpha(past ? 1 : 0.5)));
    }
    const FontScope font(ui.theme.fonts.small);
    const std::string label = fmt::format("peak {}", peak);
    draw_text({axis.left + axis.width - text_size(label).x - ui.theme.px(4), top + 1}, label, ui.theme.muted);
}

void draw_lane_label(const Ui& ui, const TimelineLane& lane, ImVec2 corner, ImVec2 size) {
    const float y = std::floor(corner.y + (size.y - ImGui::GetFontSize()) / 2);
    draw_text({corner.x, y}, lane.label, ui.theme.muted);
    const bool known = ui.session.cursor().has_reached(Phase::broadphase);
    const std::string value = known ? std::to_string(record_at_cursor(ui.session).*lane.count) : "-";
    const FontScope font(ui.theme.fonts.mono);
    draw_text({corner.x + size.x - text_size(value).x - ui.theme.px(10), y}, value, ui.theme.text);
}

void draw_edit_marks(const Ui& ui, const FrameAxis& axis, float y) {
    float last_x = -1;
    for (const Input& input : ui.session.document().inputs) {
        const float x = std::floor(axis.x_of(input.frame));
        if (std::exchange(last_x, x) == x) continue;
        ImGui::GetWindowDrawList()->AddCircleFilled({x, y}, ui.theme.px(4), packed(ui.theme.warning), 4);
    }
}

void draw_playhead(const Ui& ui, const FrameAxis& axis, float top, float bottom) {
    ImDrawList& canvas = *ImGui::GetWindowDrawList();
    const float x = std::floor(axis.x_of(ui.session.frame()));
    canvas.AddRectFilled({x - 1, top}, {x + 1, bottom}, packed(ui.theme.accent));
    const FontScope font(ui.theme.fonts.small);
    const std::string label = std::to_string(ui.session.frame());
    const ImVec2 size = text_size(label) + ImVec2{ui.theme.px(10), ui.theme.px(2)};
    const ImVec2 corner{std::floor(std::min(x - size.x / 2, axis.left + axis.width - size.x)), top};
    canvas.AddRectFilled(corner, corner + size, packed(ui.theme.accent), ui.theme.px(3));
    draw_text(corner + ImVec2{ui.theme.px(5), ui.theme.px(1)}, label, ui.theme.on_accent);
}

std::string describe_frame(const Session& session, std::int64_t frame) {
    std::string words = fmt::format("Frame {}", frame);
    if (frame < session.recording().end()) {
        const FrameRecord& record = session.recording().frames().at(frame);
        for (const TimelineLane& lane : timeline_lanes)
            words += fmt::format("\n{}: {}", lane.meaning, record.*lane.count);
    }
    if (const std::size_t edits = inputs_at(session.document(), frame).size())
        words += fmt::format("\nEdits made here: {}", edits);
    return words;
}

void show_timeline_footer(const Ui& ui) {
    const Recording& recording = ui.session.recording();
    const FontScope font(ui.theme.fonts.small);
    const char* marks = ui.session.document().inputs.empty() ? "" : " Diamonds mark your edits.";
    draw_fitted_text(
        ImGui::GetCursorScreenPos(), ImGui::GetContentRegionAvail().x,
        fmt::format("Click or drag to go back to any frame.{}   Recorded: {} frames, {:.1f} MB of checkpoints.", marks,
                    recording.end(), static_cast<double>(recording.memory().checkpoints) / 1e6),
        ui.theme.muted);
}

}  // namespace

void show_timeline_panel(Ui& ui) {
    Session& session = ui.session;
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const ImVec2 room = ImGui::GetContentRegionAvail();
    const float label_width = ui.theme.px(122);
    const float ruler_height = ui.theme.px(19);
    const float height = std::max(room.y - ui.theme.px(19), ruler_height + ui.theme.px(48));
    const std::int64_t last_frame = std::max(session.recording().end(), session.seek_target().value_or(0));
    const FrameAxis axis{corner.x + label_width, std::max(room.x - label_width, 1.0F), span_for(last_frame)};

    ImGui::SetCursorScreenPos({axis.left, corner.y});
    ImGui::InvisibleButton("timeline", {axis.width, height});
    name_item(ui, "timeline");
    const std::int64_t pointed = std::clamp<std::int64_t>(axis.frame_at(ImGui::GetMousePos().x), 0, last_frame);
    if (ImGui::IsItemActive() && session.seek_target() != pointed) session.begin_seek(pointed);
    const bool hovered = ImGui::IsItemHovered();
    if (hovered) tooltip(describe_frame(session, pointed));

    const float bottom = corner.y + height;
    const float pitch = std::floor((height - ruler_height) / static_cast<float>(timeline_lanes.size()));
    draw_ruler(ui, axis, corner.y, bottom);
    float top = corner.y + ruler_height;
    for (const TimelineLane& lane : timeline_lanes) {
        draw_lane_label(ui, lane, {corner.x, top}, {label_width, pitch});
        draw_lane(ui, lane, axis, top, top + pitch - ui.theme.px(3));
        top += pitch;
    }
    draw_edit_marks(ui, axis, corner.y + ruler_height - ui.theme.px(2));
    if (hovered) {
        const float x = std::floor(axis.x_of(pointed));
        ImGui::GetWindowDrawList()->AddLine({x, corner.y}, {x, bottom}, packed(ui.theme.muted));
    }
    draw_playhead(ui, axis, corner.y, bottom);
    show_timeline_footer(ui);
}

}  // namespace narrowscope::ui
