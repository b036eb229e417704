/// Counts triangles that pass through each other, by orientation tests that share no code with the engine.
#pragma once

#include "engine/soft/soft_body.hpp"

namespace narrowscope::physics_test {

using PlainPoint = std::array<double, 3>;

struct PlainTriangle {
    std::array<PlainPoint, 3> corners{};
    PlainPoint low{};
    PlainPoint high{};
    std::array<std::size_t, 3> nodes{};  ///< Numbered across all the bodies.
};

/// The side of the plane through `a`, `b` and `c` that `d` is on: 1, -1, or 0 within rounding.
inline int side_of_plane(const PlainPoint& a, const PlainPoint& b, const PlainPoint& c, const PlainPoint& d) {
    double volume = 0;
    for (std::size_t i = 0; i < 3; ++i) {
        const std::size_t j = (i + 1) % 3;
        const std::size_t k = (i + 2) % 3;
        volume += (d[i] - a[i]) * ((b[j] - a[j]) * (c[k] - a[k]) - (b[k] - a[k]) * (c[j] - a[j]));
    }
    if (std::abs(volume) < 1e-15) return 0;
    return volume > 0 ? 1 : -1;
}

inline bool has_edge_through(const PlainTriangle& edges, const PlainTriangle& face) {
    const auto& [a, b, c] = face.corners;
    for (std::size_t from = 0; from < 3; ++from) {
        const std::size_t to = (from + 1) % 3;
        if (std::ranges::count(face.nodes, edges.nodes[from]) + std::ranges::count(face.nodes, edges.nodes[to]) > 0)
            continue;
        const PlainPoint& p = edges.corners[from];
        const PlainPoint& q = edges.corners[to];
        if (side_of_plane(a, b, c, p) * side_of_plane(a, b, c, q) >= 0) continue;
        const std::array sides{side_of_plane(p, q, a, b), side_of_plane(p, q, b, c), side_of_plane(p, q, c, a)};
        if (std::ranges::min(sides) >= 0 || std::ranges::max(sides) <= 0) return true;
    }
    return false;
}

inline std::vector<PlainTriangle> plain_triangles(std::initializer_list<const SoftBody*> bodies) {
    std::vector<PlainTriangle> triangles;
    std::size_t first = 0;
    for (const SoftBody* body : bodies) {
        for (const SoftFace& face : body->faces) {
            PlainTriangle& triangle = triangles.emplace_back();
            for (std::size_t i = 0; i < 3; ++i) {
                const Vec3& at = body->nodes[face.nodes[i]].position;
                triangle.corners[i] = {at.x, at.y, at.z};
                triangle.nodes[i] = first + face.nodes[i];
            }
            const auto& [a, b, c] = triangle.corners;
            for (std::size_t i = 0; i < 3; ++i)
                std::tie(triangle.low[i], triangle.high[i]) = std::minmax({a[i], b[i], c[i]});
        }
        first += body->nodes.size();
    }
    return triangles;
}

/// Within each body and between them.
inline int count_crossings(std::initializer_list<const SoftBody*> bodies) {
    std::vector<PlainTriangle> triangles = plain_triangles(bodies);
    std::ranges::sort(triangles, {}, [](const PlainTriangle& triangle) { return triangle.low[0]; });
    int crossings = 0;
    for (auto a = triangles.begin(); a != triangles.end(); ++a) {
        for (auto b = a + 1; b != triangles.end() && b->low[0] <= a->high[0]; ++b) {
            if (b->low[2] > a->high[2] || a->low[2] > b->high[2] || b->low[1] > a->high[1] || a->low[1] > b->high[1])
                continue;
            if (has_edge_through(*a, *b) || has_edge_through(*b, *a)) ++crossings;
        }
    }
    return crossings;
}

}  // namespace narrowscope::physics_test
