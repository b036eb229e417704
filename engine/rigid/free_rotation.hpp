/// How a body turns when no torque acts on it.
#pragma once

#include "engine/core/math.hpp"

namespace narrowscope {

struct FreeRotation {
    Quat turn{1, 0, 0, 0};  ///< From the body's old axes to its new ones.
    Vec3 spin{0};           ///< The new angular velocity, in the new axes.
};

/// Follows Euler's equations by the implicit midpoint rule, which keeps both angular momentum and energy.
/// An explicit step gains energy without bound, and backward Euler loses it. Arguments are in the body's axes.
[[nodiscard]] FreeRotation rotate_freely(const Mat3& inertia, const Vec3& spin, Real duration);

}  // namespace narrowscope
