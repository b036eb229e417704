/// What a query sends through the scene, and what it finds on one shape. Everything is in world space.
#pragma once

#include "engine/algorithms/separation.hpp"
#include "engine/core/ids.hpp"
#include "engine/shapes/shape.hpp"

namespace narrowscope {

enum class QueryKind : std::uint8_t { raycast, sweep, overlap };

struct QueryVolume {
    QueryKind kind = QueryKind::raycast;
    Shape shape;              ///< Convex. A raycast ignores it.
    Pose pose;                ///< At the start. A ray's origin is its position.
    Vec3 direction{1, 0, 0};  ///< Unit length. An overlap ignores it, and the distance.
    Real max_distance = 0;
    Real inflation = 0;  ///< Grows the shape, or the ray, by this radius.
};

/// Which triangles of a mesh, heightfield or soft body are reported.
enum class MeshHits : std::uint8_t {
    nearest,
    any,  ///< The first that is found, which is cheaper.
    all,
};

struct HitOptions {
    MeshHits mesh_hits = MeshHits::nearest;
    /// A sweep that starts overlapping reports minus the depth as its distance, and the way out as its normal.
    bool measure_initial_overlap = false;
    int max_rounds = 100;  ///< Of a sweep against each convex part.

    bool operator==(const HitOptions&) const = default;
};

/// An overlap's hit has distance 0, and no point or normal.
struct ShapeHit {
    Real distance = 0;
    Vec3 point{0};   ///< On the shape that was hit.
    Vec3 normal{0};  ///< Unit, out of the shape that was hit.
    Part part;       ///< For a soft body, `triangle` is the face, or a rope's link.
    /// The cast started inside or touching: distance 0 and the reversed direction as normal, unless it was measured.
    bool initial_overlap = false;
    /// `iteration_cap` and `no_progress` mean that the search gave up: the way is proved clear only up to `distance`.
    Termination termination = Termination::closed_form;
};

}  // namespace narrowscope
