#include "engine/shapes/closest_point.hpp"

#include <bit>

namespace narrowscope {
namespace {

constexpr Region no_region{Vec3{infinity}};

constexpr unsigned bit(int corner) {
    return 1U << corner;
}

void keep_nearer(Region& best, const Region& other) {
    if (length_squared(other.nearest) < length_squared(best.nearest)) best = other;
}

Region on_edge(const Corners& corners, int i, int j) {
    const Vec3& a = corners[i];
    const Vec3& b = corners[j];
    const Vec3 edge = b - a;
    if (dot(b, edge) <= 0) return {b, bit(j)};
    if (dot(a, edge) >= 0) return {a, bit(i)};
    // Unlike a + t * edge, this stays at right angles to the edge however near the origin is.
    return {cross(edge, cross(a, edge)) * (1 / length_squared(edge)), bit(i) | bit(j)};
}

/// The signed areas that the origin's foot makes with the edge opposite each corner, all to one scale.
Vec3 opposite_areas(const Vec3& a, const Vec3& b, const Vec3& c, const Vec3& normal) {
    return {dot(cross(b, c - b), normal), dot(cross(c, a - c), normal), dot(cross(a, b - a), normal)};
}

/// `normal` is the corners' `area_normal`.
Region on_face(const Corners& corners, int i, int j, int k, const Vec3& normal) {
    const Vec3 areas = opposite_areas(corners[i], corners[j], corners[k], normal);
    if (std::min({areas.x, areas.y, areas.z}) > 0)
        return {normal * (dot(normal, corners[i]) / length_squared(normal)), bit(i) | bit(j) | bit(k)};
    Region best = no_region;
    if (areas.x <= 0) best = on_edge(corners, j, k);
    if (areas.y <= 0) keep_nearer(best, on_edge(corners, i, k));
    if (areas.z <= 0) keep_nearer(best, on_edge(corners, i, j));
    return best;
}

/// Face i lies opposite corner i.
constexpr std::array<std::array<int, 3>, 4> tetrahedron_faces{{{1, 2, 3}, {0, 2, 3}, {0, 1, 3}, {0, 1, 2}}};

/// The four tetrahedra that the origin makes with the faces.
struct Quarters {
    std::array<Vec3, 4> normals;
    std::array<Real, 4> volumes;  ///< Signed alike where the origin is inside.

    explicit Quarters(const Corners& p)
        : normals{area_normal(p[1], p[2], p[3]), area_normal(p[0], p[2], p[3]), area_normal(p[0], p[1], p[3]),
                  area_normal(p[0], p[1], p[2])},
          volumes{dot(normals[0], p[1]), -dot(normals[1], p[0]), dot(normals[2], p[0]), -dot(normals[3], p[0])} {}

    [[nodiscard]] Real whole() const { return volumes[0] + volumes[1] + volumes[2] + volumes[3]; }

    /// A bit for each face that the origin is outside of. A flat tetrahedron has no inside, and rounding decides which
    /// way its faces look, so all of those count.
    [[nodiscard]] unsigned facing_the_origin() const {
        const Real side = std::copysign(1.0, whole());
        Real magnitude = 0;
        unsigned facing = 0;
        for (int face = 0; face < 4; ++face) {
            magnitude += std::abs(volumes[face]);
            facing |= static_cast<unsigned>(side * volumes[face] <= 0) << face;
        }
        return std::abs(whole()) <= 1e-9 * magnitude ? 0b1111 : facing;
    }
};

Region in_tetrahedron(const Corners& corners) {
    const Quarters quarters(corners);
    unsigned facing = quarters.facing_the_origin();
    if (facing == 0) return {Vec3{0}, 0b1111};
    Region best = no_region;
    for (; facing != 0; facing &= facing - 1) {
        const int face = std::countr_zero(facing);
        const auto [i, j, k] = tetrahedron_faces[face];
        keep_nearer(best, on_face(corners, i, j, k, quarters.normals[face]));
    }
    return best;
}

Vec2 weights_on_edge(const Vec3& a, const Vec3& b) {
    const Vec2 shares{dot(b, b - a), -dot(a, b - a)};
    return shares / (shares.x + shares.y);
}

/// Areas give a sliver's weights only roughly, and the error moves the point along its whole length. So take just the
/// weight across the longest edge from the areas, and solve for the place along that edge.
std::array<Real, 3> weights_on_face(const Vec3& a, const Vec3& b, const Vec3& c) {
    const Vec3 areas = opposite_areas(a, b, c, area_normal(a, b, c));
    const std::array around{&a, &b, &c, &a, &b};
    const int apex = largest_axis({length_squared(c - b), length_squared(a - c), length_squared(b - a)});
    const Vec3& start = *around[apex + 1];
    const Vec3 edge = *around[apex + 2] - start;
    const Real across = std::array{areas.x, areas.y, areas.z}[apex] / (areas.x + areas.y + areas.z);
    const Real along = -dot(start + across * (*around[apex] - start), edge) / length_squared(edge);
    constexpr Real least = std::numeric_limits<Real>::min();  // Zero would name another region.
    std::array<Real, 3> weights{};
    weights[apex] = across;
    weights[(apex + 2) % 3] = std::max(least, std::min(along, 1 - across));
    weights[(apex + 1) % 3] = std::max(least, 1 - across - weights[(apex + 2) % 3]);
    return weights;
}

Nearest nearest_among(const Corners& corners, std::size_t count) {
    const Region region = region_of_origin(corners, count);
    return {region.nearest, weights_in(region, corners)};
}

}  // namespace

[[gnu::flatten]] Region region_of_origin(const Corners& corners, std::size_t count) {
    switch (count) {
    case 1: return {corners[0], bit(0)};
    case 2: return on_edge(corners, 0, 1);
    case 3: return on_face(corners, 0, 1, 2, area_normal(corners[0], corners[1], corners[2]));
    default: return in_tetrahedron(corners);
    }
}

[[gnu::flatten]] std::array<Real, 4> weights_in(const Region& region, const Corners& corners) {
    std::array<int, 4> used{};
    int count = 0;
    for (int corner = 0; corner < 4; ++corner) {
        used[count] = corner;
        count += static_cast<int>(region.corners >> corner & 1);
    }
    const auto [i, j, k, last] = used;
    std::array<Real, 4> weights{};
    if (count == 1) {
        weights[i] = 1;
    } else if (count == 2) {
        const Vec2 shares = weights_on_edge(corners[i], corners[j]);
        weights[i] = shares.x;
        weights[j] = shares.y;
    } else if (count == 3) {
        const std::array shares = weights_on_face(corners[i], corners[j], corners[k]);
        weights[i] = shares[0];
        weights[j] = shares[1];
        weights[k] = shares[2];
    } else if (count == 4) {
        const Quarters quarters(corners);
        for (int corner = 0; corner < 4; ++corner)
            weights[corner] = quarters.volumes[corner] / quarters.whole();
    }
    return weights;
}

Nearest nearest_on_segment(const Vec3& a, const Vec3& b) {
    return nearest_among({a, b}, 2);
}

Nearest nearest_on_triangle(const Vec3& a, const Vec3& b, const Vec3& c) {
    return nearest_among({a, b, c}, 3);
}

Nearest nearest_on_tetrahedron(const Corners& corners) {
    return nearest_among(corners, 4);
}

}  // namespace narrowscope
