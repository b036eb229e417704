/// Arrangements of bodies that the palette adds in one go.
#pragma once

#include "app/document/scene.hpp"

namespace narrowscope {

enum class GroupKind : std::uint8_t { tower, pyramid, pile, dominoes };

/// The largest `count` that `ready_group` takes.
[[nodiscard]] int most_in_group(GroupKind kind);

/// `count` bodies, or rows for a pyramid. They stand on y = 0 around the origin, none overlaps another, and they have
/// no ids yet. The first domino leans, so that the row falls.
[[nodiscard]] std::vector<BodyDescription> ready_group(GroupKind kind, int count);

}  // namespace narrowscope
