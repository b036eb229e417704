/// The finite-element model's part of a step; stages.hpp names its five stages.
///
/// A step calls, in order: `predict_finite_elements`, the same refits and detection as for any soft body,
/// `solve_finite_elements` and `integrate`.
#pragma once

#include "engine/rigid/contact_pair.hpp"
#include "engine/soft/soft_body.hpp"

#include <span>

namespace narrowscope {

/// Adds gravity to the velocities, and the elastic forces too if the integrator is explicit, and sets `predicted`.
/// Call it once `previous_velocity` is set.
void predict_finite_elements(SoftBody& body, const StepSettings& settings);

/// Sets the final `predicted` and `velocity` of the finite-element bodies, and pushes back on whatever they touch.
/// Call it after the other solvers, with the same pairs.
void solve_finite_elements(std::span<SoftBody> soft_bodies, std::span<RigidBody> rigid_bodies,
                           std::span<const ContactPair> rigid_pairs, const StepSettings& settings);

}  // namespace narrowscope
