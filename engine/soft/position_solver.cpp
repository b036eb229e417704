#include "engine/soft/position_solver.hpp"

#include "engine/soft/node_rigid_constraint.hpp"
#include "engine/soft/rigid_coupling.hpp"

#include <cassert>

namespace narrowscope {
namespace {

/// The substep, in seconds, at which a link's stiffness is the share of its error that one projection removes.
constexpr Real reference_substep = 1.0 / 1200;

struct LinkConstraint {
    std::uint32_t a = 0;
    std::uint32_t b = 0;
    Real rest_length = 0;
    Real share_of_a = 0;  ///< Of the link's error, how much moving each end removes.
    Real share_of_b = 0;
};

/// One soft body's working copy.
struct SoftSystem {
    SoftBody* body = nullptr;
    std::vector<Particle> particles;
    std::vector<LinkConstraint> links;
    std::vector<NodeRigidConstraint> contacts;
};

/// Reads the stiffness as a compliance, as XPBD does, so that a material is the same spring at any substep.
Real share_removed(const SoftMaterial& material, LinkKind kind, Real h) {
    Real stiffness = material.stretch;
    if (kind == LinkKind::shear) stiffness = material.shear;
    if (kind == LinkKind::bending) stiffness = material.bending;
    const Real spring = stiffness * square(h / reference_substep);
    return spring / (spring + 1 - stiffness);
}

SoftSystem make_system(SoftBody& body, RigidCoupling& coupling, Real h) {
    SoftSystem system;
    system.body = &body;
    system.particles.reserve(body.nodes.size());
    for (const SoftNode& node : body.nodes)
        system.particles.push_back({node.position, node.inverse_mass, node.position, node.velocity});

    system.links.reserve(body.links.size());
    for (const SoftLink& link : body.links) {
        const auto [a, b] = link.nodes;
        const Real weight_a = body.nodes[a].inverse_mass;
        const Real weight_b = body.nodes[b].inverse_mass;
        if (weight_a + weight_b == 0) continue;
        const Real share = share_removed(body.material, link.kind, h) / (weight_a + weight_b);
        system.links.push_back({a, b, link.rest_length, share * weight_a, share * weight_b});
    }

    for (NodeRigidContact& contact : body.rigid_contacts) {
        CoupledBody& rigid = coupling.couple(contact.body);
        if (rigid.movable() || !body.nodes[contact.node].pinned())
            system.contacts.emplace_back(contact, system.particles[contact.node], rigid, body.margin);
    }
    // Immovable bodies have the last word, so a node squeezed against the floor never goes through it.
    std::stable_partition(system.contacts.begin(), system.contacts.end(),
                          [](const NodeRigidConstraint& contact) { return contact.body_is_movable(); });
    return system;
}

void project_link(const LinkConstraint& link, std::span<Particle> particles) {
    Vec3& a = particles[link.a].position;
    Vec3& b = particles[link.b].position;
    const Vec3 span = b - a;
    const Real span_length = length(span);
    if (span_length == 0) return;
    const Vec3 error = span * (1 - link.rest_length / span_length);
    a += link.share_of_a * error;
    b -= link.share_of_b * error;
}

void take_substep(SoftSystem& system, const Vec3& gravity, Real h) {
    for (Particle& particle : system.particles) {
        particle.start = particle.position;
        if (particle.inverse_mass > 0) particle.position += h * (particle.velocity + h * gravity);
    }
    for (const LinkConstraint& link : system.links)
        project_link(link, system.particles);
    // Contacts come after links: a slightly stretched link is invisible, a node inside a body is not.
    for (NodeRigidConstraint& contact : system.contacts)
        contact.solve(h);
    const Real velocity_per_displacement = std::exp(-system.body->damping * h) / h;
    for (Particle& particle : system.particles)
        particle.velocity = velocity_per_displacement * (particle.position - particle.start);
}

void store_solution(const SoftSystem& system) {
    for (std::size_t index = 0; index < system.particles.size(); ++index) {
        system.body->nodes[index].predicted = system.particles[index].position;
        system.body->nodes[index].velocity = system.particles[index].velocity;
    }
}

}  // namespace

void predict(SoftBody& body, const StepSettings& settings) {
    const Real h = settings.time_step;
    for (SoftNode& node : body.nodes) {
        node.previous_velocity = node.velocity;
        node.predicted = node.pinned() ? node.position : node.position + h * (node.velocity + h * settings.gravity);
    }
    body.rigid_contacts.clear();
    body.face_rigid_contacts.clear();
    body.face_node_contacts.clear();
    body.cluster_contacts.clear();
}

void solve_soft_bodies(std::span<SoftBody> soft_bodies, std::span<RigidBody> rigid_bodies,
                       std::span<const ContactPair> rigid_pairs, const StepSettings& settings) {
    assert(settings.soft_substeps > 0);
    const Real share_of_step = Real{1} / settings.soft_substeps;
    const Real h = settings.time_step * share_of_step;

    RigidCoupling coupling(rigid_bodies);
    std::vector<SoftSystem> systems;
    systems.reserve(soft_bodies.size());
    for (SoftBody& body : soft_bodies)
        if (!body.nodes.empty()) systems.push_back(make_system(body, coupling, h));
    coupling.add_supports(rigid_pairs, settings);

    // All soft bodies advance together, since two of them may hold the same rigid body.
    for (int substep = 0; substep < settings.soft_substeps; ++substep) {
        coupling.begin_substep(share_of_step);
        for (SoftSystem& system : systems)
            take_substep(system, settings.gravity, h);
        coupling.end_substep(h);
    }

    for (const SoftSystem& system : systems)
        store_solution(system);
    coupling.finish(settings.time_step);
}

void integrate(SoftBody& body) {
    for (SoftNode& node : body.nodes)
        node.position = node.predicted;
    refresh_normals(body);
}

}  // namespace narrowscope
