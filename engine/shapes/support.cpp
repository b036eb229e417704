#include "engine/shapes/support.hpp"

#include "engine/shapes/hull.hpp"

namespace narrowscope {
namespace {

const Vec3& mapped_support(const HullData& hull, const Vec3& direction) {
    const std::span candidates = hull.directions.candidates(direction);
    std::uint32_t best = candidates.front();
    Real best_reach = -infinity;
    for (const std::uint32_t index : candidates) {
        const Real reach = dot(hull.vertices[index], direction);
        best = reach > best_reach ? index : best;
        best_reach = std::max(best_reach, reach);
    }
    return hull.vertices[best];
}

}  // namespace

[[gnu::flatten]] const Vec3& farthest_vertex(const HullData& hull, Real x, Real y, Real z) {
    const Vec3 direction{x, y, z};
    if (!hull.lanes.empty()) return hull.vertices[hull.lanes.farthest(direction)];
    return hull.directions.empty() ? farthest_of(hull.vertices, direction) : mapped_support(hull, direction);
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
