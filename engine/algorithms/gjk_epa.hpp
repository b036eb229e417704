/// The exact signed distance between any two convex shapes: GJK while their cores are apart, EPA when they are not,
/// and a direct search where a curved shape keeps either from closing its bounds.
#pragma once

#include "engine/algorithms/gjk.hpp"

namespace narrowscope {

/// In A's frame. `distance` is always the gap along the reported normal, so it is also the lower bound.
[[nodiscard]] Separation gjk_epa(const ConvexPair& pair, const SearchSettings& settings, ConvexCache& cache,
                                 ConvexTrace* trace = nullptr);

/// What a GJK run found, as an answer. Where it reached the origin, the distance is its upper bound: overlap, no depth.
[[nodiscard]] Separation separation_from(const GjkResult& gjk, const Skins& skins);

}  // namespace narrowscope
