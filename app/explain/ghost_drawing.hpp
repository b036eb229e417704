/// The old future, drawn and put into words.
#pragma once

#include "app/draw/draw_list.hpp"
#include "app/playback/ghost.hpp"

namespace narrowscope {

inline constexpr Colour ghost_colour = rgb(0xB7C6E0);

/// Adds the bodies of `ghost` that are not where they are in `present`, each tied to its present self by a dashed line.
void draw_ghost(DrawList& list, const World& ghost, const World& present);

/// How the run, recorded up to frame `end`, compares with the ghost: "Differs from frame 41".
[[nodiscard]] std::string ghost_verdict(const Ghost& ghost, std::int64_t end);

}  // namespace narrowscope
