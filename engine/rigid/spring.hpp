/// The spring by which a hand pulls a rigid body.
#pragma once

#include "engine/rigid/rigid_body.hpp"

namespace narrowscope {

/// Critically damped, and as stiff as the body is heavy, so that every body follows the hand alike.
struct Spring {
    static constexpr Real frequency = 4;  ///< In hertz.
    /// In m/s², or ten times gravity if that is more: a far target must not drive the body through a wall.
    static constexpr Real top_acceleration = 100;
    static constexpr Real spin_damping = 3;  ///< A rate in 1/s. The spring cannot slow a spin about its own point.

    Vec3 point{0};  ///< In the body's frame.
    Vec3 target{0};
};

/// Adds one step's impulse of the spring to a simulated body. It is an implicit Euler step, stable at any time step.
void pull(RigidBody& body, const Spring& spring, const StepSettings& settings);

}  // namespace narrowscope
