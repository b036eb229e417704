/// Scene queries as JSON.
#pragma once

#include "app/formats/body_json.hpp"

namespace narrowscope {

/// Leaves the id unset, and the name empty if there is none. `scene` has the bodies that it may name.
[[nodiscard]] QueryDescription read_query(const JsonValue& value, const Scene& scene, ShapeReader& shapes);

/// Leaves out the defaults, and whatever its type ignores. Mesh files are named relative to `folder`.
[[nodiscard]] Json query_json(const QueryDescription& query, const Scene& scene, const std::filesystem::path& folder);

}  // namespace narrowscope
