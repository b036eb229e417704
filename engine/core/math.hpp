/// Numbers, vectors and frames. Metres and radians; right-handed, with +Y up.
#pragma once

#include <glm/glm.hpp>
#include <glm/gtc/quaternion.hpp>

#include <algorithm>
#include <cmath>
#include <limits>
#include <numbers>

namespace narrowscope {

using Real = double;
using Vec2 = glm::vec<2, Real>;
using Vec3 = glm::vec<3, Real>;
using Mat3 = glm::mat<3, 3, Real>;
using Quat = glm::qua<Real>;  ///< Its constructor takes w first; files list w last.

inline constexpr Real pi = std::numbers::pi_v<Real>;
inline constexpr Real infinity = std::numeric_limits<Real>::infinity();
inline constexpr Vec3 x_axis{1, 0, 0};
inline constexpr Vec3 y_axis{0, 1, 0};
inline constexpr Vec3 z_axis{0, 0, 1};

[[nodiscard]] constexpr Real square(Real value) {
    return value * value;
}
[[nodiscard]] inline Real length_squared(const Vec3& v) {
    return dot(v, v);
}
[[nodiscard]] inline Real largest_component(const Vec3& v) {
    return std::max({v.x, v.y, v.z});
}
/// GLM's own branches on each sign.
[[nodiscard]] inline Vec3 abs(const Vec3& v) {
    return {std::abs(v.x), std::abs(v.y), std::abs(v.z)};
}
[[nodiscard]] inline bool is_finite(const Vec3& v) {
    return std::isfinite(v.x) && std::isfinite(v.y) && std::isfinite(v.z);
}

/// The unit vector along `v`, or `fallback` where `v` is too short to have a direction.
[[nodiscard]] inline Vec3 unit_or(const Vec3& v, const Vec3& fallback) {
    const Real squared = length_squared(v);
    return squared > std::numeric_limits<Real>::min() ? v / std::sqrt(squared) : fallback;
}

/// Some unit vector at right angles to `v`.
[[nodiscard]] inline Vec3 perpendicular(const Vec3& v) {
    return unit_or(std::abs(v.x) > std::abs(v.y) ? Vec3{-v.z, 0, v.x} : Vec3{0, v.z, -v.y}, x_axis);
}

/// The matrix that multiplies like `cross(v, ...)`.
[[nodiscard]] inline Mat3 cross_matrix(const Vec3& v) {
    return {0, v.z, -v.y, -v.z, 0, v.x, v.y, -v.x, 0};
}

/// Where a frame is, in the form that is stored and integrated. The rotation has unit length.
struct Pose {
    Vec3 position{0};
    Quat rotation{1, 0, 0, 0};

    [[nodiscard]] Vec3 point(const Vec3& local) const { return position + rotation * local; }
    [[nodiscard]] Vec3 local_point(const Vec3& outer) const { return conjugate(rotation) * (outer - position); }
    [[nodiscard]] Pose operator*(const Pose& inner) const { return {point(inner.position), rotation * inner.rotation}; }
    bool operator==(const Pose&) const = default;
};

/// `pose` as seen from `frame`. Subtracting first keeps the precision of pairs far from the origin.
[[nodiscard]] inline Pose relative_to(const Pose& frame, const Pose& pose) {
    return {frame.local_point(pose.position), conjugate(frame.rotation) * pose.rotation};
}

/// A pose with its rotation as a matrix, for transforming many vectors.
struct Transform {
    Mat3 basis{1};  ///< Columns are the frame's axes.
    Vec3 origin{0};

    Transform() = default;
    explicit Transform(const Pose& pose) : basis(mat3_cast(pose.rotation)), origin(pose.position) {}

    [[nodiscard]] Vec3 point(const Vec3& local) const { return basis * local + origin; }
    [[nodiscard]] Vec3 direction(const Vec3& local) const { return basis * local; }
    [[nodiscard]] Vec3 local_point(const Vec3& outer) const { return (outer - origin) * basis; }
    [[nodiscard]] Vec3 local_direction(const Vec3& outer) const { return outer * basis; }

    [[nodiscard]] Transform inverse() const {
        Transform result;
        result.basis = transpose(basis);
        result.origin = -local_direction(origin);
        return result;
    }
};

/// The rotation by `length(turn)` radians about `turn`.
[[nodiscard]] inline Quat rotation_by(const Vec3& turn) {
    return glm::angleAxis(length(turn), unit_or(turn, x_axis));
}

struct Ray {
    Vec3 origin{0};
    Vec3 direction{1, 0, 0};  ///< Unit length.

    [[nodiscard]] Vec3 at(Real distance) const { return origin + distance * direction; }
};

/// The first of the axes along which `v` is greatest.
[[nodiscard]] inline int largest_axis(const Vec3& v) {
    const int axis = v.x >= v.y ? 0 : 1;
    return v.z > std::max(v.x, v.y) ? 2 : axis;
}

}  // namespace narrowscope
