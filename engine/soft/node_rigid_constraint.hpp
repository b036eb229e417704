/// Keeps one node out of one rigid body through the substeps of a step.
#pragma once

#include "engine/shapes/signed_distance.hpp"
#include "engine/soft/coupled_body.hpp"
#include "engine/soft/node_rigid_contact.hpp"
#include "engine/soft/particle.hpp"

namespace narrowscope {

class NodeRigidConstraint {
public:
    NodeRigidConstraint(NodeRigidContact& contact, Particle& node, CoupledBody& body, Real margin);

    /// Moves the node, and gives the body the opposite impulse. Leaves the coefficients that it used in the contact.
    void solve(Real h);

private:
    NodeRigidContact* contact_;
    Particle* node_;
    CoupledBody* body_;
    Real margin_;
    Vec3 sampled_at_;       ///< Where the signed distance was last taken, in the body's frame.
    PointDistance sample_;  ///< In the body's frame.
};

}  // namespace narrowscope
