/// A scene's `settings` object.
#pragma once

#include "app/formats/json_reader.hpp"

namespace narrowscope {

[[nodiscard]] WorldSettings read_settings(const JsonValue& value);

/// Leaves out the defaults, and lists only the cells of the dispatch table that were changed.
[[nodiscard]] Json settings_json(const WorldSettings& settings);

}  // namespace narrowscope
