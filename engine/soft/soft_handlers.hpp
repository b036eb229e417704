/// Which searches a pair with a soft body runs. Each appends to the lists of the soft bodies, and needs `refit_trees`.
#pragma once

#include "engine/soft/soft_body.hpp"

namespace narrowscope {

struct SoftPairTrace;

/// Nodes and then faces against the rigid body, or else clusters.
void detect_soft_rigid(SoftBody& soft, const RigidBody& rigid, std::uint32_t rigid_slot, const StepSettings& settings,
                       SoftPairTrace* trace = nullptr);
/// The nodes of each against the faces of the other, or clusters if both collide by those.
/// Pass one body twice for self collision.
void detect_soft_soft(SoftBody& a, SoftBody& b, SoftPairTrace* trace = nullptr);

/// Whether the continuous pass looks after these two, or after one body against itself.
[[nodiscard]] bool is_swept(const SoftBody& a, const SoftBody& b);

/// Wakes the rigid body if one of its contacts is near enough, and fast enough, to change what holds it.
void wake_if_disturbed(RigidBody& rigid, std::uint32_t rigid_slot, const SoftBody& soft, Real time_step);

/// Empties the four lists.
void forget_contacts(SoftBody& body);
/// Drops the contacts with the body in that slot.
void forget_contacts_with(SoftBody& body, std::uint32_t slot);

}  // namespace narrowscope
