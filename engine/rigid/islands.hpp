/// Islands: dynamic bodies joined by contacts, which are solved, put to sleep and woken together.
/// Fixed and kinematic bodies pass on no impulse, so they join nothing.
#pragma once

#include "engine/rigid/contact_pair.hpp"
#include "engine/rigid/rigid_body.hpp"

namespace narrowscope {

/// A body is slow while none of its points moves faster than this, in m/s.
[[nodiscard]] Real sleep_speed(const RigidBody& body);

/// Sets every body's `island`. Wakes each island that has an awake member or touches a moving kinematic body, and
/// gives the bodies woken since `predict` the forces that they missed.
void wake_islands(std::span<RigidBody> bodies, std::span<const ContactPair> pairs, const StepSettings& settings);

/// After integration, if sleeping is on: stops each island whose bodies have all been slow for a while.
void update_sleep(std::span<RigidBody> bodies, const StepSettings& settings);

}  // namespace narrowscope
