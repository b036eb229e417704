/// A ray against one shape, in closed form.
///
/// A convex solid is what lies inside all of its bounding surfaces. The line is inside each surface along one stretch,
/// so it is inside the solid from the latest entry to the earliest exit (Cyrus and Beck, 1978).
#pragma once

#include "engine/core/ids.hpp"
#include "engine/shapes/shape.hpp"

#include <optional>
#include <vector>

namespace narrowscope {

struct RayHit {
    Real distance = 0;
    Vec3 normal{0};  ///< Unit, facing the ray.
    Part part;
    bool initial_overlap = false;  ///< Started inside a solid: distance 0, and the reversed direction as normal.
};

enum class RaySurface : std::uint8_t { plane, ball, tube, cone, triangle };

/// The ray's whole line against one surface, in the shape's frame. A stretch that ends before it starts is empty.
struct RayStep {
    RaySurface surface = RaySurface::plane;
    Vec3 place{0};         ///< A plane's outward normal, a ball's centre or a cone's apex.
    Real extent = 0;       ///< A plane's offset, or a radius.
    Real from = infinity;  ///< The stretch inside this surface. A triangle's is the one point where the line crosses.
    Real to = -infinity;
    bool starts_piece = true;  ///< A capsule is three solids, and a flat hull several triangles.
    Real enter = infinity;     ///< The stretch inside every surface of the piece so far.
    Real leave = -infinity;
    Triangle triangle;
    Vec3 sides{0};  ///< Which side of each of the triangle's edges the line passes. Inside, no two signs differ.
};

struct RayTrace {
    Ray ray;  ///< In the shape's frame.
    std::vector<RayStep> steps;
};

/// The nearest hit. The ray and the normal are in world space. Only convex shapes and planes leave steps in a trace.
[[nodiscard]] std::optional<RayHit> cast_ray(const Shape& shape, const Pose& pose, const Ray& ray, Real max_distance,
                                             RayTrace* trace = nullptr);

}  // namespace narrowscope
