/// A ray against one shape.
#pragma once

#include "engine/core/ids.hpp"
#include "engine/shapes/shape.hpp"

#include <optional>

namespace narrowscope {

struct RayHit {
    Real distance = 0;
    Vec3 normal{0};  ///< Unit, facing the ray.
    Part part;
    bool initial_overlap = false;  ///< Started inside a solid: distance 0, and the reversed direction as normal.
};

/// The nearest hit. The ray and the normal are in world space.
[[nodiscard]] std::optional<RayHit> cast_ray(const Shape& shape, const Pose& pose, const Ray& ray, Real max_distance);

}  // namespace narrowscope
