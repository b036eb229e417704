/// A query's fourth stage: its volume against the true geometry of one body.
#pragma once

#include "engine/narrowphase/pair_query.hpp"
#include "engine/queries/query_volume.hpp"

#include <vector>

namespace narrowscope {

struct SoftBody;
struct ExactTestTrace;

/// A body's geometry: a soft body, or else a shape at a pose. It points into a world, which must outlive it.
struct QueryTarget {
    const SoftBody* soft = nullptr;
    const Shape* shape = nullptr;
    Pose pose;
};

/// The hits within the volume's `max_distance`, nearest first: at most one, unless all triangles are asked for.
[[nodiscard]] std::vector<ShapeHit> exact_test(const QueryVolume& volume, const QueryTarget& target,
                                               const HitOptions& options = {}, ExactTestTrace* trace = nullptr);

/// Where the volume, anywhere along its path, comes nearest to a target that it misses. The volume is A.
[[nodiscard]] Separation closest_approach(const QueryVolume& volume, const QueryTarget& target);

}  // namespace narrowscope
