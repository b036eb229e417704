/// Holds a cluster's contacts open through the substeps of a step.
///
/// A point of a hull acts as one node whose mass and push are shared by the weights that make it. So a hull dents where
/// it is pressed, and the links carry the load on from there.
#pragma once

#include "engine/shapes/signed_distance.hpp"
#include "engine/soft/coupled_body.hpp"
#include "engine/soft/particle.hpp"
#include "engine/soft/soft_contacts.hpp"

#include <span>

namespace narrowscope {

/// A `HullPoint` among the solver's particles.
class HullParticle {
public:
    HullParticle(const HullPoint& point, std::span<Particle> particles);

    [[nodiscard]] Vec3 start() const { return blend(&Particle::start); }
    [[nodiscard]] Vec3 position() const { return blend(&Particle::position); }
    /// 0 for a point that is all but on a pin, which could only be moved by flinging the free nodes away.
    [[nodiscard]] Real inverse_mass() const { return inverse_mass_; }
    void push(const Vec3& impulse, Real h);

private:
    [[nodiscard]] Vec3 blend(Vec3 Particle::*place) const;

    std::array<Particle*, 4> corners_{};
    std::array<Real, 4> weights_{};
    std::size_t count_ = 0;
    Real inverse_mass_ = 0;
};

class ClusterRigidConstraint {
public:
    ClusterRigidConstraint(ClusterContact& contact, std::span<Particle> particles, CoupledBody& body);

    /// Moves the nodes, and gives the body the opposite impulse.
    void solve(Real h);

    [[nodiscard]] bool body_is_movable() const { return body_->movable(); }

private:
    void follow_surface(const Vec3& start);

    ClusterContact* contact_;
    HullParticle point_;
    CoupledBody* body_;
    Vec3 normal_;
    Vec3 lever_arm_;   ///< To the touching point of the body. It keeps its direction, as under a rolling ball.
    Vec3 in_body_;     ///< Where that point was in the body's frame at the last substep,
    Vec3 on_plane_;    ///< and in the world.
    Real level_;       ///< The tangent plane holds the points with this height along the normal.
    Vec3 sampled_at_;  ///< Where a corner last measured its distance, in the body's frame.
};

class ClusterClusterConstraint {
public:
    ClusterClusterConstraint(ClusterContact& contact, std::span<Particle> particles, std::span<Particle> others);

    /// Moves the nodes of both sides.
    void solve(Real h);

private:
    ClusterContact* contact_;
    HullParticle a_;
    HullParticle b_;
};

}  // namespace narrowscope
