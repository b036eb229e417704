/// How near a rigid body must be for a node to get a contact with it in this step.
#pragma once

#include "engine/soft/soft_body.hpp"

namespace narrowscope {

/// For a pinned node: the soft body's margin, with the node tree's slack.
[[nodiscard]] Real static_margin(const SoftBody& soft, std::uint32_t node);
/// For a free node: that, and as far as the node and the rigid body can travel in the step.
[[nodiscard]] Real dynamic_margin(const SoftBody& soft, std::uint32_t node, const RigidBody& rigid, Real time_step);

}  // namespace narrowscope
