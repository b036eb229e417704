/// Support functions: the farthest point of a convex shape in a direction.
///
/// A sphere is a point and a capsule a segment, each with a skin of its radius. The algorithms work on these cores,
/// which have corners and so give exact answers, and add the skin afterwards. Other shapes are all core.
#pragma once

#include "engine/shapes/shape.hpp"

namespace narrowscope {

/// In the shape's frame. `direction` may have any length.
[[nodiscard]] Vec3 core_support(const Shape& shape, const Vec3& direction);
[[nodiscard]] Vec3 support(const Shape& shape, const Vec3& direction);

[[nodiscard]] Real skin_of(const Shape& shape);

/// A point well inside a convex shape.
[[nodiscard]] Vec3 inner_point(const Shape& shape);

/// The unit direction of `direction` in the XZ plane, or zero along the Y axis.
[[nodiscard]] inline Vec3 sideways(const Vec3& direction) {
    return unit_or({direction.x, 0, direction.z}, Vec3{0});
}

}  // namespace narrowscope
