/// The range of every number in a scene. Files and edits pass the same checks, so whatever is saved can be read.
/// Each error starts with the key at fault, as in "mass: must be positive, not -1".
#pragma once

#include "app/document/scene.hpp"

namespace narrowscope {

/// What rigid and soft bodies share.
[[nodiscard]] Result<void> check_object(const ObjectDescription& object);
[[nodiscard]] Result<void> check_body(const BodyDescription& body);
[[nodiscard]] Result<void> check_soft_body(const SoftBodyDescription& body);
/// Whether the scene has the bodies and clusters that its anchors and joints name. It must pass `check_soft_body`.
[[nodiscard]] Result<void> check_ties(const Scene& scene, const SoftBodyDescription& body);
[[nodiscard]] Result<void> check_node(const SoftBodyDescription& body, std::uint32_t node);
[[nodiscard]] Result<void> check_query(const QueryDescription& query);
[[nodiscard]] Result<void> check_settings(const WorldSettings& settings);
[[nodiscard]] Result<void> check_placement(const Placement& placement);

}  // namespace narrowscope
