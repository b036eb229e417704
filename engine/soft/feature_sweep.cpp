#include "engine/soft/feature_sweep.hpp"

#include "engine/shapes/closest_point.hpp"

namespace narrowscope {
namespace {

/// A sweep that takes more advances than this is grazing, and counts as a hit.
constexpr int most_advances = 32;
/// Lengths under this share of the clearance are taken for rounding.
constexpr Real negligible_share = 1e-6;

/// The differences of the two segments' points fill a parallelogram: the nearest is inside it, or on one of its sides.
FeatureGap nearest_edges(const FeaturePoints& points) {
    const Vec3 first = points[1] - points[0];
    const Vec3 second = points[3] - points[2];
    const Vec3 between = points[0] - points[2];
    const auto share_along = [](const Vec3& edge, const Vec3& target) {
        const Real squared = length_squared(edge);
        return squared > 0 ? std::clamp<Real>(dot(target, edge) / squared, 0, 1) : 0;
    };
    const Vec3 across = cross(first, second);
    const Real skew = length_squared(across);
    Real s = skew > 0 ? std::clamp<Real>(dot(cross(second, between), across) / skew, 0, 1) : 0;
    const Real t = share_along(second, between + s * first);
    s = share_along(first, t * second - between);
    return {{1 - s, s, t - 1, -t}, between + s * first - t * second};
}

/// The share of the way from `now` to `end` for which the gap along `normal` stays above `least`; at most 1.
Real share_kept_apart(FeatureKind kind, const FeaturePoints& now, const FeaturePoints& end, const Vec3& normal,
                      Real least) {
    const std::size_t second = kind == FeatureKind::node_face ? 1 : 2;
    Real share = 1;
    for (std::size_t a = 0; a < second; ++a) {
        for (std::size_t b = second; b < 4; ++b) {
            const Real gap = dot(now[a] - now[b], normal);
            const Real last_gap = dot(end[a] - end[b], normal);
            if (last_gap < least) share = std::min(share, gap > least ? (gap - least) / (gap - last_gap) : 0);
        }
    }
    return share;
}

}  // namespace

FeatureGap nearest_features(FeatureKind kind, const FeaturePoints& points) {
    if (kind == FeatureKind::edge_edge) return nearest_edges(points);
    const Nearest nearest = nearest_on_triangle(points[1] - points[0], points[2] - points[0], points[3] - points[0]);
    return {{1, -nearest.weights[0], -nearest.weights[1], -nearest.weights[2]}, -nearest.point};
}

std::optional<FeatureGap> sweep_features(FeatureKind kind, const FeaturePoints& start, const FeaturePoints& end,
                                         Real clearance) {
    FeatureGap gap = nearest_features(kind, start);
    const Real first_distance = length(gap.offset);
    if (!(first_distance > negligible_share * clearance)) return std::nullopt;
    // Features that begin within the clearance may stay there, but come no nearer.
    const Real limit = std::min(clearance, (1 - negligible_share) * first_distance);

    FeaturePoints now = start;
    for (int advance = 0; advance < most_advances && length(gap.offset) >= limit; ++advance) {
        const Vec3 normal = normalize(gap.offset);
        if (share_kept_apart(kind, now, end, normal, limit) == 1) return std::nullopt;
        const Real share = share_kept_apart(kind, now, end, normal, limit / 2);
        for (std::size_t index = 0; index < 4; ++index)
            now[index] += share * (end[index] - now[index]);
        gap = nearest_features(kind, now);
        if (share == 1 && length(gap.offset) >= limit) return std::nullopt;
    }
    return gap;
}

}  // namespace narrowscope
