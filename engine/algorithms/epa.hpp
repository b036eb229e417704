/// Penetration depth by the expanding polytope algorithm (van den Bergen, 2001).
///
/// EPA grows a polytope inside A - B, around the origin. Each round it
///  1. takes the face nearest the origin: the depth is at least that face's distance;
///  2. finds the support point along the face's normal: the depth is at most that point's height;
///  3. replaces the faces that the point sees by a cone from their horizon to it.
/// It ends when the two bounds meet. Works on the cores, in A's frame.
#pragma once

#include "engine/algorithms/gjk.hpp"

namespace narrowscope {

struct EpaResult {
    Termination termination = Termination::iteration_cap;
    SupportPlane plane;   ///< The best one seen: the lower bound on the signed distance.
    Vec3 last_normal{0};  ///< From B towards A, of the nearest face: where a better plane may still be.
    Real upper = infinity;
    std::optional<SupportPoint> deepest;  ///< The cores' points, if it converged.
    int iterations = 0;
};

/// Continues from a GJK run whose simplex reached the origin.
[[nodiscard]] EpaResult epa_depth(const ConvexPair& pair, const GjkResult& gjk, const SearchSettings& settings,
                                  EpaTrace* trace = nullptr);

}  // namespace narrowscope
