/// What a convex pair remembers from one step to the next, to start warm.
#pragma once

#include "engine/core/math.hpp"

#include <cstdint>

namespace narrowscope {

enum class TesterState : std::uint8_t { separated, shallow, deep };

struct ConvexCache {
    Vec3 axis{0};  ///< The last normal or separating axis, from B towards A, in A's frame. Zero when cold.
    Vec3 hint{0};  ///< BEPU's tester: the direction that its deep search casts along.
    TesterState state = TesterState::separated;
};

}  // namespace narrowscope
