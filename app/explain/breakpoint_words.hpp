/// Breakpoints and their hits, in words.
#pragma once

#include "app/playback/breakpoint_hits.hpp"

namespace narrowscope {

/// "A contact begins".
[[nodiscard]] const char* title_of(BreakKind kind);
/// When exactly it is hit, and where the run stops.
[[nodiscard]] const char* meaning_of(BreakKind kind);

/// The title with its limit: "Penetration over 10 mm".
[[nodiscard]] std::string condition_text(const Breakpoint& breakpoint);
/// "crate and floor began to touch", given the names of the hit's A and B.
[[nodiscard]] std::string hit_text(const BreakpointHit& hit, std::string_view a, std::string_view b);
/// "frame 31, narrowphase".
[[nodiscard]] std::string place_text(const Cursor& cursor);

}  // namespace narrowscope
