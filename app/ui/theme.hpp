/// The window's colours, fonts and scale.
#pragma once

#include "app/draw/palette.hpp"
#include "app/ui/imgui_compat.hpp"

namespace narrowscope::ui {

struct Fonts {
    ImFont* body = nullptr;
    ImFont* bold = nullptr;
    ImFont* small = nullptr;  ///< Captions and section headings.
    ImFont* title = nullptr;
    ImFont* reading = nullptr;  ///< A lesson's text.
    ImFont* reading_bold = nullptr;
    ImFont* mono = nullptr;  ///< Numbers.
};

struct Theme {
    bool dark = true;
    float scale = 1;
    Fonts fonts;

    Colour chrome;  ///< Behind and between the panels.
    Colour panel;
    Colour raised;  ///< Fields, buttons and cards.
    Colour border;
    Colour text;
    Colour muted;
    Colour accent;
    Colour on_accent;  ///< Text over the accent.
    Colour warning;
    Colour error;
    Colour sky;     ///< The background of a 3D view.
    Colour ground;  ///< Its floor.

    /// A length given at scale 1, in whole pixels.
    [[nodiscard]] float px(float length) const;
    /// A palette colour, darkened or lightened where it would not read as text or a line on this theme.
    [[nodiscard]] Colour legible(Colour colour) const;
};

/// Sets the theme's colours and ImGui's style from `dark` and `scale`.
void apply_theme(Theme& theme);

/// Rebuilds the font atlas, between frames. Missing system fonts fall back to ImGui's own.
/// `extra_text` holds characters to cover beyond Latin, Greek and Cyrillic.
[[nodiscard]] Fonts load_fonts(float scale, std::string_view extra_text);

[[nodiscard]] inline ImU32 packed(Colour colour) {
    return IM_COL32(colour.r, colour.g, colour.b, colour.a);
}
[[nodiscard]] inline ImVec4 unpacked(Colour colour) {
    return ImGui::ColorConvertU32ToFloat4(packed(colour));
}

}  // namespace narrowscope::ui
