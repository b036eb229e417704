/// The range of every number in a scene. Files and edits pass the same checks, so whatever is saved can be read.
/// Each error starts with the key at fault, as in "mass: must be positive, not -1".
#pragma once

#include "app/document/scene.hpp"

namespace narrowscope {

[[nodiscard]] Result<void> check_body(const BodyDescription& body);
[[nodiscard]] Result<void> check_soft_body(const SoftBodyDescription& body);
[[nodiscard]] Result<void> check_settings(const WorldSettings& settings);
[[nodiscard]] Result<void> check_placement(const Placement& placement);

}  // namespace narrowscope
