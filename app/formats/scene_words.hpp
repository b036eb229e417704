/// The words that the scene reader and the scene writer must agree on.
#pragma once

#include "app/document/edit.hpp"

#include <array>
#include <string_view>

namespace narrowscope {

inline constexpr std::string_view scene_format_name = "narrowscope-scene";

/// An input's `type`, in `Edit`'s order.
inline constexpr std::array<std::string_view, std::variant_size_v<Edit>> edit_names{
    "add-body",  "add-soft-body", "change-body",  "change-soft-body", "move",        "set-velocity", "remove",
    "settings",  "hold-node",     "release-node", "pin-node",         "anchor-node", "channels",     "exclude-pair",
    "add-query", "change-query",  "pull-body",    "release-body",     "set-joint"};

}  // namespace narrowscope
