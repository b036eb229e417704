#include "engine/algorithms/convex_pair.hpp"

namespace narrowscope {
namespace {

Real finite_reach(const Shape& shape) {
    return std::holds_alternative<Plane>(shape) ? 0 : reach_of(shape);
}

}  // namespace

ConvexPair::ConvexPair(const Shape& shape_a, const Shape& shape_b, const Transform& frame_b)
    : a(&shape_a), b(&shape_b), b_in_a(frame_b), skins{skin_of(shape_a), skin_of(shape_b)},
      size(std::min(size_of(shape_a), size_of(shape_b))),
      rounding(tolerance::rounding * (finite_reach(shape_a) + finite_reach(shape_b) + length(frame_b.origin))) {}

Nearest nearest_on_simplex(const Simplex& simplex) {
    const auto at = [&](int i) { return simplex[i].point; };
    switch (simplex.size()) {
    case 1: return {at(0), {1}};
    case 2: return nearest_on_segment(at(0), at(1));
    case 3: return nearest_on_triangle(at(0), at(1), at(2));
    default: return nearest_on_tetrahedron({at(0), at(1), at(2), at(3)});
    }
}

SupportPoint blend(const Simplex& simplex, const std::array<Real, 4>& weights) {
    SupportPoint mix;
    for (std::size_t i = 0; i < simplex.size(); ++i) {
        mix.on_a += weights[i] * simplex[i].on_a;
        mix.on_b += weights[i] * simplex[i].on_b;
    }
    mix.point = mix.on_a - mix.on_b;
    return mix;
}

Separation separation_at(const SupportPlane& plane, const SupportPoint& cores, const Skins& skins) {
    const Vec3 middle = 0.5 * (cores.on_a + cores.on_b + (skins.b - skins.a) * plane.normal);
    const Vec3 half = 0.5 * plane.gap * plane.normal;
    return {.distance = plane.gap,
            .lower = plane.gap,
            .normal = plane.normal,
            .point_a = middle + half,
            .point_b = middle - half};
}

}  // namespace narrowscope
