/// How a sweep that starts overlapping its target gets out.
///
/// For one convex shape that is the penetration depth. Out of several parts, the way out of one may lead into another,
/// so a few likely directions are each followed until the volume is clear of all of them, and the shortest is kept.
#pragma once

#include "engine/queries/exact_test.hpp"

namespace narrowscope {

/// Gives an initial overlap's hit minus the depth as its distance, the way out as its normal, and a point.
void measure_way_out(const QueryVolume& volume, const QueryTarget& target, ShapeHit& hit, ExactTestTrace* trace);

}  // namespace narrowscope
