/// One contact as the solver sees it: three axes along which impulses act.
#pragma once

#include "engine/rigid/contact_pair.hpp"
#include "engine/rigid/rigid_body.hpp"

#include <array>

namespace narrowscope {

/// What the solver changes of a body, packed together.
struct SolverBody {
    Twist velocity;
    Twist push;
    Real inverse_mass = 0;
    Mat3 inverse_inertia{0};
};

/// A direction at a contact. A positive impulse drives A along it and B against it.
struct ContactAxis {
    Vec3 direction{0};
    Vec3 moment_on_a{0};  ///< Lever arm x direction.
    Vec3 moment_on_b{0};
    Vec3 spin_of_a{0};  ///< The angular velocity that a unit impulse adds.
    Vec3 spin_of_b{0};
    Real inverse_mass_a = 0;
    Real inverse_mass_b = 0;

    /// Of A's material against B's.
    [[nodiscard]] Real speed(const Twist& a, const Twist& b) const {
        return dot(direction, a.linear - b.linear) + dot(moment_on_a, a.angular) - dot(moment_on_b, b.angular);
    }

    /// The speed along this axis that a unit impulse along `other` adds.
    [[nodiscard]] Real response_to(const ContactAxis& other) const {
        return (inverse_mass_a + inverse_mass_b) * dot(direction, other.direction) + dot(moment_on_a, other.spin_of_a) +
               dot(moment_on_b, other.spin_of_b);
    }

    void apply(Real impulse, Twist& a, Twist& b) const {
        a.linear += impulse * inverse_mass_a * direction;
        a.angular += impulse * spin_of_a;
        b.linear -= impulse * inverse_mass_b * direction;
        b.angular -= impulse * spin_of_b;
    }
};

struct ContactTargets {
    Real least_speed = 0;   ///< Of separation: positive for a bounce, negative where there is a gap to close.
    Real least_motion = 0;  ///< The same for velocity and push together: positive while overlap is removed.
    bool bounces = false;
    bool idle = false;  ///< Could bounce, but neither carries a load nor is about to close.
};

struct ContactConstraint : ContactTargets {
    Contact* contact = nullptr;
    SolverBody* a = nullptr;
    SolverBody* b = nullptr;
    ContactAxis normal;
    std::array<ContactAxis, 2> tangents;
    Real normal_mass = 0;   ///< The impulse that changes the normal speed by 1 m/s.
    Real tangent_mass = 0;  ///< One value for all directions, so that friction opposes sliding exactly.
    Real friction = 0;
    Vec2 surface_speed{0};  ///< The sliding, along the tangents, that friction aims for.

    Real normal_impulse = 0;
    Vec2 friction_impulse{0};
    Real push_impulse = 0;

    /// Along the normal and the two tangents.
    [[nodiscard]] Vec3 impulses() const { return {normal_impulse, friction_impulse}; }
};

/// The product of the frictions, and the larger restitution.
[[nodiscard]] ContactTerms usual_terms(const RigidBody& a, const RigidBody& b);
[[nodiscard]] ContactTerms terms_of(const ContactPair& pair, std::span<const RigidBody> bodies);

/// Where the contact's impulses act.
[[nodiscard]] Vec3 acting_point(const Contact& contact, const RigidBody& a, const RigidBody& b);
[[nodiscard]] ContactTargets targets_of(const Contact& contact, const RigidBody& a, const RigidBody& b,
                                        Real restitution, const StepSettings& settings);

/// One of the bodies must be simulated.
[[nodiscard]] ContactConstraint make_constraint(Contact& contact, const RigidBody& a, const RigidBody& b,
                                                SolverBody& solver_a, SolverBody& solver_b, const ContactTerms& terms,
                                                const StepSettings& settings);

/// Changes the totals along the normal and the two tangents, and the bodies' velocities with them.
void add_impulses(ContactConstraint& constraint, const Vec3& impulses);

/// Applies the last step's impulses.
void warm_start(ContactConstraint& constraint);

/// Each satisfies its part of the constraint as if no other contact existed, and returns the change of speed.
Real solve_normal(ContactConstraint& constraint);
Real solve_friction(ContactConstraint& constraint);
Real solve_push(ContactConstraint& constraint);

/// Hands a solver's result to a simulated body.
void set_solved_motion(RigidBody& body, const Twist& velocity, const Twist& push);

/// Keeps the impulses in the contact, for the next step and for display.
void store_impulses(const ContactConstraint& constraint);

}  // namespace narrowscope
