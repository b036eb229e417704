/// Edits of a soft body that is already in a world. Each description is the one from before the edit.
#pragma once

#include "app/document/scene.hpp"

namespace narrowscope {

/// Runs `replace`, and puts back the anchors and joints to that body, which `World::replace` drops.
void keeping_ties_to(World& world, BodyId id, const std::function<void()>& replace);

/// See `ChangeSoftBody`.
void change_soft_body(World& world, const Scene& before, const SoftBodyDescription& after, const BodyInfo& info);

/// Lets go of the node that was held, and holds `held` instead.
void set_held_node(World& world, const SoftBodyDescription& description, const std::optional<HeldNode>& held);
void set_pinned(World& world, const SoftBodyDescription& description, std::uint32_t node, bool pinned);

}  // namespace narrowscope
