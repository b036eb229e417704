/// The separating axis test for boxes, hulls and triangles (Gottschalk, Lin and Manocha, 1996).
///
/// Every face of A - B is parallel to a face of A, a face of B, or an edge of each. So project both shapes on each
/// such axis: a gap between the two intervals proves them apart, and if there is none, the axis of least overlap is
/// the shortest way out. Two boxes have 3 + 3 + 9 axes. Works in A's frame.
#pragma once

#include "engine/algorithms/convex_pair.hpp"

namespace narrowscope {

struct SatResult {
    SupportPlane plane;  ///< The exact depth if they overlap; otherwise only a lower bound on the distance.
    Termination termination = Termination::least_overlap;
    int axes_tried = 0;
};

[[nodiscard]] SatResult separating_axis_test(const ConvexPair& pair, const SearchSettings& settings,
                                             SatTrace* trace = nullptr);

}  // namespace narrowscope
