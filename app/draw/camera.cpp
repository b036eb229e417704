#include "app/draw/camera.hpp"

namespace narrowscope {
namespace {

constexpr Real closest_orbit = 1e-7;
constexpr Real farthest_orbit = 1e8;

}  // namespace

Quat upright_rotation(UpAxis up) {
    return up == UpAxis::y ? Quat{1, 0, 0, 0} : Quat{std::sqrt(0.5), std::sqrt(0.5), 0, 0};
}

Mat3 Camera::axes() const {
    const Vec3 back{std::cos(pitch) * std::sin(yaw), std::sin(pitch), std::cos(pitch) * std::cos(yaw)};
    const Vec3 right{std::cos(yaw), 0, -std::sin(yaw)};
    const Mat3 with_y_up{right, cross(back, right), back};
    return up_axis == UpAxis::y ? with_y_up : Mat3{x_axis, z_axis, -y_axis} * with_y_up;
}

Ray Camera::ray_through(const Vec2& pixel, const Vec2& size) const {
    const Vec2 slope = (2.0 * pixel - size) / size.y * half_view_tangent;
    if (orthographic)
        return {eye() + axes() * Vec3{slope.x * distance, -slope.y * distance, -near_distance()}, -axes()[2]};
    return {eye(), normalize(axes() * Vec3{slope.x, -slope.y, -1})};
}

std::optional<Vec2> Camera::project(const Vec3& point, const Vec2& size) const {
    const Vec3 seen = (point - eye()) * axes();
    if (!(-seen.z > near_distance())) return std::nullopt;
    const Real depth = orthographic ? distance : -seen.z;
    return 0.5 * (size + Vec2{seen.x, -seen.y} / (depth * half_view_tangent) * size.y);
}

Real Camera::pixel_length(const Vec3& point, const Vec2& size) const {
    const Real depth = orthographic ? distance : std::max(dot(eye() - point, axes()[2]), near_distance());
    return 2 * half_view_tangent * depth / size.y;
}

Vec3 Camera::towards_viewer(const Vec3& point) const {
    return orthographic ? axes()[2] : unit_or(eye() - point, axes()[2]);
}

void Camera::look_from(const Vec3& direction) {
    const Vec3 back = up_axis == UpAxis::y ? direction : Vec3{direction.x, direction.z, -direction.y};
    const Real level = std::hypot(back.x, back.z);
    yaw = level > 0 ? std::atan2(back.x, back.z) : 0;
    pitch = std::atan2(back.y, level);
}

void Camera::orbit(const Vec2& pixels) {
    constexpr Real radians_per_pixel = 0.007;
    yaw -= pixels.x * radians_per_pixel;
    pitch = std::clamp(pitch + pixels.y * radians_per_pixel, -pi / 2, pi / 2);
}

void Camera::pan(const Vec2& pixels, const Vec2& size) {
    target += axes() * Vec3{-pixels.x, pixels.y, 0} * pixel_length(target, size);
}

void Camera::zoom(Real factor, const Vec2& pixel, const Vec2& size) {
    const Ray ray = ray_through(pixel, size);
    const Vec3 anchor = ray.at(dot(target - ray.origin, axes()[2]) / dot(ray.direction, axes()[2]));
    const Real new_distance = std::clamp(distance * factor, closest_orbit, farthest_orbit);
    target = anchor + (target - anchor) * (new_distance / distance);
    distance = new_distance;
}

void Camera::frame(std::span<const Aabb> boxes, Real aspect) {
    Aabb whole;
    for (const Aabb& box : boxes)
        whole = merged(whole, box);
    if (whole.empty() || !is_finite(whole.min) || !is_finite(whole.max)) return;
    const Vec2 margin{1.12, 1.3};  // A legend runs along the bottom.
    target = whole.centre();
    const Mat3 basis = axes();
    Real needed = 0;
    for (const Aabb& box : boxes) {
        for (int i = 0; i < 8; ++i) {
            const Vec3 sign{(i & 1) != 0 ? 1 : -1, (i & 2) != 0 ? 1 : -1, (i & 4) != 0 ? 1 : -1};
            const Vec3 corner = (box.centre() + sign * box.half_extents() - target) * basis;
            const Real across = std::max(margin.x * std::abs(corner.x) / aspect, margin.y * std::abs(corner.y));
            needed = std::max(needed, (orthographic ? 0 : corner.z) + across / half_view_tangent);
        }
    }
    if (needed > 0) distance = std::clamp(needed, closest_orbit, farthest_orbit);
}

}  // namespace narrowscope
