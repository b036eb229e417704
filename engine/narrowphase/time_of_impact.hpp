/// When two moving shapes first meet, by conservative advancement (Mirtich, 1996).
///
/// Measure the distance and its normal. No point closes that gap faster than the bodies' approach along the normal
/// plus what their spin can add, so it is safe to advance by the gap over that speed. Repeat until the gap is closed,
/// the step is over, or they are moving apart. The answer is never late, so nothing is passed through.
#pragma once

#include "engine/narrowphase/collide.hpp"
#include "engine/narrowphase/pair_trace.hpp"

namespace narrowscope {

enum class AdvancementOutcome : std::uint8_t {
    impact,
    moving_apart,
    out_of_time,
    iteration_cap,  ///< Counts as an impact at the last time that was proved safe.
};

struct AdvancementStep {
    Real time = 0;  ///< Seconds since the start.
    Pose pose_a;    ///< Of the two parts at that time.
    Pose pose_b;
    Separation separation;    ///< World space.
    Real approach_speed = 0;  ///< Of the centres of mass, along the normal.
    Real spin_speed = 0;      ///< The most that rotation adds to it.
    Real advance = 0;         ///< (distance - target) / (approach + spin); 0 where it stopped without one.
};

/// For one pair of convex parts: the pair that meets first, or else the one that comes closest.
struct AdvancementTrace {
    PlacedPart a;  ///< At the start.
    PlacedPart b;
    Real duration = 0;
    Real target = 0;  ///< The distance that counts as meeting.
    std::vector<AdvancementStep> steps;
    AdvancementOutcome outcome = AdvancementOutcome::out_of_time;
    int part_pairs_tested = 0;
};

/// Makes A the trace's B, and B its A.
void swap_sides(AdvancementTrace& trace);

struct Impact {
    Real time = 0;
    Separation separation;  ///< At that time, in world space.
    PartPair parts;
    AdvancementOutcome outcome = AdvancementOutcome::impact;
};

/// Where a body is after turning about its centre of mass and moving, both at a steady rate.
[[nodiscard]] Pose pose_after(const Collider& body, Real time);

/// Shapes that start apart meet just inside their contact threshold, so that the next step finds the contact. Shapes
/// already in contact are the solver's to hold apart, and meet only once they have sunk a tenth of their size further.
[[nodiscard]] std::optional<Impact> time_of_impact(const Collider& a, const Collider& b, Real duration,
                                                   AdvancementTrace* trace = nullptr);

}  // namespace narrowscope
