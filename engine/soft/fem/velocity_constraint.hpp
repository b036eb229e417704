/// A contact, anchor or joint as the finite-element solver sees it: an augmented Lagrangian on a relative velocity.
///
/// The impulse is `multiplier - stiffness * (relative velocity - target)`, clamped to what the constraint can give.
/// That is the slope of a convex cost, so Newton's method solves it together with the elasticity. Copying the impulse
/// into the multiplier and solving again removes the give that a mere penalty would leave.
#pragma once

#include "engine/core/math.hpp"
#include "engine/core/small_vector.hpp"

#include <cstdint>
#include <span>

namespace narrowscope {

/// How one unknown adds to the relative velocity.
struct ConstraintTerm {
    std::uint32_t part = 0;
    std::uint32_t row = 0;  ///< Within the part until the islands are formed, then within the island.
    Mat3 jacobian{1};
};

struct VelocityConstraint {
    SmallVector<ConstraintTerm, 4> terms;  ///< Those of one part are next to each other.
    Vec3 target{0};                        ///< For the sum of the terms.
    bool bilateral = false;                ///< May pull, and never slides.
    Vec3 normal{0, 1, 0};
    Real friction = 0;
    Real stiffness = 0;  ///< In kg.
    Vec3 multiplier{0};  ///< In N s. Its normal part also sets the limit of friction.
    Vec3 given{0};       ///< The impulse that is already in the free velocities.

    /// The sum of the terms.
    [[nodiscard]] Vec3 relative(std::span<const Vec3> velocities) const {
        Vec3 sum{0};
        for (const ConstraintTerm& term : terms)
            sum += term.jacobian * velocities[term.row];
        return sum;
    }

    /// Adds to each row its share of the impulse.
    void spread(const Vec3& impulse, std::span<Vec3> rows) const {
        for (const ConstraintTerm& term : terms)
            rows[term.row] += impulse * term.jacobian;
    }
};

struct ConstraintResponse {
    Vec3 impulse{0};  ///< Minus the cost's gradient.
    Real cost = 0;
    Real normal_stiffness = 0;
    Real tangent_stiffness = 0;  ///< While sliding it is the secant, which cannot overshoot the point of sticking.

    [[nodiscard]] bool active() const { return normal_stiffness > 0 || tangent_stiffness > 0; }
};

[[nodiscard]] inline ConstraintResponse respond(const VelocityConstraint& constraint, const Vec3& relative) {
    const Real k = constraint.stiffness;
    const Vec3 wanted = constraint.multiplier - k * (relative - constraint.target);
    if (constraint.bilateral) return {wanted, length_squared(wanted) / (2 * k), k, k};

    ConstraintResponse response;
    const Real pressing = dot(wanted, constraint.normal);
    if (pressing > 0) response = {pressing * constraint.normal, square(pressing) / (2 * k), k, 0};

    const Real limit = constraint.friction * dot(constraint.multiplier, constraint.normal);
    if (limit <= 0) return response;
    const Vec3 gripping = wanted - pressing * constraint.normal;
    const Real needed = length(gripping);
    const Real share = needed > limit ? limit / needed : 1;
    response.impulse += share * gripping;
    response.cost += share * (1 - share / 2) * square(needed) / k;
    response.tangent_stiffness = share * k;
    return response;
}

}  // namespace narrowscope
