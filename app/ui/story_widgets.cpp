#include "app/ui/story_widgets.hpp"

#include "app/playback/session.hpp"

namespace narrowscope::ui {
namespace {

void draw_story_bar(const Theme& theme, const StoryBar& bar, std::size_t step, const ImRect& area) {
    ImDrawList& canvas = *ImGui::GetWindowDrawList();
    const auto columns = static_cast<std::size_t>(area.GetWidth());
    const float top = area.GetCenter().y - theme.px(4);
    const float bottom = top + theme.px(8);
    for (std::size_t column = 0; column < columns; ++column) {
        const std::size_t first = column * bar.size / columns;
        const Colour colour = bar.colour_of(first, std::max(first + 1, (column + 1) * bar.size / columns));
        const float x = area.Min.x + static_cast<float>(column);
        canvas.AddRectFilled({x, top}, {x + 1, bottom}, packed(colour.with_alpha(first <= step ? 0.9 : 0.3)));
    }
    const float x = area.Min.x + area.GetWidth() * (static_cast<float>(step) + 0.5F) / static_cast<float>(bar.size);
    canvas.AddRectFilled({x - theme.px(2), top - theme.px(4)}, {x + theme.px(2), bottom + theme.px(4)},
                         packed(theme.text), theme.px(2));
}

}  // namespace

std::size_t step_after_keys(Ui& ui, std::optional<std::size_t> kept, std::size_t size) {
    const auto count = static_cast<std::ptrdiff_t>(size);
    std::ptrdiff_t wanted = kept ? static_cast<std::ptrdiff_t>(*kept) : count - 1;
    if (ui.iteration_request && !ui.session.seek_target())
        wanted = *std::exchange(ui.iteration_request, std::nullopt) - std::ptrdiff_t{1};
    wanted = std::clamp<std::ptrdiff_t>(wanted, 0, count - 1) + std::exchange(ui.iteration_steps, 0);
    return static_cast<std::size_t>((wanted % count + count) % count);
}

std::size_t step_under_mouse(std::size_t size) {
    const float offset = ImGui::GetIO().MousePos.x - ImGui::GetItemRectMin().x;
    const double share = std::clamp(offset / ImGui::GetItemRectSize().x, 0.0F, 1.0F);
    return std::min(static_cast<std::size_t>(share * static_cast<double>(size)), size - 1);
}

std::size_t show_story_bar(Ui& ui, const StoryBar& bar, std::size_t step) {
    const auto move_button = [&](std::string_view part, const char* glyph, const char* tip, std::size_t to) {
        if (icon_button(ui, fmt::format("{}/{}", bar.name, part).c_str(), glyph, tip)) step = to % bar.size;
        ImGui::SameLine(0, 0);
    };
    move_button("first", icon::first, "First step", 0);
    move_button("previous", icon::previous, "Step back (left arrow)", step + bar.size - 1);
    move_button("next", icon::next, "Step forwards (right arrow)", step + 1);
    ImGui::SameLine(0, ui.theme.px(6));
    ImGui::InvisibleButton(
        "scrubber", {std::max(1.0F, ImGui::GetContentRegionAvail().x - ui.theme.px(2)), ImGui::GetFrameHeight()});
    name_item(ui, fmt::format("{}/scrubber", bar.name));
    const ImRect area{ImGui::GetItemRectMin(), ImGui::GetItemRectMax()};
    if (ImGui::IsItemActive()) step = step_under_mouse(bar.size);
    tooltip(bar.tip);
    draw_story_bar(ui.theme, bar, step, area);
    return step;
}

void show_story_title(const Ui& ui, std::string_view title, Colour colour, std::size_t step, std::size_t size) {
    const float width = ImGui::GetContentRegionAvail().x;
    const FontScope font(ui.theme.fonts.bold);
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const std::string count = fmt::format("{} / {}", step + 1, size);
    draw_fitted_text(corner, width - text_size(count).x - ui.theme.px(8), title, colour);
    draw_text(corner + ImVec2{width - text_size(count).x, 0}, count, ui.theme.muted);
    ImGui::Dummy({width, ImGui::GetFontSize()});
}

}  // namespace narrowscope::ui
