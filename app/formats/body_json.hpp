/// Rigid bodies as JSON, and the keys that soft bodies share with them.
#pragma once

#include "app/formats/shape_json.hpp"

namespace narrowscope {

/// Leaves the id unset, and the name empty if there is none. `channels` are all the scene's, indexed by `Channel`.
[[nodiscard]] BodyDescription read_body(const JsonValue& value, std::span<const std::string_view> channels,
                                        ShapeReader& shapes);

/// The same for an object that has further keys. It is left for the caller to finish.
[[nodiscard]] BodyDescription read_body_keys(JsonObject& object, std::span<const std::string_view> channels,
                                             ShapeReader& shapes);

/// Leaves out the defaults.
[[nodiscard]] Json body_json(const BodyDescription& body, std::span<const std::string> channels, MeshFileWriter& files);

/// Returns the name. The description gets a stand-in, because the scene's reader names those that have none.
std::string read_shared_keys(JsonObject& object, std::span<const std::string_view> channels, ObjectDescription& body);
void write_shared_keys(Json& object, const ObjectDescription& body, std::span<const std::string> channels);

/// Puts back each key whose place still exists and is free.
void restore_unknown_keys(Json& object, std::span<const UnknownKey> keys);

}  // namespace narrowscope
