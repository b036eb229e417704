/// Axis-aligned bounding boxes.
#pragma once

#include "engine/core/math.hpp"

#include <optional>

namespace narrowscope {

/// Starts empty. Boxes that only touch count as overlapping.
struct Aabb {
    Vec3 min{infinity};
    Vec3 max{-infinity};

    [[nodiscard]] bool empty() const { return min.x > max.x; }
    [[nodiscard]] Vec3 centre() const { return 0.5 * (min + max); }
    [[nodiscard]] Vec3 half_extents() const { return 0.5 * (max - min); }
    [[nodiscard]] Aabb padded(Real margin) const { return {min - margin, max + margin}; }

    [[nodiscard]] Real surface_area() const {
        const Vec3 side = max - min;
        return 2 * (side.x * side.y + side.y * side.z + side.z * side.x);
    }

    void include(const Vec3& point) {
        min = glm::min(min, point);
        max = glm::max(max, point);
    }

    bool operator==(const Aabb&) const = default;
};

[[nodiscard]] inline Aabb merged(const Aabb& a, const Aabb& b) {
    return {glm::min(a.min, b.min), glm::max(a.max, b.max)};
}

[[nodiscard]] inline bool overlaps(const Aabb& a, const Aabb& b) {
    // Without short cuts, which would be six branches that the processor cannot predict.
    const auto meet = [](Real least, Real greatest) { return static_cast<int>(least <= greatest); };
    return (meet(a.min.x, b.max.x) & meet(b.min.x, a.max.x) & meet(a.min.y, b.max.y) & meet(b.min.y, a.max.y) &
            meet(a.min.z, b.max.z) & meet(b.min.z, a.max.z)) != 0;
}

[[nodiscard]] inline bool contains(const Aabb& outer, const Aabb& inner) {
    return outer.min.x <= inner.min.x && outer.min.y <= inner.min.y && outer.min.z <= inner.min.z &&
           inner.max.x <= outer.max.x && inner.max.y <= outer.max.y && inner.max.z <= outer.max.z;
}

/// The gap between two boxes; 0 if they overlap.
[[nodiscard]] inline Real gap_between(const Aabb& a, const Aabb& b) {
    return length(glm::max(Vec3{0}, glm::max(a.min - b.max, b.min - a.max)));
}

/// The box around `box` once that is carried into another frame.
[[nodiscard]] Aabb transformed(const Aabb& box, const Transform& transform);

/// How far along the ray it enters the box (0 from inside), if it does so within `max_distance`.
[[nodiscard]] inline std::optional<Real> ray_entry(const Aabb& box, const Ray& ray, Real max_distance) {
    // Rounding must not let a ray through an edge miss both of the boxes that meet there.
    constexpr Real exit_slack = 1 + 4 * std::numeric_limits<Real>::epsilon();
    Real entry = 0;
    Real exit = max_distance;
    for (int axis = 0; axis < 3; ++axis) {
        if (ray.direction[axis] == 0) {
            if (ray.origin[axis] < box.min[axis] || ray.origin[axis] > box.max[axis]) return std::nullopt;
            continue;
        }
        const Real to_min = (box.min[axis] - ray.origin[axis]) / ray.direction[axis];
        const Real to_max = (box.max[axis] - ray.origin[axis]) / ray.direction[axis];
        entry = std::max(entry, std::min(to_min, to_max));
        exit = std::min(exit, std::max(to_min, to_max) * exit_slack);
    }
    return entry <= exit ? std::optional(entry) : std::nullopt;
}

}  // namespace narrowscope
