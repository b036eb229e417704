/// Filters, channels and excluded pairs as JSON. `channels` are all 32 names, indexed by `Channel`.
#pragma once

#include "app/formats/name_index.hpp"

namespace narrowscope {

[[nodiscard]] Response read_response(const JsonValue& value);
/// An object from channel names to responses.
[[nodiscard]] std::map<Channel, Response> read_responses(const JsonValue& value,
                                                         std::span<const std::string_view> channels);

[[nodiscard]] FilterDescription read_filter(const JsonValue& value, std::span<const std::string_view> channels);
/// Leaves out the defaults.
[[nodiscard]] Json filter_json(const FilterDescription& filter, std::span<const std::string> channels);

/// A list of the scene's own channels.
[[nodiscard]] std::vector<std::string> read_channels(const JsonValue& list);

/// A list of two bodies' names.
[[nodiscard]] ExcludedPair read_body_pair(const JsonValue& value, const NameIndex& names);
[[nodiscard]] std::vector<ExcludedPair> read_excluded_pairs(const JsonValue& list, const NameIndex& names);
[[nodiscard]] Json excluded_pairs_json(const Scene& scene);

}  // namespace narrowscope
