/// The point of a segment, triangle or tetrahedron that is nearest the origin.
///
/// Finding it is two jobs: which Voronoi region holds the origin, and the weights of that region's corners. GJK needs
/// the first in every round and the second only at its end.
#pragma once

#include "engine/core/math.hpp"

#include <array>

namespace narrowscope {

/// Up to four points. The functions below say how many they read.
using Corners = std::array<Vec3, 4>;

struct Region {
    Vec3 nearest{0};
    unsigned corners = 0;  ///< Bit i is set if corner i spans it.
};

/// For the first `count` corners.
[[nodiscard]] Region region_of_origin(const Corners& corners, std::size_t count);
/// Barycentric, of the region's nearest point. Its own corners have more than 0, and the others exactly 0.
[[nodiscard]] std::array<Real, 4> weights_in(const Region& region, const Corners& corners);

struct Nearest {
    Vec3 point{0};
    std::array<Real, 4> weights{};
};

[[nodiscard]] Nearest nearest_on_segment(const Vec3& a, const Vec3& b);
[[nodiscard]] Nearest nearest_on_triangle(const Vec3& a, const Vec3& b, const Vec3& c);
[[nodiscard]] Nearest nearest_on_tetrahedron(const Corners& corners);

/// Twice the area, along the counter-clockwise normal. Accurate for slivers too.
[[nodiscard]] inline Vec3 area_normal(const Vec3& a, const Vec3& b, const Vec3& c) {
    // Two long edges would cancel each other. The shorter is picked by index, since no branch could predict it.
    const std::array ends{&a, &b};
    return cross(b - a, c - *ends[length_squared(c - b) < length_squared(c - a) ? 1 : 0]);
}

}  // namespace narrowscope
