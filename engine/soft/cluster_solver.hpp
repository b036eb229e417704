/// The joints and cluster contacts of all position-based bodies, through the substeps of one step.
#pragma once

#include "engine/soft/cluster_constraint.hpp"
#include "engine/soft/joint_constraint.hpp"
#include "engine/soft/rigid_coupling.hpp"
#include "engine/soft/soft_body.hpp"

namespace narrowscope {

class ClusterSolver {
public:
    /// `particles` holds, by slot, those of each body that the position solver moves; they must stay where they are in
    /// memory. A body that has diverged is an obstacle, and a finite-element body takes part through its stand-in.
    ClusterSolver(std::span<SoftBody> soft_bodies, std::map<std::uint32_t, std::span<Particle>> particles,
                  RigidCoupling& coupling);

    /// One sweep. Immovable bodies have the last word.
    void solve(Real h);

private:
    void add_joints_of(SoftBody& body, std::span<const SoftBody> soft_bodies, RigidCoupling& coupling);
    void add_contacts_of(SoftBody& body, std::span<const SoftBody> soft_bodies, RigidCoupling& coupling);
    [[nodiscard]] bool takes_part(const SoftBody& body, const ClusterOrBody& other,
                                  std::span<const SoftBody> soft_bodies) const;
    std::span<Particle> particles_of(const SoftBody& body);

    std::map<std::uint32_t, std::span<Particle>> moved_;        ///< By slot.
    std::map<std::uint32_t, std::vector<Particle>> obstacles_;  ///< By slot.
    std::vector<JointConstraint> joints_;
    std::vector<ClusterClusterConstraint> soft_contacts_;
    std::vector<ClusterRigidConstraint> rigid_contacts_;
};

}  // namespace narrowscope
