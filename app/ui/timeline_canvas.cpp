#include "app/ui/timeline_canvas.hpp"

#include "app/explain/ghost_drawing.hpp"
#include "app/playback/session.hpp"
#include "app/ui/widgets.hpp"

namespace narrowscope::ui {
namespace {

enum class EventSymbol : std::uint8_t { up, down, diamond, disc, ring };

struct TimelineEvent {
    std::uint8_t bit = 0;
    const char* words = "";
    const char* symbol_name = "";
    EventSymbol symbol = EventSymbol::up;
    Colour colour;
    int row = 0;
};

constexpr int event_rows = 3;
constexpr std::array<TimelineEvent, 5> timeline_events{{
    {frame_event::contact_begin, "A contact began", "Triangle up", EventSymbol::up, palette::penetration, 0},
    {frame_event::contact_end, "A contact ended", "Triangle down", EventSymbol::down, palette::separation, 1},
    {frame_event::trigger, "A trigger was entered or left", "Diamond", EventSymbol::diamond, palette::kinematic_body,
     2},
    {frame_event::sleep, "A body fell asleep", "Disc", EventSymbol::disc, palette::sleeping_body, 2},
    {frame_event::wake, "A body woke up", "Ring", EventSymbol::ring, palette::dynamic_body, 2},
}};

void draw_event_symbol(const Ui& ui, const TimelineEvent& event, ImVec2 at) {
    ImDrawList& canvas = *ImGui::GetWindowDrawList();
    const float size = 3.5F * ui.theme.scale;
    const ImU32 colour = packed(ui.theme.legible(event.colour));
    switch (event.symbol) {
    case EventSymbol::up:
        return canvas.AddTriangleFilled(at + ImVec2{0, -size}, at + ImVec2{size, size}, at + ImVec2{-size, size},
                                        colour);
    case EventSymbol::down:
        return canvas.AddTriangleFilled(at + ImVec2{0, size}, at - ImVec2{size, size}, at + ImVec2{size, -size},
                                        colour);
    case EventSymbol::diamond: return canvas.AddCircleFilled(at, 1.2F * size, colour, 4);
    case EventSymbol::disc: return canvas.AddCircleFilled(at, size, colour, 10);
    case EventSymbol::ring: return canvas.AddCircle(at, size, colour, 10, ui.theme.scale);
    }
}

/// Maps a plot's values to window pixels. It always holds 0.
struct ValueAxis {
    float top = 0;
    float bottom = 0;
    Real low = 0;
    Real high = 0;

    void include(std::span<const TimelineColumn> columns, TimelinePlot::Reader read) {
        for (const TimelineColumn& column : columns) {
            const Real value = read(column);
            if (!std::isfinite(value)) continue;
            low = std::min(low, value);
            high = std::max(high, value);
        }
    }
    [[nodiscard]] float y_of(Real value) const {
        const Real share = high > low ? (value - low) / (high - low) : 0;
        return std::floor(bottom - static_cast<float>(share) * (bottom - top));
    }
};

/// A line of steps, one to a column, through the columns that have a value.
template <typename ColourOf>
void draw_steps(const TimelineCanvas& timeline, std::span<const TimelineColumn> columns, TimelinePlot::Reader read,
                const ValueAxis& values, ColourOf colour_of) {
    ImDrawList& canvas = *ImGui::GetWindowDrawList();
    const float thickness = timeline.ui.theme.px(1);
    std::optional<float> last_y;
    for (const TimelineColumn& column : columns) {
        const Real value = read(column);
        if (!std::isfinite(value)) {
            last_y.reset();
            continue;
        }
        const float from = std::floor(timeline.axis.x_of(column.first_frame));
        const float to = std::max(from + 1, std::floor(timeline.axis.x_of(column.end_frame)));
        const float y = values.y_of(value);
        const ImU32 colour = packed(colour_of(column, value));
        canvas.AddRectFilled({from, y}, {to, y + thickness}, colour);
        if (last_y && *last_y != y)
            canvas.AddRectFilled({from, std::min(y, *last_y)}, {from + thickness, std::max(y, *last_y) + thickness},
                                 colour);
        last_y = y;
    }
}

}  // namespace

void TimelineCanvas::draw_ruler(float top, float bottom) const {
    std::int64_t step = 1;
    for (const std::int64_t next : {2, 5, 10, 30})
        if (step < axis.frames_in(ui.theme.px(64))) step = next;
    while (step < axis.frames_in(ui.theme.px(64)))
        step *= 2;
    const FontScope font(ui.theme.fonts.small);
    for (std::int64_t frame = axis.first / step * step; frame < axis.first + axis.span; frame += step) {
        const float x = std::floor(axis.x_of(frame));
        ImGui::GetWindowDrawList()->AddLine({x, top}, {x, bottom}, packed(ui.theme.text.with_alpha(0.08)));
        draw_text({x + ui.theme.px(4), top}, std::to_string(frame), ui.theme.muted);
    }
}

void TimelineCanvas::draw_marks(std::span<const RulerMark> marks, float top, float bottom) const {
    ImDrawList& canvas = *ImGui::GetWindowDrawList();
    const FontScope font(ui.theme.fonts.small);
    for (const RulerMark& mark : marks) {
        const ImVec2 at{std::floor(axis.x_of(mark.frame)), top};
        if (mark.kind == RulerMarkKind::edit) {
            canvas.AddCircleFilled(at, ui.theme.px(4), packed(ui.theme.warning), 4);
            continue;
        }
        const bool is_difference = mark.kind == RulerMarkKind::difference;
        const bool is_bookmark = mark.kind == RulerMarkKind::bookmark;
        const Colour colour = is_difference ? ui.theme.text : is_bookmark ? ui.theme.accent : ui.theme.error;
        canvas.AddLine(at, {at.x, bottom}, packed(colour.with_alpha(0.55)));
        const char* glyph = is_difference ? icon::swap : is_bookmark ? icon::flag : icon::pause;
        const ImVec2 size = text_size(glyph) + ImVec2{ui.theme.px(4), 0};
        const ImVec2 corner = at - ImVec2{0, size.y};
        canvas.AddRectFilled(corner, corner + size, packed(ui.theme.panel));
        draw_text(corner + ImVec2{ui.theme.px(1), 0}, glyph, colour);
    }
}

void TimelineCanvas::draw_events(float top, float bottom) const {
    const float pitch = (bottom - top) / event_rows;
    for (const TimelineEvent& event : timeline_events) {
        float free_from = -FLT_MAX;
        for (const TimelineColumn& column : columns) {
            const float x = std::floor(axis.x_of(column.first_frame));
            if ((events_of(column) & event.bit) == 0 || x < free_from) continue;
            draw_event_symbol(ui, event, {x + 0.5F, top + (static_cast<float>(event.row) + 0.5F) * pitch});
            free_from = x + ui.theme.px(4);
        }
    }
}

void TimelineCanvas::draw_plot(const TimelinePlot& plot, float top, float bottom) const {
    ImDrawList& canvas = *ImGui::GetWindowDrawList();
    canvas.AddRectFilled({axis.left, top}, {axis.left + axis.width, bottom}, packed(ui.theme.text.with_alpha(0.035)));
    const TimelinePlot::Reader filled = plot.filled != nullptr ? plot.filled : plot.value;
    ValueAxis values{top + 1, bottom - 1};
    values.include(columns, plot.value);
    values.include(columns, filled);
    values.include(ghost_columns, plot.value);

    // After a rewind, what lies ahead is faint.
    const auto colour_of = [&](const TimelineColumn& column, Real value) {
        const bool penetrates = plot.unit == PlotUnit::metres && value < 0;
        return ui.theme.legible(penetrates ? palette::penetration : plot.colour)
            .with_alpha(column.first_frame <= ui.session.frame() ? 1 : 0.5);
    };
    for (const TimelineColumn& column : columns) {
        const Real value = filled(column);
        if (!std::isfinite(value) || value == 0) continue;
        const Colour colour = colour_of(column, value);
        canvas.AddRectFilled({std::floor(axis.x_of(column.first_frame)), values.y_of(std::max<Real>(value, 0))},
                             {std::floor(axis.x_of(column.end_frame)), values.y_of(std::min<Real>(value, 0)) + 1},
                             packed(colour.with_alpha(0.33 * colour.a / 255)));
    }
    const Colour old = ui.theme.legible(ghost_colour).with_alpha(0.5);
    draw_steps(*this, ghost_columns, plot.value, values, [&](const TimelineColumn&, Real) { return old; });
    draw_steps(*this, columns, plot.value, values, colour_of);

    if (values.high == values.low) return;
    const FontScope font(ui.theme.fonts.small);
    const std::string label = values.low < 0 ? fmt::format("{} to {}", plot.text(values.low), plot.text(values.high))
                                             : "peak " + plot.text(values.high);
    const ImVec2 size = text_size(label);
    const ImVec2 corner{axis.left + axis.width - size.x - ui.theme.px(4), top + 1};
    canvas.AddRectFilled(corner - ImVec2{ui.theme.px(3), 0}, corner + size + ImVec2{ui.theme.px(3), 0},
                         packed(blend(ui.theme.panel, ui.theme.text, 0.035).with_alpha(0.75)));
    draw_text(corner, label, ui.theme.muted);
}

void TimelineCanvas::draw_playhead(float top, float bottom) const {
    const std::int64_t frame = ui.session.frame();
    if (frame < axis.first || frame > axis.first + axis.span) return;
    ImDrawList& canvas = *ImGui::GetWindowDrawList();
    const float x = std::floor(axis.x_of(frame));
    canvas.AddRectFilled({x - 1, top}, {x + 1, bottom}, packed(ui.theme.accent));
    const FontScope font(ui.theme.fonts.small);
    const std::string label = std::to_string(frame);
    const ImVec2 size = text_size(label) + ImVec2{ui.theme.px(10), ui.theme.px(2)};
    const ImVec2 corner{std::floor(std::min(x - size.x / 2, axis.left + axis.width - size.x)), top};
    canvas.AddRectFilled(corner, corner + size, packed(ui.theme.accent), ui.theme.px(3));
    draw_text(corner + ImVec2{ui.theme.px(5), ui.theme.px(1)}, label, ui.theme.on_accent);
}

void draw_event_key(const Ui& ui, ImVec2 right) {
    ImVec2 at = right - ImVec2{ui.theme.px(13) * (static_cast<float>(timeline_events.size()) - 0.7F), 0};
    for (const TimelineEvent& event : timeline_events) {
        draw_event_symbol(ui, event, at);
        at.x += ui.theme.px(13);
    }
}

std::string event_key_text() {
    std::string words;
    for (const TimelineEvent& event : timeline_events)
        words += fmt::format("{}: {}\n", event.symbol_name, event.words);
    return words + "Click near one to go to its very frame.";
}

std::string events_text(std::uint8_t events) {
    std::string words;
    for (const TimelineEvent& event : timeline_events)
        if ((events & event.bit) != 0) words += fmt::format("\n{}", event.words);
    return words;
}

}  // namespace narrowscope::ui
