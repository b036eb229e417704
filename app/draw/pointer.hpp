/// The mouse over a 3D view.
#pragma once

#include "app/draw/camera.hpp"

namespace narrowscope {

struct Pointer {
    Camera camera;
    Vec2 view_size{1};
    Vec2 pixel{0};
    Real reach = 8;  ///< How many pixels away a point or a line may be.

    [[nodiscard]] Ray ray() const { return camera.ray_through(pixel, view_size); }
    /// The point under the pointer that is as far from the camera's plane as `level_with`.
    [[nodiscard]] Vec3 at_depth_of(const Vec3& level_with) const {
        const Ray line = ray();
        const Vec3 backwards = camera.axes()[2];
        return line.at(dot(level_with - line.origin, backwards) / dot(line.direction, backwards));
    }
    /// Infinite for a point behind the camera.
    [[nodiscard]] Real pixels_to(const Vec3& point) const {
        const std::optional<Vec2> seen = camera.project(point, view_size);
        return seen ? distance(*seen, pixel) : infinity;
    }
};

}  // namespace narrowscope
