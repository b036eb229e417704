#include "engine/soft/cluster_solver.hpp"

#include <cassert>

namespace narrowscope {
namespace {

const SoftBody& owner_of_cluster(const ClusterOrBody& cluster, std::span<const SoftBody> soft_bodies) {
    const auto owner = std::ranges::find(soft_bodies, cluster.slot, &SoftBody::slot);
    assert(owner != soft_bodies.end() && cluster.cluster < owner->clusters.size());
    return *owner;
}

}  // namespace

ClusterSolver::ClusterSolver(std::span<SoftBody> soft_bodies, std::map<std::uint32_t, std::span<Particle>> particles,
                             RigidCoupling& coupling)
    : moved_(std::move(particles)) {
    for (SoftBody& body : soft_bodies) {
        add_joints_of(body, soft_bodies, coupling);
        add_contacts_of(body, soft_bodies, coupling);
    }
    std::stable_partition(rigid_contacts_.begin(), rigid_contacts_.end(),
                          [](const ClusterRigidConstraint& contact) { return contact.body_is_movable(); });
}

bool ClusterSolver::takes_part(const SoftBody& body, const ClusterOrBody& other,
                               std::span<const SoftBody> soft_bodies) const {
    const auto is_solved_here = [&](const SoftBody& soft) {
        return soft.model == SoftModel::position_based && moved_.contains(soft.slot);
    };
    return is_solved_here(body) || (!other.is_rigid() && is_solved_here(owner_of_cluster(other, soft_bodies)));
}

std::span<Particle> ClusterSolver::particles_of(const SoftBody& body) {
    if (const auto moved = moved_.find(body.slot); moved != moved_.end()) return moved->second;
    std::vector<Particle>& still = obstacles_[body.slot];
    for (std::size_t node = still.size(); node < body.nodes.size(); ++node)
        still.push_back({.position = body.nodes[node].position, .start = body.nodes[node].position});
    return still;
}

void ClusterSolver::add_joints_of(SoftBody& body, std::span<const SoftBody> soft_bodies, RigidCoupling& coupling) {
    for (SoftJoint& joint : body.joints) {
        if (!takes_part(body, joint.other, soft_bodies)) continue;
        JointEnd own(joint.kind, joint.in_cluster, body.clusters[joint.cluster], particles_of(body));
        if (joint.other.is_rigid()) {
            joints_.emplace_back(joint, std::move(own),
                                 JointEnd(joint.kind, joint.in_other, coupling.couple(joint.other.slot)));
            continue;
        }
        const SoftBody& other = owner_of_cluster(joint.other, soft_bodies);
        joints_.emplace_back(
            joint, std::move(own),
            JointEnd(joint.kind, joint.in_other, other.clusters[joint.other.cluster], particles_of(other)));
    }
}

void ClusterSolver::add_contacts_of(SoftBody& body, std::span<const SoftBody> soft_bodies, RigidCoupling& coupling) {
    for (ClusterContact& contact : body.cluster_contacts) {
        if (!takes_part(body, contact.other, soft_bodies)) continue;
        if (contact.other.is_rigid()) {
            rigid_contacts_.emplace_back(contact, particles_of(body), coupling.couple(contact.other.slot));
        } else {
            soft_contacts_.emplace_back(contact, particles_of(body),
                                        particles_of(owner_of_cluster(contact.other, soft_bodies)));
        }
    }
}

void ClusterSolver::solve(Real h) {
    for (JointConstraint& joint : joints_)
        joint.solve(h);
    for (ClusterClusterConstraint& contact : soft_contacts_)
        contact.solve(h);
    for (ClusterRigidConstraint& contact : rigid_contacts_)
        contact.solve(h);
}

}  // namespace narrowscope
