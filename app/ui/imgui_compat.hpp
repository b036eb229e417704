/// Dear ImGui, and everything that differs between version 1.86 and later ones.
#pragma once

#define IMGUI_DEFINE_MATH_OPERATORS
#include <imgui.h>
#include <imgui_internal.h>

#include <array>
#include <cstdint>
#include <string_view>

namespace narrowscope::ui {

[[nodiscard]] inline ImTextureID texture_id(unsigned texture) {
#if IMGUI_VERSION_NUM >= 19140
    return texture;
#else
    return reinterpret_cast<ImTextureID>(static_cast<std::uintptr_t>(texture));  // NOLINT(performance-no-int-to-ptr)
#endif
}

/// From 1.92 the back end uploads glyphs as they are needed; before, the whole atlas is ours to upload.
#define NARROWSCOPE_FIXED_FONT_ATLAS (IMGUI_VERSION_NUM < 19200)

inline void push_font(ImFont* font) {
#if NARROWSCOPE_FIXED_FONT_ATLAS
    ImGui::PushFont(font);
#else
    ImGui::PushFont(font, font->LegacySize);
#endif
}

[[nodiscard]] inline bool has_glyph(ImFont& font, unsigned character) {
#if NARROWSCOPE_FIXED_FONT_ATLAS
    return font.FindGlyphNoFallback(static_cast<ImWchar>(character)) != nullptr;
#else
    return font.IsGlyphInFont(static_cast<ImWchar>(character));
#endif
}

/// A borderless child region that keeps the window's padding. Close it with `ImGui::EndChild`.
inline bool begin_padded_child(const char* id, ImVec2 size, ImGuiWindowFlags flags = 0) {
#if IMGUI_VERSION_NUM >= 19000
    return ImGui::BeginChild(id, size, ImGuiChildFlags_AlwaysUseWindowPadding, flags);
#else
    return ImGui::BeginChild(id, size, false, flags | ImGuiWindowFlags_AlwaysUseWindowPadding);
#endif
}

/// Lets items submitted later take the mouse from the one that `submit` adds.
template <typename Submit>
void with_overlap_allowed(Submit submit) {
#if IMGUI_VERSION_NUM >= 18970
    ImGui::SetNextItemAllowOverlap();
    submit();
#else
    submit();
    ImGui::SetItemAllowOverlap();
#endif
}

/// For an item that allows overlap: true from the frame in which the mouse arrives, even under a later item.
[[nodiscard]] inline bool is_overlapped_item_hovered() {
#if IMGUI_VERSION_NUM >= 18970
    return ImGui::IsItemHovered(ImGuiHoveredFlags_AllowWhenOverlappedByItem);
#else
    return ImGui::IsItemHovered();
#endif
}

/// Keeps the wheel from scrolling the panel around the last item.
inline void claim_mouse_wheel() {
#if IMGUI_VERSION_NUM >= 18900
    ImGui::SetItemKeyOwner(ImGuiKey_MouseWheelY);
#else
    ImGui::SetItemUsingMouseWheel();
#endif
}

/// Call it just before `ImGui::NewFrame`.
inline void set_mouse_and_modifiers(ImVec2 mouse, std::array<bool, 3> buttons, bool control, bool shift, bool alt) {
    ImGuiIO& io = ImGui::GetIO();
#if IMGUI_VERSION_NUM >= 18900
    io.ConfigInputTrickleEventQueue = false;
    io.AddMousePosEvent(mouse.x, mouse.y);
    for (int button = 0; button < 3; ++button)
        io.AddMouseButtonEvent(button, buttons[button]);
    io.AddKeyEvent(ImGuiMod_Ctrl, control);
    io.AddKeyEvent(ImGuiMod_Shift, shift);
    io.AddKeyEvent(ImGuiMod_Alt, alt);
#else
    io.MousePos = mouse;
    for (int button = 0; button < 3; ++button)
        io.MouseDown[button] = buttons[button];
    io.KeyCtrl = control;
    io.KeyShift = shift;
    io.KeyAlt = alt;
#endif
}

[[nodiscard]] inline bool escape_pressed() {
#if IMGUI_VERSION_NUM >= 18700
    return ImGui::IsKeyPressed(ImGuiKey_Escape, false);
#else
    return ImGui::IsKeyPressed(ImGui::GetKeyIndex(ImGuiKey_Escape), false);
#endif
}

}  // namespace narrowscope::ui
