/// Holds a joint through the substeps of a step.
///
/// A cluster's frame moves with the momentum of its nodes: v = Σ m vᵢ / M and ω = I⁻¹ Σ m rᵢ × vᵢ. So the velocity of
/// the joint's point, or the spin of its axis, is Σ Gᵢ vᵢ for one matrix Gᵢ a node. An impulse J on the joint gives
/// each node Gᵢᵀ J, which adds up to J and to its moment, and changes the joint's velocity by Σ Gᵢ Gᵢᵀ J / mᵢ.
#pragma once

#include "engine/soft/coupled_body.hpp"
#include "engine/soft/elements.hpp"
#include "engine/soft/particle.hpp"

#include <span>

namespace narrowscope {

/// One side of a joint: a cluster or a rigid body.
class JointEnd {
public:
    /// `local` is the joint's point or axis in the side's frame.
    JointEnd(JointKind kind, const Vec3& local, Cluster cluster, std::span<Particle> particles);
    JointEnd(JointKind kind, const Vec3& local, CoupledBody& body);

    /// Fits the side to where the substep began, and returns its point or axis in world space.
    Vec3 prepare();
    /// How far the point has moved in this substep so far, or the side has turned.
    [[nodiscard]] Vec3 displacement(Real h) const;
    /// The velocity, or spin, that a unit impulse gives it.
    [[nodiscard]] const Mat3& response() const { return response_; }
    void push(const Vec3& impulse, Real h);

private:
    JointKind kind_;
    Vec3 local_;
    Mat3 response_{0};

    CoupledBody* body_ = nullptr;
    Vec3 lever_arm_{0};

    Cluster cluster_;
    std::span<Particle> particles_;
    std::vector<Mat3> shares_;  ///< Each node's G.
};

class JointConstraint {
public:
    JointConstraint(SoftJoint& joint, JointEnd cluster, JointEnd other);

    /// Moves the cluster's nodes, gives the other side the opposite impulse, and adds it to the joint's.
    void solve(Real h);

private:
    SoftJoint* joint_;
    JointEnd a_;
    JointEnd b_;
};

}  // namespace narrowscope
