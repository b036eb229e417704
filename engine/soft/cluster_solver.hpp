/// The joints and cluster contacts of all position-based bodies, through the substeps of one step.
#pragma once

#include "engine/soft/cluster_constraint.hpp"
#include "engine/soft/joint_constraint.hpp"
#include "engine/soft/rigid_coupling.hpp"
#include "engine/soft/soft_body.hpp"

namespace narrowscope {

class ClusterSolver {
public:
    /// Names the particles that stand for a body's nodes. They must stay where they are in memory.
    void add_body(const SoftBody& body, std::span<Particle> particles);
    /// Sets up the constraints that touch an added body. A soft body that was not added is an obstacle that stays put.
    void prepare(std::span<SoftBody> soft_bodies, RigidCoupling& coupling);
    /// One sweep. Immovable bodies have the last word.
    void solve(Real h);

private:
    void add_joints_of(SoftBody& body, std::span<const SoftBody> soft_bodies, RigidCoupling& coupling);
    void add_contacts_of(SoftBody& body, std::span<const SoftBody> soft_bodies, RigidCoupling& coupling);
    [[nodiscard]] bool takes_part(const SoftBody& body, const ClusterOrBody& other) const;
    std::span<Particle> particles_of(const SoftBody& body);

    std::map<std::uint32_t, std::span<Particle>> added_;        ///< By slot.
    std::map<std::uint32_t, std::vector<Particle>> obstacles_;  ///< By slot.
    std::vector<JointConstraint> joints_;
    std::vector<ClusterClusterConstraint> soft_contacts_;
    std::vector<ClusterRigidConstraint> rigid_contacts_;
};

}  // namespace narrowscope
