/// Keeps one node out of one rigid body through the substeps of a step.
#pragma once

#include "engine/shapes/signed_distance.hpp"
#include "engine/soft/coupled_body.hpp"
#include "engine/soft/node_rigid_contact.hpp"

namespace narrowscope {

/// A node during the substeps.
struct Particle {
    Vec3 position{0};
    Real inverse_mass = 0;
    Vec3 start{0};  ///< Its position when the substep began.
    Vec3 velocity{0};
};

class NodeRigidConstraint {
public:
    NodeRigidConstraint(NodeRigidContact& contact, Particle& node, CoupledBody& body, Real margin);

    /// Moves the node, and gives the body the opposite impulse. Leaves the coefficients that it used in the contact.
    void solve(Real h);

    [[nodiscard]] bool body_is_movable() const { return body_->movable(); }

private:
    NodeRigidContact* contact_;
    Particle* node_;
    CoupledBody* body_;
    Real margin_;
    Vec3 sampled_at_;       ///< Where the signed distance was last taken, in the body's frame.
    PointDistance sample_;  ///< In the body's frame.
};

}  // namespace narrowscope
