/// JSON text in and out. It is slow to compile, so only .cpp files and private headers include this.
#pragma once

#include "app/document/result.hpp"
#include "engine/core/aabb.hpp"

#include <nlohmann/json.hpp>

#include <filesystem>
#include <string>
#include <string_view>

namespace narrowscope {

using Json = nlohmann::ordered_json;

/// Allows comments. Refuses repeated keys and deep nesting. An error gives the line and column, or the path.
[[nodiscard]] Result<Json> parse_json(std::string_view text);

/// The same from a file in any encoding that we read. An error starts with the file's name.
[[nodiscard]] Result<Json> read_json_file(const std::filesystem::path& file);

/// On one line. Both forms write numbers so that they read back to the same bits, and infinities as null.
[[nodiscard]] std::string compact_json(const Json& json);
/// Indented, with whatever is short enough on one line, and a final line end.
[[nodiscard]] std::string pretty_json(const Json& json);

[[nodiscard]] Json json_of(const Vec3& vector);
/// As [x, y, z, w].
[[nodiscard]] Json json_of(const Quat& rotation);
[[nodiscard]] Json json_of(const Aabb& box);

/// A list of `convert(item)` for each item.
template <typename Items, typename Convert>
[[nodiscard]] Json json_list(const Items& items, Convert convert) {
    Json list = Json::array();
    for (const auto& item : items)
        list.push_back(convert(item));
    return list;
}

template <typename Items>
[[nodiscard]] Json json_list(const Items& items) {
    return json_list(items, [](const auto& item) { return json_of(item); });
}

}  // namespace narrowscope
