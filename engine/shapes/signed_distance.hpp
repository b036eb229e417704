/// The exact distance from a point to a shape.
#pragma once

#include "engine/core/ids.hpp"
#include "engine/shapes/shape.hpp"

namespace narrowscope {

struct PointDistance {
    Real distance = infinity;  ///< Negative inside a solid; never negative for a surface.
    Vec3 normal{0, 1, 0};      ///< The unit gradient: the nearest surface point is `point - distance * normal`.
    Part part;
};

/// `point` and the result are in the shape's frame. Parts farther than `limit` may be skipped, leaving infinity.
[[nodiscard]] PointDistance signed_distance(const Shape& shape, const Vec3& point, Real limit = infinity);

}  // namespace narrowscope
