/// When a moving node meets a moving face, or an edge an edge, by conservative advancement.
///
/// The nearest points give a separating plane. Every corner moves in a straight line, so the gap along the plane's
/// normal is known for the rest of the step: time can safely advance until that gap is nearly closed. Unlike solving
/// for the moment of coplanarity, this has no trouble with features that slide in one plane.
#pragma once

#include "engine/core/math.hpp"

#include <array>
#include <cstdint>
#include <optional>

namespace narrowscope {

enum class FeatureKind : std::uint8_t {
    node_face,  ///< Point 0 against the triangle of points 1 to 3.
    edge_edge,  ///< The segment of points 0 and 1 against that of points 2 and 3.
};

using FeaturePoints = std::array<Vec3, 4>;

struct FeatureGap {
    /// Barycentric, and negative for the second feature: the weighted sum of the points is `offset`.
    std::array<Real, 4> weights{};
    Vec3 offset{0};  ///< From the second feature's nearest point to the first's.
};

[[nodiscard]] FeatureGap nearest_features(FeatureKind kind, const FeaturePoints& points);

/// The gap at a moment when the two have closed to less than `clearance`, still on the sides where they began.
/// Never misses a crossing, unless they touch at the start and so have no sides.
[[nodiscard]] std::optional<FeatureGap> sweep_features(FeatureKind kind, const FeaturePoints& start,
                                                       const FeaturePoints& end, Real clearance);

}  // namespace narrowscope
