/// How far apart any two bodies of a world are, rigid or soft, whether or not a step would ever test them.
#pragma once

#include "engine/narrowphase/pair_query.hpp"
#include "engine/world/world.hpp"

namespace narrowscope {

/// What a body collides with, as a shape: its own, or a soft body's faces, links or clusters' hulls as they are now.
[[nodiscard]] PlacedShape geometry_of(const World& world, BodyId id, bool by_clusters = false);

/// At the present poses, with no margins. Its distance is infinite for two planes, which no algorithm measures.
[[nodiscard]] Separation gap_between(const World& world, BodyId a, BodyId b);

/// The gap up to which the two have contacts.
[[nodiscard]] Real contact_threshold(const World& world, BodyId a, BodyId b);

/// The gap at which the two rest on each other: the sum of their margins, which only soft bodies have.
[[nodiscard]] Real resting_gap(const World& world, BodyId a, BodyId b);

}  // namespace narrowscope
