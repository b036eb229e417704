/// The last word on soft bodies that meet each other or themselves (after Bridson, Fedkiw and Anderson, 2002).
///
/// Contacts are found before the solve, from a guess at the motion, and only between nodes and faces. This pass takes
/// the solved paths, of either model, and sweeps every node against the faces and every edge against the edges:
///  1. a pair that would cross gets an inelastic impulse, and what moved is swept again, for a few rounds;
///  2. pairs that still cross join into impact zones, each of which moves as one at its mean velocity.
/// Zones only grow and nothing crosses within one, so the pass ends with no crossing. Both stages keep momentum.
#pragma once

#include "engine/soft/soft_body.hpp"

#include <span>

namespace narrowscope {

/// The slots of two soft bodies; the same one twice for self collision.
using SoftBodyPair = std::array<std::uint32_t, 2>;

/// Call it between the solve and `integrate`. Changes `predicted` and `velocity`, and adds each node that it stops at a
/// face to `face_node_contacts`.
void stop_crossings(std::span<SoftBody> bodies, std::span<const SoftBodyPair> pairs);

}  // namespace narrowscope
