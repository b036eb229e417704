/// Volumes and single hits, for the tests of exact tests.
#pragma once

#include "engine/queries/exact_test.hpp"
#include "engine/queries/exact_test_trace.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/random_shapes.hpp"

namespace narrowscope::testing {

inline QueryVolume ray_volume(const Vec3& origin, const Vec3& direction, Real reach = 100) {
    return {QueryKind::raycast, {}, {origin}, normalize(direction), reach};
}

inline QueryVolume swept_volume(const Shape& shape, const Pose& pose, const Vec3& direction, Real reach = 100) {
    return {QueryKind::sweep, shape, pose, normalize(direction), reach};
}

inline std::optional<ShapeHit> only_hit(const QueryVolume& volume, const QueryTarget& target,
                                        const HitOptions& options = {}) {
    const std::vector<ShapeHit> hits = exact_test(volume, target, options);
    REQUIRE(hits.size() <= 1);
    return hits.empty() ? std::nullopt : std::optional(hits[0]);
}

inline std::optional<ShapeHit> only_hit(const QueryVolume& volume, const PlacedShape& target,
                                        const HitOptions& options = {}) {
    return only_hit(volume, QueryTarget{nullptr, &target.shape, target.pose}, options);
}

inline PlacedShape volume_after(const QueryVolume& volume, Real travelled) {
    return {volume.shape, {volume.pose.position + travelled * volume.direction, volume.pose.rotation}};
}

}  // namespace narrowscope::testing
