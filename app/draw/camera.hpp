/// A perspective camera that orbits a target, with +Y up.
#pragma once

#include "engine/core/aabb.hpp"

#include <optional>
#include <span>

namespace narrowscope {

/// Pixels are counted from the top left of a view `size` pixels wide and high.
struct Camera {
    static constexpr Real half_view_tangent = 0.34;  ///< Of half the vertical field of view.

    Vec3 target{0};
    Real distance = 10;
    Real yaw = 0.55;    ///< About Y; at 0 the camera looks along -Z.
    Real pitch = 0.42;  ///< Positive looks down.

    /// Columns: right, up and backwards.
    [[nodiscard]] Mat3 axes() const;
    [[nodiscard]] Vec3 eye() const { return target + distance * axes()[2]; }
    [[nodiscard]] Real near_distance() const { return distance / 100; }
    [[nodiscard]] Real far_distance() const { return distance * 500; }

    [[nodiscard]] Ray ray_through(const Vec2& pixel, const Vec2& size) const;
    /// Nothing for a point behind the camera.
    [[nodiscard]] std::optional<Vec2> project(const Vec3& point, const Vec2& size) const;
    /// The length that one pixel covers at `point`.
    [[nodiscard]] Real pixel_length(const Vec3& point, const Vec2& size) const;

    void orbit(const Vec2& pixels);
    void pan(const Vec2& pixels, const Vec2& size);
    /// Scales the distance by `factor`, keeping what is under `pixel` in place.
    void zoom(Real factor, const Vec2& pixel, const Vec2& size);
    /// Keeps the direction, and fits `box` in a view of that width over height. Ignores an empty box.
    void frame(const Aabb& box, Real aspect) { frame(std::span(&box, 1), aspect); }
    /// A closer fit than that of the one box around them all.
    void frame(std::span<const Aabb> boxes, Real aspect);

    bool operator==(const Camera&) const = default;
};

}  // namespace narrowscope
