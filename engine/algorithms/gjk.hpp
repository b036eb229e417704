/// Distance and overlap between two convex shapes (Gilbert, Johnson and Keerthi, 1988).
///
/// GJK walks a simplex inside A - B towards the origin. Each round it
///  1. takes the simplex's nearest point v to the origin: the shapes are at most |v| apart;
///  2. finds the support point w against v: they are at least w . v / |v| apart;
///  3. adds w, and drops the vertices that the new nearest point does not need.
/// It ends when the two bounds meet or the simplex reaches the origin. Works in A's frame.
#pragma once

#include "engine/algorithms/convex_pair.hpp"

namespace narrowscope {

struct GjkResult {
    Termination termination = Termination::iteration_cap;
    Simplex simplex;
    SupportPoint nearest;  ///< The simplex's nearest point to the origin.
    SupportPlane plane;    ///< The best one seen: the lower bound.
    Real upper = infinity;
    int iterations = 0;
};

/// Walks the cores' difference, so `origin_enclosed` means that the cores meet. Leaves its normal in the cache.
[[nodiscard]] GjkResult gjk_distance(const ConvexPair& pair, const SearchSettings& settings, ConvexCache& cache,
                                     GjkTrace* trace = nullptr);

/// Stops at the first separating axis, and caches it: a pair that stays apart then takes one support point a step.
[[nodiscard]] GjkResult gjk_overlap(const ConvexPair& pair, const SearchSettings& settings, ConvexCache& cache,
                                    GjkTrace* trace = nullptr);

/// Where the cores touch once A has moved along the plane's normal to close its gap.
[[nodiscard]] SupportPoint touching_points(const ConvexPair& pair, const SupportPlane& plane,
                                           const SearchSettings& settings);

}  // namespace narrowscope
