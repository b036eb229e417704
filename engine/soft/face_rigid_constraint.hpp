/// Keeps one face off one rigid body through the substeps of a step, so that nothing slips between the nodes.
#pragma once

#include "engine/shapes/signed_distance.hpp"
#include "engine/soft/coupled_body.hpp"
#include "engine/soft/particle.hpp"
#include "engine/soft/soft_contacts.hpp"

namespace narrowscope {

/// The face's nearest point acts as a node whose mass and push are shared by barycentric weight. As the two slide, it
/// follows the rigid body across the face.
class FaceRigidConstraint {
public:
    FaceRigidConstraint(FaceRigidContact& contact, const std::array<Particle*, 3>& corners, CoupledBody& body,
                        Real margin);

    /// Moves the corners, and gives the body the opposite impulse.
    void solve(Real h);

private:
    [[nodiscard]] Vec3 blend(Vec3 Particle::*place) const;
    void follow_nearest_points();

    FaceRigidContact* contact_;
    std::array<Particle*, 3> corners_;
    CoupledBody* body_;
    Real margin_;
    Vec3 weights_;
    Vec3 sampled_at_;       ///< Where the distance was last taken, in the body's frame.
    PointDistance sample_;  ///< In the body's frame.
};

}  // namespace narrowscope
