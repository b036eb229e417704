#include "app/ui/query_charts.hpp"

#include "app/explain/query/query_marks.hpp"
#include "app/explain/query/query_phrases.hpp"
#include "app/explain/wording.hpp"
#include "app/ui/story_widgets.hpp"

namespace narrowscope::ui {
namespace {

/// Steps from left to right, and distance along the cast upwards.
struct ReachFrame {
    ImRect area;
    std::size_t steps = 1;
    Real top = 1;

    [[nodiscard]] float x(std::size_t step) const {
        return std::floor(area.Min.x + area.GetWidth() * static_cast<float>(step) / static_cast<float>(steps));
    }
    [[nodiscard]] float y(Real distance) const {
        const Real share = top > 0 ? std::clamp(distance / top, 0.0, 1.0) : 0;
        return std::floor(area.Max.y - area.GetHeight() * static_cast<float>(share));
    }
};

/// A ray may run for kilometres past its last hit, and all of its hits would then lie on the axis.
Real top_of_reach_plot(const QueryStory& story) {
    Real farthest = 0;
    for (std::size_t step = 0; step < story.size(); ++step)
        if (const QueryEvent* event = story.event(step); event != nullptr && event->hit)
            farthest = std::max(farthest, event->hit->distance);
    const Real whole = story.query().max_distance;
    return farthest > 0 && whole > 4 * farthest ? 2 * farthest : whole;
}

void draw_reach_stairs(const Theme& theme, const ReachFrame& frame, const QueryStory& story, std::size_t now) {
    ImDrawList& canvas = *ImGui::GetWindowDrawList();
    const Colour colour = theme.legible(palette::query);
    for (std::size_t first = 0, end = 0; first < story.size(); first = end) {
        const Real reach = story.reach(first);
        do {
            ++end;
        } while (end < story.size() && end != now + 1 && story.reach(end) == reach);
        const double strength = first <= now ? 1 : 0.3;
        const ImVec2 from{frame.x(first), frame.y(reach)};
        canvas.AddRectFilled(from, {frame.x(end), frame.area.Max.y}, packed(colour.with_alpha(0.2 * strength)));
        const ImU32 ink = packed(colour.with_alpha(strength));
        if (reach <= frame.top) canvas.AddLine(from, {frame.x(end), from.y}, ink, theme.px(2));
        if (first > 0) canvas.AddLine({from.x, frame.y(story.reach(first - 1))}, from, ink, theme.px(2));
    }
}

/// A hit that is kept is a disc, and one that is dropped a ring.
void draw_plotted_hits(const Theme& theme, const ReachFrame& frame, const QueryStory& story, std::size_t now) {
    ImDrawList& canvas = *ImGui::GetWindowDrawList();
    ImVec2 last{-1, -1};
    for (std::size_t step = 0; step < story.size(); ++step) {
        const std::optional<QueryFate> fate = story.fate(step);
        if (!fate || !story.event(step)->hit) continue;
        const ImVec2 centre{(frame.x(step) + frame.x(step + 1)) / 2, frame.y(story.event(step)->hit->distance)};
        if (*fate != QueryFate::blocked && ImLengthSqr(centre - last) < 4) continue;
        last = centre;
        const ImU32 ink = packed(theme.legible(colour_of(*fate)).with_alpha(step <= now ? 1 : 0.3));
        if (*fate <= QueryFate::touched)
            canvas.AddCircleFilled(centre, theme.px(4), ink);
        else
            canvas.AddCircle(centre, theme.px(4), ink, 0, theme.scale * 1.5F);
    }
}

}  // namespace

std::size_t show_reach_plot(Ui& ui, const QueryStory& story, std::size_t step) {
    const Theme& theme = ui.theme;
    const float width = std::max(1.0F, ImGui::GetContentRegionAvail().x);
    const FontScope font(theme.fonts.small);
    const std::string now = fmt::format("{} of {}", length_text(story.reach(step)), length_text(story.reach(0)));
    draw_text(ImGui::GetCursorScreenPos() + ImVec2{width - text_size(now).x, 0}, now, theme.legible(palette::query));
    text("REACH", theme.muted);

    ImGui::InvisibleButton("reach", {width, theme.px(76)});
    name_item(ui, "query/reach");
    tooltip("How far the query reaches at each step. Discs are hits that it keeps, and rings are hits that it drops.");
    const ImRect box{ImGui::GetItemRectMin(), ImGui::GetItemRectMax()};
    const ReachFrame frame{
        {box.Min + ImVec2{0, theme.px(6)}, box.Max - ImVec2{0, theme.px(5)}}, story.size(), top_of_reach_plot(story)};
    ImDrawList& canvas = *ImGui::GetWindowDrawList();
    canvas.AddRectFilled(box.Min, box.Max, packed(theme.raised), theme.px(4));
    draw_reach_stairs(theme, frame, story, step);
    const float cursor = (frame.x(step) + frame.x(step + 1)) / 2;
    canvas.AddLine({cursor, box.Min.y}, {cursor, box.Max.y}, packed(theme.text.with_alpha(0.6)));
    draw_plotted_hits(theme, frame, story, step);
    draw_text(frame.area.Min + ImVec2{theme.px(4), theme.px(2)}, length_text(frame.top), theme.muted);
    return ImGui::IsItemActive() ? step_under_mouse(story.size()) : step;
}

std::optional<std::size_t> show_stage_tallies(Ui& ui, const QueryStory& story, const QueryStep& step) {
    constexpr std::array kept{"entered", "reached", "let in", "hit", "let in", "kept"};
    constexpr std::array dropped{"pruned", "pruned", "filtered", "not", "filtered", "dropped"};
    constexpr std::array glyphs{icon::tree, icon::square, icon::filter, icon::search, icon::filter, icon::check};
    heading(ui, "The six stages, so far");
    const QueryEvent* event = story.event(step.index);
    std::optional<std::size_t> wanted;
    for (std::size_t index = 0; index < query_stage_count; ++index) {
        const auto stage = static_cast<QueryStage>(index);
        const StageTally& tally = step.tallies[index];
        const bool any = tally.kept + tally.dropped > 0;
        const std::string counts =
            any ? fmt::format("{} {}, {} {}", tally.kept, kept[index], tally.dropped, dropped[index]) : "";
        ImGui::PushID(static_cast<int>(index));
        if (list_row(ui, glyphs[index], any ? ui.theme.accent : ui.theme.muted,
                     fmt::format("{}  {}", index + 1, title_of(stage)), counts,
                     event != nullptr && event->stage == stage))
            wanted = story.next_in_stage(step.index, stage);
        ImGui::PopID();
        name_item(ui, fmt::format("query/stage/{}", title_of(stage)));
        tooltip(fmt::format("{} Click for its next step.", meaning_of(stage)));
    }
    return wanted;
}

}  // namespace narrowscope::ui
