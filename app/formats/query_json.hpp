/// Scene queries as JSON.
#pragma once

#include "app/formats/body_json.hpp"
#include "app/formats/name_index.hpp"

namespace narrowscope {

/// Leaves the id unset, and the name empty if there is none. `names` has the bodies that it may name.
[[nodiscard]] QueryDescription read_query(const JsonValue& value, const NameIndex& names, ShapeReader& shapes);

/// Leaves out the defaults, and whatever its type ignores.
[[nodiscard]] Json query_json(const QueryDescription& query, const Scene& scene, MeshFileWriter& files);

}  // namespace narrowscope
