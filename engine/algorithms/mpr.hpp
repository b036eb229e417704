/// Minkowski portal refinement (Snethen, 2008): a ray cast at A - B from inside.
///
/// MPR first finds a portal: three support points whose triangle the ray passes through. Then it pushes the portal
/// outwards, replacing one corner at a time, until the portal lies on the surface. A ray from a point inside through
/// the origin tells whether the shapes overlap; the portal's normal is a way out, though not always the shortest.
/// Works on the whole shapes, skins included, in A's frame.
#pragma once

#include "engine/algorithms/convex_pair.hpp"

namespace narrowscope {

/// Casts from the difference of the shapes' centres through the origin. Ends with `separating_axis` if they are apart.
[[nodiscard]] Separation mpr_overlap(const ConvexPair& pair, const SearchSettings& settings, MprTrace* trace = nullptr);

/// For shapes known to overlap: casts from the origin, for the surface that moving A along `normal` would leave by.
[[nodiscard]] Separation mpr_exit(const ConvexPair& pair, const Vec3& normal, const SearchSettings& settings,
                                  MprTrace* trace = nullptr);

}  // namespace narrowscope
