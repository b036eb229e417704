/// The flat piece of a convex shape that looks most nearly in a direction: what the shape would rest on.
#pragma once

#include "engine/core/small_vector.hpp"
#include "engine/shapes/shape.hpp"

namespace narrowscope {

struct SupportFace {
    /// Points of the surface: a polygon, counter-clockwise from outside; a segment along a curved side; or one point.
    /// A round cap is a polygon of points on its rim, the farthest one among them.
    SmallVector<Vec3, 8> corners;
    Vec3 normal{0};  ///< A polygon's or plane's, outwards; zero otherwise.
    std::uint32_t id = 0;
};

/// For a convex shape or a plane, in its own frame. `direction` has unit length.
[[nodiscard]] SupportFace support_face(const Shape& shape, const Vec3& direction);

}  // namespace narrowscope
