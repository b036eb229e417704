/// A convex shape swept in a straight line at one convex part or plane.
///
/// Measure the gap, which comes with a plane that lies between the two. Nothing can touch before the shape has crossed
/// that gap, so advance by the gap over the rate at which the path closes it, and measure again. The gap is a convex
/// function of the distance travelled, and this is Newton's method on it: it is never late, it ends exactly on flat
/// faces, and it doubles its digits each round on curved ones.
#pragma once

#include "engine/narrowphase/midphase.hpp"
#include "engine/queries/query_volume.hpp"

namespace narrowscope {

enum class CastOutcome : std::uint8_t {
    impact,
    initial_overlap,
    moving_away,
    out_of_reach,
    iteration_cap,  ///< Counts as an impact at the last place that was proved clear.
};

struct CastRound {
    Real travelled = 0;
    LeafTrace measurement;  ///< The swept shape is A. It leaves the inflation out.
    Real gap = 0;           ///< Along the measurement's normal, less the inflation.
    Real approach = 0;      ///< How much of the gap one metre of travel closes.
    Real advance = 0;       ///< 0 where it stopped without one.
};

struct ConvexCastTrace {
    Real tolerance = 0;  ///< A gap this small counts as touching.
    std::vector<CastRound> rounds;
    CastOutcome outcome = CastOutcome::out_of_reach;
};

/// The same volume as a sweep or an overlap: a ray becomes a sphere, whose radius is its inflation.
[[nodiscard]] QueryVolume with_shape(QueryVolume volume);

// These need a volume with a shape. They ignore its own `max_distance`.

/// A reach of 0 asks only whether the two touch at the start.
[[nodiscard]] std::optional<ShapeHit> cast_convex(const QueryVolume& volume, const PartView& part, Real reach,
                                                  int max_rounds, ConvexCastTrace* trace = nullptr);

/// The signed distance at the start, with the depth of an overlap. The volume is A; the answer is in world space.
[[nodiscard]] Separation separation_at_start(const QueryVolume& volume, const PartView& part,
                                             LeafTrace* trace = nullptr);

/// A triangle's own normal, on the side where the gap at the start is wider, and that gap. Nothing for other parts.
[[nodiscard]] std::optional<SupportPlane> face_plane(const QueryVolume& volume, const PartView& part);

/// The least distance over the first `reach` metres of the path.
[[nodiscard]] Separation closest_on_path(const QueryVolume& volume, const PartView& part, Real reach);

}  // namespace narrowscope
