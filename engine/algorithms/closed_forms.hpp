/// The pairs that need no search. Each finds the nearest points of the two cores, and then
/// distance = dot(core_a - core_b, normal) - both skins. They work in the first shape's frame.
#pragma once

#include "engine/algorithms/convex_pair.hpp"

namespace narrowscope {

/// The construction is the whole answer, so it is its own trace.
using Construction = ClosedFormTrace;

[[nodiscard]] Construction sphere_sphere(const ConvexPair& pair);
[[nodiscard]] Construction sphere_capsule(const ConvexPair& pair);
[[nodiscard]] Construction capsule_capsule(const ConvexPair& pair);
[[nodiscard]] Construction sphere_box(const ConvexPair& pair);
[[nodiscard]] Construction sphere_triangle(const ConvexPair& pair);
[[nodiscard]] Construction convex_plane(const ConvexPair& pair);

}  // namespace narrowscope
