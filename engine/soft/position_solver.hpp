/// Position-based dynamics in substeps.
///
/// Each substep moves the nodes freely, projects every constraint and contact once, and takes the velocity from the
/// distance moved. A link's error falls with the square of the substep, which is why many substeps of one sweep make
/// far stiffer cloth than one step of many sweeps.
///
/// A step calls, in order: `predict`, `refit_trees`, the handlers of soft_handlers.hpp, `solve_soft_bodies`,
/// `stop_crossings` and `integrate`.
#pragma once

#include "engine/rigid/contact_pair.hpp"
#include "engine/soft/continuous_pass.hpp"

#include <span>

namespace narrowscope {

/// Sets each node's `predicted` to where free flight would take it, and forgets the last step's contacts.
void predict(SoftBody& body, const StepSettings& settings);

/// Sets the nodes' final `predicted` and `velocity`, and gives the rigid bodies the opposite impulses.
/// Call it after `solve_contacts`, with the same pairs, even with no soft bodies: it settles `RigidBody::soft_impulse`.
/// It also keeps the edges of `swept_pairs` apart.
void solve_soft_bodies(std::span<SoftBody> soft_bodies, std::span<RigidBody> rigid_bodies,
                       std::span<const ContactPair> rigid_pairs, const StepSettings& settings,
                       std::span<const SoftBodyPair> swept_pairs = {});

/// Moves the nodes to their solved positions.
void integrate(SoftBody& body);

}  // namespace narrowscope
