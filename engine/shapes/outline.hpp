/// The convex outline of points in a plane (Andrew's monotone chain, 1979).
#pragma once

#include "engine/core/math.hpp"

#include <span>
#include <vector>

namespace narrowscope {

/// The corners, counter-clockwise about the unit `normal`.
[[nodiscard]] std::vector<Vec3> convex_outline(std::span<const Vec3> points, const Vec3& normal);

}  // namespace narrowscope
