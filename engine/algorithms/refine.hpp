/// A direct search for the widest gap, for the pairs that defeat GJK and EPA.
///
/// When a cylinder or cone shares its axis with the other shape, a whole ring of normals is nearly as good as the best,
/// and EPA would need thousands of faces to rule each one out. But the gap along any normal costs only two support
/// points. In latitude and longitude about the round shape's axis, the ring is a ridge that each meridian crosses once:
/// so find the ridge on each meridian, and then the best meridian, both by golden-section search (Kiefer, 1953).
#pragma once

#include "engine/algorithms/convex_pair.hpp"

#include <span>

namespace narrowscope {

/// Whether either core is curved. The others are polytopes, on which GJK and EPA end exactly.
[[nodiscard]] bool has_curved_core(const ConvexPair& pair);

/// Searches the rings through each of `normals`. The result is never worse than `best`.
[[nodiscard]] SupportPlane refine_plane(const ConvexPair& pair, SupportPlane best, std::span<const Vec3> normals,
                                        RefineTrace* trace = nullptr);

}  // namespace narrowscope
