#include "app/ui/microscope_state.hpp"

namespace narrowscope::ui {
namespace {

/// One band for each stretch of steps in the same stage, with a tick for each step where there is room.
void draw_stage_bands(const Theme& theme, const MicroscopeState& state, const ImRect& area) {
    const std::vector<Step>& steps = state.walk->steps();
    const float pitch = area.GetWidth() / static_cast<float>(steps.size());
    const auto x_of = [&](std::size_t index) { return std::floor(area.Min.x + pitch * static_cast<float>(index)); };
    ImDrawList& canvas = *ImGui::GetWindowDrawList();
    const FontScope font(theme.fonts.small);
    const float bar_top = area.Max.y - theme.px(8);
    for (std::size_t first = 0, end = 0; first < steps.size(); first = end) {
        while (end < steps.size() && steps[end].stage == steps[first].stage)
            ++end;
        const Colour colour = colour_of(theme, steps[first].stage);
        const std::string_view name = title_of(steps[first].stage);
        const bool current = first <= state.step && state.step < end;
        if (text_size(name).x + theme.px(3) < x_of(end) - x_of(first))
            draw_text({x_of(first), bar_top - ImGui::GetFontSize() - theme.px(2)}, name,
                      current ? colour : theme.muted);
        const float tick = pitch > theme.px(5) ? theme.px(2) : 0;
        for (std::size_t index = first; index < end; ++index)
            canvas.AddRectFilled({x_of(index), bar_top}, {x_of(index + 1) - tick, area.Max.y - theme.px(2)},
                                 packed(colour.with_alpha(index <= state.step ? 0.9 : 0.28)), tick);
    }
    const float left = x_of(state.step);
    const float right = std::max(x_of(state.step + 1) - theme.px(2), left + theme.px(3));
    canvas.AddRectFilled({left, bar_top - theme.px(2)}, {right, area.Max.y}, packed(theme.text), theme.px(2));
}

void show_step_scrubber(Ui& ui, MicroscopeState& state) {
    const ImVec2 size{std::max(1.0F, ImGui::GetContentRegionAvail().x), ImGui::GetFrameHeight()};
    ImGui::InvisibleButton("scrubber", size);
    name_item(ui, "microscope/scrubber");
    const ImRect area{ImGui::GetItemRectMin(), ImGui::GetItemRectMax()};
    const std::vector<Step>& steps = state.walk->steps();
    const float share = std::clamp((ImGui::GetIO().MousePos.x - area.Min.x) / size.x, 0.0F, 1.0F);
    const std::size_t under =
        std::min(static_cast<std::size_t>(share * static_cast<float>(steps.size())), steps.size() - 1);
    if (ImGui::IsItemActive()) {
        state.playing = false;
        state.go_to(static_cast<std::ptrdiff_t>(under));
    }
    tooltip(fmt::format("{}  ·  {}", title_of(steps[under].stage), steps[under].title));
    draw_stage_bands(ui.theme, state, area);
}

}  // namespace

Colour colour_of(const Theme& theme, Stage stage) {
    switch (stage) {
    case Stage::epa:
    case Stage::refine:
    case Stage::mpr: return theme.legible(palette::minkowski);
    case Stage::ray:
    case Stage::cast: return theme.legible(palette::shape_a);
    case Stage::clip:
    case Stage::tester: return theme.legible(palette::soft_body);
    case Stage::advancement:
    case Stage::midphase:
    case Stage::manifold: return theme.muted;
    case Stage::answer: return theme.legible(palette::normal);
    default: return theme.accent;
    }
}

void play_steps(Ui& ui, MicroscopeState& state) {
    if (!state.playing) return;
    constexpr float seconds_per_step = 1.4F;
    constexpr float longest_frame = 0.25F;
    state.seconds_on_step += std::min(ImGui::GetIO().DeltaTime, longest_frame);
    if (state.seconds_on_step >= seconds_per_step) state.go_to(static_cast<std::ptrdiff_t>(state.step) + 1);
    state.playing = state.step + 1 < state.walk->steps().size();
    ui.animating = true;
}

void show_transport(Ui& ui, MicroscopeState& state) {
    const auto move_button = [&](const char* name, const char* glyph, const char* tip, std::ptrdiff_t to) {
        if (icon_button(ui, name, glyph, tip)) {
            state.playing = false;
            state.go_to(to);
        }
        ImGui::SameLine(0, 0);
    };
    const auto step = static_cast<std::ptrdiff_t>(state.step);
    move_button("microscope/first", icon::first, "First step", 0);
    move_button("microscope/previous", icon::previous, "Step back (left arrow)", step - 1);
    if (icon_button(ui, "microscope/play", state.playing ? icon::pause : icon::play, "Play or pause the steps",
                    state.playing)) {
        state.playing = !state.playing;
        ui.session.pause();
        if (state.playing && state.step + 1 == state.walk->steps().size()) state.go_to(0);
    }
    ImGui::SameLine(0, 0);
    move_button("microscope/next", icon::next, "Step forwards (right arrow)", step + 1);
    ImGui::SameLine(0, ui.theme.px(6));
    show_step_scrubber(ui, state);
}

void show_sentence(Ui& ui, const MicroscopeState& state, ImFont* font, int lines) {
    const Theme& theme = ui.theme;
    const Step& step = state.current();
    {
        const FontScope bold(theme.fonts.bold);
        const ImVec2 corner = ImGui::GetCursorScreenPos();
        const float width = ImGui::GetContentRegionAvail().x;
        const std::string count = fmt::format("{} / {}", state.step + 1, state.walk->steps().size());
        const float count_width = text_size(count).x;
        draw_fitted_text(corner, width - count_width - theme.px(8),
                         fmt::format("{}  ·  {}", title_of(step.stage), step.title), colour_of(theme, step.stage));
        draw_text(corner + ImVec2{width - count_width, 0}, count, theme.muted);
        ImGui::Dummy({width, ImGui::GetFontSize()});
    }
    // Where the large font would need more lines than there is room for, the ordinary one takes over.
    const float width = ImGui::GetContentRegionAvail().x;
    push_font(font);
    const float height = static_cast<float>(lines) * ImGui::GetFontSize();
    const bool fits = text_size(step.sentence, width).y <= height + 1;
    ImGui::PopFont();
    const FontScope scope(fits ? font : font == theme.fonts.body ? theme.fonts.small : theme.fonts.body);
    const float top = ImGui::GetCursorPosY();
    wrapped_text(step.sentence, theme.text);
    name_item(ui, "microscope/sentence");
    ImGui::SetCursorPosY(std::max(ImGui::GetCursorPosY(), top + height + ImGui::GetStyle().ItemSpacing.y));
    ImGui::Dummy({0, 0});
    ImGui::SetCursorPosY(ImGui::GetCursorPosY() - ImGui::GetStyle().ItemSpacing.y);
}

}  // namespace narrowscope::ui
