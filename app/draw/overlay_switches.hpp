/// Each overlay's name, meaning and colour.
#pragma once

#include "app/draw/draw_list.hpp"
#include "app/draw/overlay_choice.hpp"

#include <span>

namespace narrowscope {

/// One overlay, for panels and files.
struct OverlaySwitch {
    bool Overlays::*flag = nullptr;
    const char* name = "";  ///< Such as "fat-bounds".
    const char* group = "";
    const char* label = "";
    const char* meaning = "";
    Colour colour;
    LegendMark mark = LegendMark::line;

    [[nodiscard]] bool is_for_soft_bodies() const { return std::string_view(group).starts_with("Soft"); }
};

/// Group by group.
[[nodiscard]] std::span<const OverlaySwitch> overlay_switches();

}  // namespace narrowscope
