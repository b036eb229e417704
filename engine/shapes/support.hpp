/// Support functions: the farthest point of a convex shape in a direction.
///
/// A sphere is a point and a capsule a segment, each with a skin of its radius. The algorithms work on these cores,
/// which have corners and so give exact answers, and add the skin afterwards. Other shapes are all core.
#pragma once

#include "engine/shapes/shape.hpp"

#include <cassert>
#include <span>

namespace narrowscope {

/// The unit direction of `direction` in the XZ plane, or zero along the Y axis.
[[nodiscard]] inline Vec3 sideways(const Vec3& direction) {
    return unit_or({direction.x, 0, direction.z}, Vec3{0});
}

/// The farthest point of a level circle about the Y axis; its centre along that axis.
[[nodiscard]] inline Vec3 on_rim(Real radius, Real height, const Vec3& direction) {
    const Real squared = square(direction.x) + square(direction.z);
    const Real scale = squared > std::numeric_limits<Real>::min() ? radius / std::sqrt(squared) : 0;
    return {scale * direction.x, height, scale * direction.z};
}

[[nodiscard]] inline const Vec3& farthest_of(std::span<const Vec3> points, const Vec3& direction) {
    std::size_t best = 0;
    Real best_reach = -infinity;
    for (std::size_t index = 0; index < points.size(); ++index) {
        const Real reach = dot(points[index], direction);
        best = reach > best_reach ? index : best;
        best_reach = std::max(best_reach, reach);
    }
    return points[best];
}

/// The direction comes in three parts so that it stays in registers.
[[nodiscard]] const Vec3& farthest_vertex(const HullData& hull, Real x, Real y, Real z);

/// In the shape's frame. The direction may have any length.
[[nodiscard]] inline Vec3 core_support(const Shape& shape, const Vec3& d) {
    const auto signed_like = [](Real extent, Real part) {
        return std::copysign(extent, part + 0.0);  // The sum turns -0 into 0.
    };
    if (const auto* box = std::get_if<Box>(&shape)) {
        const Vec3& half = box->half_extents;
        return {signed_like(half.x, d.x), signed_like(half.y, d.y), signed_like(half.z, d.z)};
    }
    if (const auto* hull = std::get_if<Hull>(&shape)) return farthest_vertex(*hull->data, d.x, d.y, d.z);
    if (const auto* cylinder = std::get_if<Cylinder>(&shape))
        return on_rim(cylinder->radius, signed_like(cylinder->half_height, d.y), d);
    if (const auto* capsule = std::get_if<Capsule>(&shape)) return {0, signed_like(capsule->half_height, d.y), 0};
    if (const auto* triangle = std::get_if<Triangle>(&shape)) return farthest_of(triangle->corners, d);
    if (const auto* cone = std::get_if<Cone>(&shape)) {
        const Vec3 apex = cone->half_height * y_axis;
        const Vec3 rim = on_rim(cone->radius, -cone->half_height, d);
        return dot(apex, d) >= dot(rim, d) ? apex : rim;
    }
    assert(std::holds_alternative<Sphere>(shape) && "only convex shapes have a support function");
    return Vec3{0};
}

/// With the skin.
[[nodiscard]] Vec3 support(const Shape& shape, const Vec3& direction);

[[nodiscard]] Real skin_of(const Shape& shape);

/// A point well inside a convex shape.
[[nodiscard]] Vec3 inner_point(const Shape& shape);

}  // namespace narrowscope
