/// The point of a segment, triangle or tetrahedron that is nearest the origin.
#pragma once

#include "engine/core/math.hpp"

#include <array>

namespace narrowscope {

struct Nearest {
    Vec3 point{0};
    /// Barycentric. The corners with weight name the Voronoi region that holds the origin; the others have exactly 0.
    std::array<Real, 4> weights{};
};

[[nodiscard]] Nearest nearest_on_segment(const Vec3& a, const Vec3& b);
[[nodiscard]] Nearest nearest_on_triangle(const Vec3& a, const Vec3& b, const Vec3& c);
[[nodiscard]] Nearest nearest_on_tetrahedron(const std::array<Vec3, 4>& corners);

/// Twice the area, along the counter-clockwise normal. Accurate for slivers too.
[[nodiscard]] inline Vec3 area_normal(const Vec3& a, const Vec3& b, const Vec3& c) {
    // The two shorter edges cancel least. They are picked by index, since no branch could predict them.
    const std::array edges{b - a, c - b, a - c, b - a, c - b};
    const std::array sizes{length_squared(edges[0]), length_squared(edges[1]), length_squared(edges[2])};
    std::size_t longest = sizes[1] > sizes[0] ? 1 : 0;
    longest += (2 - longest) * static_cast<std::size_t>(sizes[2] > sizes[longest]);
    return cross(edges[longest + 1], edges[longest + 2]);
}

}  // namespace narrowscope
