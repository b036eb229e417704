/// Fixing rigid bodies together as one compound, and taking a compound apart. No shape moves in either.
#pragma once

#include "app/document/excerpt.hpp"

namespace narrowscope {

/// The compound has the bodies' total mass and momentum, and the first one's material and filter. It is static if one
/// of them is. Anchors, joints and queries that named a part name the compound.
[[nodiscard]] Result<Rearrangement> edits_to_group(const LiveScene& live, std::span<const ObjectId> objects,
                                                   const IdSource& new_id);

/// Each child becomes a body, with a share of the mass by volume. Ties to the compound end with it.
[[nodiscard]] Result<Rearrangement> edits_to_ungroup(const LiveScene& live, std::span<const ObjectId> objects,
                                                     const IdSource& new_id);

}  // namespace narrowscope
