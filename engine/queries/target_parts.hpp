/// Takes a query's target apart into the convex parts that the query's volume could reach.
#pragma once

#include "engine/narrowphase/midphase.hpp"
#include "engine/queries/exact_test.hpp"

namespace narrowscope {

/// What ranks a box of the target.
enum class BoxRank : std::uint8_t {
    travel,     ///< How far the volume's own box travels before it gets there.
    clearance,  ///< How near the volume's box comes to it, over the whole path.
};

/// Visits the parts whose boxes rank within `limit`, better branches first. The visitor may shrink the limit, and ends
/// the search by making it negative. A convex shape or a plane is its own only part, and is always visited. A soft
/// body's parts are its faces or, without any, capsules as thick as its margin around its links.
void for_each_target_part(const QueryVolume& volume, const QueryTarget& target, BoxRank rank, const Real& limit,
                          const std::function<void(const PartView&)>& visit, ExactTestTrace* trace = nullptr);

/// The corners of a tetrahedron that holds a point of the volume as it starts. Only a soft solid has any.
[[nodiscard]] std::optional<std::array<Vec3, 4>> tetrahedron_around(const QueryVolume& volume,
                                                                    const QueryTarget& target);

}  // namespace narrowscope
