#include "engine/shapes/support.hpp"

#include "engine/core/overloaded.hpp"
#include "engine/shapes/hull.hpp"

namespace narrowscope {
namespace {

Real signed_like(Real extent, Real direction) {
    return std::copysign(extent, direction + 0.0);  // The sum turns -0 into 0.
}

Vec3 farthest_of(std::span<const Vec3> points, const Vec3& direction) {
    std::size_t best = 0;
    Real best_reach = -infinity;
    for (std::size_t index = 0; index < points.size(); ++index) {
        const Real reach = dot(points[index], direction);
        best = reach > best_reach ? index : best;
        best_reach = std::max(best_reach, reach);
    }
    return points[best];
}

/// On a convex hull, a vertex with no higher neighbour is the highest of all. The walk starts near the top.
Vec3 climb(const HullData& hull, const Vec3& direction) {
    std::uint32_t at = hull.starts.near(direction);
    Real height = dot(hull.vertices[at], direction);
    for (std::uint32_t from = at + 1; from != at;) {
        from = at;
        for (std::uint32_t i = hull.neighbour_start[from]; i < hull.neighbour_start[from + 1]; ++i) {
            const std::uint32_t neighbour = hull.neighbours[i];
            const Real reach = dot(hull.vertices[neighbour], direction);
            at = reach > height ? neighbour : at;
            height = std::max(height, reach);
        }
    }
    return hull.vertices[at];
}

Vec3 hull_support(const HullData& hull, const Vec3& direction) {
    return hull.starts.empty() ? farthest_of(hull.vertices, direction) : climb(hull, direction);
}

Vec3 cone_support(const Cone& cone, const Vec3& direction) {
    const Vec3 apex = cone.half_height * y_axis;
    const Vec3 rim = cone.radius * sideways(direction) - apex;
    return dot(apex, direction) >= dot(rim, direction) ? apex : rim;
}

}  // namespace

Vec3 core_support(const Shape& shape, const Vec3& d) {
    return std::visit(
        Overloaded{[&](const Sphere&) { return Vec3{0}; },
                   [&](const Capsule& capsule) {
                       return Vec3{0, signed_like(capsule.half_height, d.y), 0};
                   },
                   [&](const Box& box) {
                       const Vec3& half = box.half_extents;
                       return Vec3{signed_like(half.x, d.x), signed_like(half.y, d.y), signed_like(half.z, d.z)};
                   },
                   [&](const Cylinder& cylinder) {
                       return cylinder.radius * sideways(d) + signed_like(cylinder.half_height, d.y) * y_axis;
                   },
                   [&](const Cone& cone) { return cone_support(cone, d); },
                   [&](const Hull& hull) { return hull_support(*hull.data, d); },
                   [&](const Triangle& triangle) { return farthest_of(triangle.corners, d); },
                   [&](const auto&) {
                       assert(false && "only convex shapes have a support function");
                       return Vec3{0};
                   }},
        shape);
}

Vec3 support(const Shape& shape, const Vec3& direction) {
    return core_support(shape, direction) + skin_of(shape) * unit_or(direction, y_axis);
}

Real skin_of(const Shape& shape) {
    if (const auto* sphere = std::get_if<Sphere>(&shape)) return sphere->radius;
    if (const auto* capsule = std::get_if<Capsule>(&shape)) return capsule->radius;
    return 0;
}

Vec3 inner_point(const Shape& shape) {
    if (const auto* hull = std::get_if<Hull>(&shape)) return hull->data->centre;
    if (const auto* cone = std::get_if<Cone>(&shape)) return {0, -cone->half_height / 2, 0};
    if (const auto* triangle = std::get_if<Triangle>(&shape)) {
        return (triangle->corners[0] + triangle->corners[1] + triangle->corners[2]) / 3.0;
    }
    return Vec3{0};
}

}  // namespace narrowscope
