/// Keeps nodes off the faces of soft bodies through the substeps of a step.
#pragma once

#include "engine/soft/particle.hpp"
#include "engine/soft/soft_body.hpp"

#include <map>
#include <span>

namespace narrowscope {

/// The face's nearest point acts as a node whose mass and push are shared by barycentric weight. The node and the
/// corners get opposite impulses, so momentum is kept.
class FaceNodeConstraint {
public:
    FaceNodeConstraint(FaceNodeContact& contact, Particle& node, const std::array<Particle*, 3>& corners);

    void solve(Real h);

private:
    /// From the face's point to the node.
    [[nodiscard]] Vec3 offset(Vec3 Particle::*place) const;
    void follow_nearest_point();

    FaceNodeContact* contact_;
    Particle* node_;
    std::array<Particle*, 3> corners_;
    Vec3 weights_;
    Vec3 normal_;
    Vec3 sampled_offset_;  ///< When the weights and the normal were last taken.
};

/// The constraints of the contacts of position-based bodies; the finite-element solver takes the others.
/// `particles` holds, by slot, those of each body that the position solver moves, and the stand-ins.
[[nodiscard]] std::vector<FaceNodeConstraint>
make_face_node_constraints(std::span<SoftBody> bodies, const std::map<std::uint32_t, std::span<Particle>>& particles);

}  // namespace narrowscope
