#include "engine/soft/fem/stand_in.hpp"

#include "engine/soft/cluster_frame.hpp"
#include "engine/soft/fem/fem_memory.hpp"

#include <map>
#include <set>

namespace narrowscope {

FemStandIn::FemStandIn(const SoftBody& body)
    : body_(&body), recoils_(!body.fem_memory->held_up && std::ranges::none_of(body.nodes, &SoftNode::pinned)) {
    for (const SoftNode& node : body.nodes) {
        whole_.nodes.push_back(static_cast<std::uint32_t>(particles_.size()));
        whole_.masses.push_back(node.mass);
        whole_.mass += node.mass;
        particles_.push_back({node.position, recoils_ ? node.inverse_mass : 0, node.position, node.previous_velocity});
    }
    fit_centre_and_inertia(whole_, [&](std::uint32_t node) { return body.nodes[node].position; });
}

void FemStandIn::begin_substep(const Vec3& gravity, Real h) {
    for (Particle& particle : particles_) {
        particle.start = particle.position;
        if (recoils_) particle.velocity += h * gravity;
        particle.position += h * particle.velocity;
    }
}

void FemStandIn::end_substep(Real h) {
    if (!recoils_) return;
    const auto position_of = [&](std::uint32_t node) { return body_->nodes[node].position; };
    const auto kick_of = [&](std::uint32_t node) {
        return (particles_[node].position - particles_[node].start) / h - particles_[node].velocity;
    };
    fit_velocities(whole_, position_of, kick_of);
    for (const std::uint32_t node : whole_.nodes) {
        Particle& particle = particles_[node];
        particle.velocity +=
            whole_.velocity + cross(whole_.angular_velocity, position_of(node) - whole_.frame.position);
        particle.position = particle.start + h * particle.velocity;
    }
}

std::vector<FemStandIn> make_stand_ins(std::span<const SoftBody> soft_bodies) {
    std::map<std::uint32_t, SoftModel> live;
    for (const SoftBody& body : soft_bodies)
        if (!body.nodes.empty() && !body.diverged) live[body.slot] = body.model;

    std::set<std::uint32_t> met;
    for (const SoftBody& body : soft_bodies) {
        if (body.diverged) continue;
        const auto meet = [&](std::uint32_t slot) {
            const auto other = live.find(slot);
            if (other == live.end() || other->second == body.model) return;
            met.insert(body.model == SoftModel::finite_element ? body.slot : slot);
        };
        for (const FaceNodeContact& contact : body.face_node_contacts)
            meet(contact.body);
        for (const ClusterContact& contact : body.cluster_contacts)
            meet(contact.other.slot);
        for (const SoftJoint& joint : body.joints)
            meet(joint.other.slot);
    }

    std::vector<FemStandIn> stand_ins;
    for (const SoftBody& body : soft_bodies)
        if (!body.nodes.empty() && met.contains(body.slot)) stand_ins.emplace_back(body);
    return stand_ins;
}

}  // namespace narrowscope
