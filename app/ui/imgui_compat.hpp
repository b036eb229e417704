/// Dear ImGui, and everything that differs between version 1.86 and later ones.
#pragma once

#define IMGUI_DEFINE_MATH_OPERATORS
#include <imgui.h>
#include <imgui_internal.h>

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

/// A borderless child region that keeps the window's padding. Close it with `ImGui::EndChild`.
inline bool begin_padded_child(const char* id, ImVec2 size, ImGuiWindowFlags flags = 0) {
#if IMGUI_VERSION_NUM >= 19000
    return ImGui::BeginChild(id, size, ImGuiChildFlags_AlwaysUseWindowPadding, flags);
#else
    return ImGui::BeginChild(id, size, false, flags | ImGuiWindowFlags_AlwaysUseWindowPadding);
#endif
}

}  // namespace narrowscope::ui
