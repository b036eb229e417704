/// Tying nodes to rigid bodies, and setting them free.
#pragma once

#include "engine/soft/soft_body.hpp"

#include <span>

namespace narrowscope {

/// Ties the node to the point of `rigid` where it now is, in place of any anchor that it had.
void add_anchor(SoftBody& body, std::uint32_t node, const RigidBody& rigid, std::uint32_t rigid_slot,
                Real influence = 1);
/// Does nothing if the node has none.
void remove_anchor(SoftBody& body, std::uint32_t node);
void remove_anchors_to(SoftBody& body, std::uint32_t rigid_slot);

/// Undoes `pin`.
void unpin(SoftBody& body, std::size_t node);

/// Keeps anchored bodies awake: one asleep would hold its node as a wall does, however hard that pulled.
/// Call it in each step before `wake_islands`.
void wake_anchored_bodies(const SoftBody& body, std::span<RigidBody> rigid_bodies);

}  // namespace narrowscope
