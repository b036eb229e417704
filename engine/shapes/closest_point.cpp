#include "engine/shapes/closest_point.hpp"

namespace narrowscope {
namespace {

/// Keeps `side` if it is nearer, renumbering its weights by the corners that it was made from.
template <typename... Corners>
void keep_nearer(Nearest& best, const Nearest& side, Corners... corners) {
    if (length_squared(side.point) >= length_squared(best.point)) return;
    best = {side.point, {}};
    int from = 0;
    ((best.weights[corners] = side.weights[from++]), ...);
}

/// Areas give a sliver's weights only roughly, and the error moves the point along its whole length. So take just the
/// weight across the longest edge from the areas, and solve for the place along that edge.
std::array<Real, 4> weights_inside(const std::array<Vec3, 3>& corners, const Vec3& opposite_areas) {
    const auto edge_opposite = [&](int i) { return corners[(i + 2) % 3] - corners[(i + 1) % 3]; };
    int apex = length_squared(edge_opposite(0)) >= length_squared(edge_opposite(1)) ? 0 : 1;
    if (length_squared(edge_opposite(2)) > length_squared(edge_opposite(apex))) apex = 2;
    const Vec3& start = corners[(apex + 1) % 3];
    const Vec3 edge = edge_opposite(apex);
    const Real across = opposite_areas[apex] / (opposite_areas.x + opposite_areas.y + opposite_areas.z);
    const Real along = -dot(start + across * (corners[apex] - start), edge) / length_squared(edge);
    constexpr Real least = std::numeric_limits<Real>::min();  // Zero would name another region.
    std::array<Real, 4> weights{};
    weights[apex] = across;
    weights[(apex + 2) % 3] = std::max(least, std::min(along, 1 - across));
    weights[(apex + 1) % 3] = std::max(least, 1 - across - weights[(apex + 2) % 3]);
    return weights;
}

}  // namespace

Nearest nearest_on_segment(const Vec3& a, const Vec3& b) {
    const Vec3 edge = b - a;
    const Real past_a = -dot(a, edge);
    const Real before_b = dot(b, edge);
    if (before_b <= 0) return {b, {0, 1}};
    if (past_a <= 0) return {a, {1, 0}};
    // Unlike a + t * edge, this stays at right angles to the edge however near the origin is.
    const Vec3 foot = cross(edge, cross(a, edge)) / length_squared(edge);
    const Real span = past_a + before_b;
    return {foot, {before_b / span, past_a / span}};
}

Nearest nearest_on_triangle(const Vec3& a, const Vec3& b, const Vec3& c) {
    const Vec3 normal = area_normal(a, b, c);
    const Real opposite_a = dot(cross(b, c - b), normal);
    const Real opposite_b = dot(cross(c, a - c), normal);
    const Real opposite_c = dot(cross(a, b - a), normal);
    if (opposite_a > 0 && opposite_b > 0 && opposite_c > 0) {
        return {normal * (dot(normal, a) / length_squared(normal)),
                weights_inside({a, b, c}, {opposite_a, opposite_b, opposite_c})};
    }
    Nearest best{Vec3{infinity}, {}};
    if (opposite_a <= 0) keep_nearer(best, nearest_on_segment(b, c), 1, 2);
    if (opposite_b <= 0) keep_nearer(best, nearest_on_segment(a, c), 0, 2);
    if (opposite_c <= 0) keep_nearer(best, nearest_on_segment(a, b), 0, 1);
    return best;
}

Nearest nearest_on_tetrahedron(const std::array<Vec3, 4>& corners) {
    // Face i lies opposite corner i, and all four wind the same way.
    constexpr std::array<std::array<int, 3>, 4> faces{{{1, 2, 3}, {0, 3, 2}, {0, 1, 3}, {0, 2, 1}}};
    std::array<Real, 4> volumes{};
    Real whole = 0;
    Real magnitude = 0;
    for (int i = 0; i < 4; ++i) {
        const auto [a, b, c] = faces[i];
        volumes[i] = dot(area_normal(corners[a], corners[b], corners[c]), corners[a]);
        whole += volumes[i];
        magnitude += std::abs(volumes[i]);
    }
    // A flat tetrahedron has no inside, and rounding decides which way its faces look: try them all.
    const bool flat = std::abs(whole) <= 1e-9 * magnitude;
    Nearest best{Vec3{infinity}, {}};
    bool inside = true;
    for (int i = 0; i < 4; ++i) {
        if (!flat && (volumes[i] > 0) == (whole > 0) && volumes[i] != 0) continue;
        const auto [a, b, c] = faces[i];
        keep_nearer(best, nearest_on_triangle(corners[a], corners[b], corners[c]), a, b, c);
        inside = false;
    }
    if (!inside) return best;
    return {Vec3{0}, {volumes[0] / whole, volumes[1] / whole, volumes[2] / whole, volumes[3] / whole}};
}

}  // namespace narrowscope
