/// Placing bodies so that they just touch others, by the engine's own sweeps and distances.
#pragma once

#include "app/document/excerpt.hpp"

namespace narrowscope {

/// Lowers each body, the lowest first and without turning it, until it meets one that blocks it. One that has sunk into
/// what is under it rises instead. Planes, queries and bodies with nothing below stay; it fails if all do.
[[nodiscard]] Result<Rearrangement> edits_to_drop(const LiveScene& live, std::span<const ObjectId> objects,
                                                  const Vec3& up);

/// Moves one rigid body the shortest way to where its distance from another is zero: towards it, or out of it. If
/// `moved` is a plane, the other one moves.
[[nodiscard]] Result<Rearrangement> edits_to_touch(const LiveScene& live, ObjectId moved, ObjectId target);

}  // namespace narrowscope
