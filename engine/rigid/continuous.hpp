/// Continuous collision detection: cuts a `ccd` body's move short where it would first meet another body.
///
/// The body keeps its velocity and loses the rest of the step. It ends inside the contact threshold, so the next
/// step's contact solver deals with the impact.
#pragma once

#include "engine/narrowphase/time_of_impact.hpp"
#include "engine/rigid/rigid_body.hpp"

#include <functional>
#include <span>

namespace narrowscope {

struct Stop {
    std::uint32_t body = 0;
    std::uint32_t obstacle = 0;
    Real time = 0;  ///< Into the step.
    Pose pose;      ///< Where the body ends the step.
};

struct SweepHooks {
    /// Whether two bodies, by index, block one another.
    std::function<bool(std::uint32_t, std::uint32_t)> blocks;
    /// Where to record the sweep of the first against the second; may return null.
    std::function<AdvancementTrace*(std::uint32_t, std::uint32_t)> trace_for;
};

/// Call it after the solver and before `integrate`. Sorted by body.
[[nodiscard]] std::vector<Stop> find_stops(std::span<const RigidBody> bodies, Real time_step, const SweepHooks& hooks);

}  // namespace narrowscope
