/// A perspective or orthographic camera that orbits a target.
#pragma once

#include "engine/core/aabb.hpp"

#include <optional>
#include <span>

namespace narrowscope {

enum class UpAxis : std::uint8_t { y, z };

/// Turns what was built for +Y up so that it stands on that axis.
[[nodiscard]] Quat upright_rotation(UpAxis up);

/// Pixels are counted from the top left of a view `size` pixels wide and high.
struct Camera {
    static constexpr Real half_view_tangent = 0.34;  ///< Of half the vertical field of view.

    Vec3 target{0};
    Real distance = 10;
    Real yaw = 0.55;    ///< About the up axis; at 0 the camera looks along -Z, or with Z up along +Y.
    Real pitch = 0.42;  ///< Positive looks down.
    /// Parallel rays, at the scale that the perspective view has at the target.
    bool orthographic = false;
    UpAxis up_axis = UpAxis::y;

    [[nodiscard]] Vec3 up() const { return up_axis == UpAxis::y ? y_axis : z_axis; }
    /// Columns: right, up and backwards.
    [[nodiscard]] Mat3 axes() const;
    [[nodiscard]] Vec3 eye() const { return target + distance * axes()[2]; }
    /// From the eye. An orthographic view also shows what lies behind its eye, so that zooming in cuts nothing away.
    [[nodiscard]] Real near_distance() const { return orthographic ? -50 * distance : distance / 100; }
    [[nodiscard]] Real far_distance() const { return distance * 500; }

    /// Starts at the eye, or in an orthographic view at the near distance.
    [[nodiscard]] Ray ray_through(const Vec2& pixel, const Vec2& size) const;
    /// Nothing for a point behind the camera.
    [[nodiscard]] std::optional<Vec2> project(const Vec3& point, const Vec2& size) const;
    /// The length that one pixel covers at `point`.
    [[nodiscard]] Real pixel_length(const Vec3& point, const Vec2& size) const;

    /// The unit vector from `point` back along the ray that sees it.
    [[nodiscard]] Vec3 towards_viewer(const Vec3& point) const;

    /// Turns so that `direction` points from the target to the eye.
    void look_from(const Vec3& direction);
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
