/// Rigid and soft bodies as JSON.
#pragma once

#include "app/formats/shape_json.hpp"

namespace narrowscope {

/// Leaves the id unset, and the name empty if there is none. `channels` are all the scene's, indexed by `Channel`.
[[nodiscard]] BodyDescription read_body(const JsonValue& value, std::span<const std::string_view> channels,
                                        ShapeReader& shapes);
[[nodiscard]] SoftBodyDescription read_soft_body(const JsonValue& value, std::span<const std::string_view> channels);

/// Leaves out the defaults. Mesh files are named relative to `folder`.
[[nodiscard]] Json body_json(const BodyDescription& body, std::span<const std::string> channels,
                             const std::filesystem::path& folder);
[[nodiscard]] Json soft_body_json(const SoftBodyDescription& body, std::span<const std::string> channels);

/// Puts back each key whose place still exists and is free.
void restore_unknown_keys(Json& object, std::span<const UnknownKey> keys);

}  // namespace narrowscope
