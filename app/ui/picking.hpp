/// What lies under the mouse, and where a new body goes.
#pragma once

#include "app/draw/camera.hpp"
#include "app/playback/session.hpp"

namespace narrowscope::ui {

struct SurfacePoint {
    Vec3 point{0};
    Vec3 normal{y_axis};  ///< Unit, on the viewer's side.
    ObjectId object;      ///< Invalid for a point that is on no body.
};

/// The nearest body along the ray. It passes through a solid that it starts in, as the camera sees through it.
[[nodiscard]] std::optional<SurfacePoint> pick(const Session& session, const Ray& ray);

/// Where something dropped along the ray lands: on a body, else on the grid, else in the air near the camera's target.
[[nodiscard]] SurfacePoint landing_point(const Session& session, const Ray& ray, const Camera& camera);

/// The position at which an upright shape is centred over the point, just clear of the surface.
[[nodiscard]] Vec3 resting_position(const Shape& shape, const SurfacePoint& surface);

/// Nothing if the ray runs along the plane or away from it.
[[nodiscard]] std::optional<Vec3> meet_plane(const Ray& ray, const Vec3& point, const Vec3& normal);

}  // namespace narrowscope::ui
