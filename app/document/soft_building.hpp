/// From a soft body's description to the engine's body, and its ties to the other bodies of a world.
#pragma once

#include "app/document/scene.hpp"

namespace narrowscope {

/// At rest in its starting pose, pinned, and with no anchors or joints yet.
[[nodiscard]] SoftBody soft_body_from(const SoftBodyDescription& description);

/// Gives a body that may be in mid-run all the settings that leave its elements as they are.
void apply_settings(SoftBody& body, const SoftBodyDescription& description);

/// Pins the node and puts it there.
void hold(SoftBody& body, const HeldNode& held);

/// All the nodes that its pins name, by number or by box; sorted.
[[nodiscard]] std::vector<std::uint32_t> pinned_nodes(const SoftBodyDescription& description);
[[nodiscard]] bool is_pinned_by(const SoftBodyDescription& description, std::uint32_t node);

/// How many clusters the body has, once it needs any.
[[nodiscard]] std::size_t cluster_count(const SoftBodyDescription& description);

/// Each ties bodies as they now stand. All that it names must be in the world.
void tie_all(World& world, const SoftBodyDescription& owner);
/// With no `anchor.body`, it only frees the node.
void tie_anchor(World& world, ObjectId owner, const AnchorDescription& anchor);
void tie_joint(World& world, const SoftBodyDescription& owner, const JointDescription& joint);

}  // namespace narrowscope
