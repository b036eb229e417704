/// A contact patch from a normal (Sutherland and Hodgman, 1974).
///
/// Each shape offers the face that looks most nearly at the other. The squarer of the two is the reference; the other,
/// incident face is cut by a plane through each of the reference's edges. The planes run along the normal, so what is
/// left is where the two faces overlap as seen along it, and each corner's gap is measured along it too.
#pragma once

#include "engine/algorithms/convex_pair.hpp"
#include "engine/core/small_vector.hpp"

namespace narrowscope {

using Patch = SmallVector<PatchPoint, 12>;

/// `normal` is a unit vector from B towards A, in A's frame. Every point lies on both surfaces. The patch is empty
/// where the shapes meet in one point that no face accounts for, as two spheres do.
[[nodiscard]] Patch clip_patch(const ConvexPair& pair, const Vec3& normal, ClipTrace* trace = nullptr);

/// Null for an empty patch.
[[nodiscard]] const PatchPoint* deepest_of(const Patch& patch);

}  // namespace narrowscope
