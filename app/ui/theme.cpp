#include "app/ui/theme.hpp"

#include <cmath>

namespace narrowscope::ui {
namespace {

void choose_colours(Theme& theme) {
    const auto pick = [&](std::uint32_t dark, std::uint32_t light) { return rgb(theme.dark ? dark : light); };
    theme.chrome = pick(0x0F1218, 0xDDE1E8);
    theme.panel = pick(0x191D26, 0xF8F9FB);
    theme.raised = pick(0x262C39, 0xE8EBF1);
    theme.border = pick(0x343C4D, 0xC9CFDA);
    theme.text = pick(0xE4E8F0, 0x1B2130);
    theme.muted = pick(0x939DB1, 0x5B6578);
    theme.accent = pick(0x8496FF, 0x4355D6);
    theme.on_accent = pick(0x0E1226, 0xFFFFFF);
    theme.warning = pick(0xF2C14E, 0x946200);
    theme.error = pick(0xFF7B72, 0xC22F27);
    theme.sky = pick(0x1C212B, 0xEEF1F6);
    theme.ground = pick(0x282F3C, 0xEAEDF2);
}

void set_style_colours(const Theme& theme, ImGuiStyle& style) {
    const auto set = [&](std::initializer_list<ImGuiCol> roles, Colour colour) {
        for (const ImGuiCol role : roles)
            style.Colors[role] = unpacked(colour);
    };
    set({ImGuiCol_Text}, theme.text);
    set({ImGuiCol_TextDisabled}, theme.muted);
    set({ImGuiCol_WindowBg, ImGuiCol_TitleBg, ImGuiCol_TitleBgActive, ImGuiCol_TableHeaderBg}, theme.panel);
    set({ImGuiCol_PopupBg}, blend(theme.panel, theme.raised, theme.dark ? 0.55 : 0));
    set({ImGuiCol_ChildBg, ImGuiCol_ScrollbarBg, ImGuiCol_BorderShadow, ImGuiCol_MenuBarBg, ImGuiCol_Tab,
         ImGuiCol_ResizeGrip},
        {0, 0, 0, 0});
    set({ImGuiCol_Border, ImGuiCol_Separator, ImGuiCol_ScrollbarGrab, ImGuiCol_TableBorderStrong}, theme.border);
    set({ImGuiCol_FrameBg, ImGuiCol_Button, ImGuiCol_TableBorderLight}, theme.text.with_alpha(0.075));
    set({ImGuiCol_FrameBgHovered, ImGuiCol_ButtonHovered, ImGuiCol_TabHovered}, theme.text.with_alpha(0.14));
#if IMGUI_VERSION_NUM >= 19280
    style.Colors[ImGuiCol_CheckboxSelectedBg] = unpacked(theme.raised);
#endif
    set({ImGuiCol_FrameBgActive, ImGuiCol_ButtonActive, ImGuiCol_HeaderActive, ImGuiCol_TextSelectedBg},
        theme.accent.with_alpha(0.36));
    set({ImGuiCol_Header, ImGuiCol_TabActive}, theme.accent.with_alpha(0.26));
    set({ImGuiCol_HeaderHovered}, theme.accent.with_alpha(0.16));
    set({ImGuiCol_CheckMark, ImGuiCol_SliderGrabActive, ImGuiCol_SeparatorHovered, ImGuiCol_SeparatorActive,
         ImGuiCol_PlotLines, ImGuiCol_PlotHistogram, ImGuiCol_DragDropTarget},
        theme.accent);
    set({ImGuiCol_SliderGrab}, theme.accent.with_alpha(0.6));
    set({ImGuiCol_ScrollbarGrabHovered, ImGuiCol_ScrollbarGrabActive}, theme.muted);
    set({ImGuiCol_TableRowBgAlt}, theme.text.with_alpha(0.025));
    set({ImGuiCol_ModalWindowDimBg}, {6, 8, 12, 140});
}

}  // namespace

float Theme::px(float length) const {
    return std::round(length * scale);
}

Colour Theme::legible(Colour colour) const {
    if (!dark) return palette::for_light_background(colour);
    // Lightened towards red, so that it cannot be taken for A's orange.
    if (colour == palette::penetration) return rgb(0xFF7F5C);
    return colour == palette::separation ? blend(colour, palette::ink, 0.3) : colour;
}

void apply_theme(Theme& theme) {
    choose_colours(theme);
    ImGuiStyle style;
    style.WindowPadding = {10, 8};
    style.FramePadding = {7, 4};
    style.ItemSpacing = {6, 5};
    style.ItemInnerSpacing = {6, 4};
    style.CellPadding = {6, 2};
    style.ScrollbarSize = 10;
    style.GrabMinSize = 10;
    style.WindowRounding = style.PopupRounding = style.ChildRounding = 6;
    style.FrameRounding = style.GrabRounding = style.TabRounding = 4;
    style.ScaleAllSizes(theme.scale);
    set_style_colours(theme, style);
    ImGui::GetStyle() = style;
}

}  // namespace narrowscope::ui
