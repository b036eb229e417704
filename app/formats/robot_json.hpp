/// A scene's `robot`.
#pragma once

#include "app/formats/name_index.hpp"

namespace narrowscope {

[[nodiscard]] Robot read_robot(const JsonValue& value, const NameIndex& names);
/// The scene must have one.
[[nodiscard]] Json robot_json(const Scene& scene);

}  // namespace narrowscope
