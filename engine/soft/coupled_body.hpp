/// A rigid body as it moves through the soft solver's substeps.
///
/// The contact solver has already given it a velocity for the whole step, which includes a guess at the soft bodies'
/// impulse. The substeps take that guess back bit by bit while they apply the real impulses. At rest the two cancel,
/// so a crate under a blanket presses on the floor and not into it.
#pragma once

#include "engine/rigid/contact_constraint.hpp"

namespace narrowscope {

class CoupledBody {
public:
    explicit CoupledBody(RigidBody& body);

    void begin_substep(Real share_of_step);
    void apply_impulse(const Vec3& impulse, const Vec3& lever_arm);
    void apply_angular_impulse(const Vec3& impulse);
    void end_substep(Real h);
    /// Gives the body its final velocity, and the push that makes `integrate` end where the substeps did.
    void finish(Real time_step);

    [[nodiscard]] const Shape& shape() const { return body_->shape; }
    [[nodiscard]] bool movable() const { return state_.inverse_mass > 0; }
    /// For contact constraints to work on.
    [[nodiscard]] SolverBody& state() { return state_; }
    /// At the start of the substep.
    [[nodiscard]] const Transform& frame() const { return frame_; }
    [[nodiscard]] const Vec3& centre() const { return centre_; }
    /// Includes the push, since that moves the surface too.
    [[nodiscard]] Vec3 velocity_at(const Vec3& lever_arm) const {
        return state_.velocity.at(lever_arm) + state_.push.at(lever_arm);
    }
    /// The velocity that a unit impulse at `lever_arm` gives that point.
    [[nodiscard]] Mat3 response_at(const Vec3& lever_arm) const;

private:
    void accelerate(const Twist& impulse);
    /// The velocity that the substeps have added.
    [[nodiscard]] Twist gained() const;

    RigidBody* body_;
    SolverBody state_;
    Vec3 centre_;
    Quat rotation_;
    Transform frame_;
    Twist received_;  ///< The impulses so far.
    Twist strayed_;   ///< The displacement that the substeps have added.
};

}  // namespace narrowscope
