#include "engine/soft/position_solver.hpp"

#include "engine/core/recycled_vector.hpp"
#include "engine/core/threads.hpp"
#include "engine/soft/anchor_constraint.hpp"
#include "engine/soft/cluster_solver.hpp"
#include "engine/soft/clusters.hpp"
#include "engine/soft/edge_contact.hpp"
#include "engine/soft/face_node_constraint.hpp"
#include "engine/soft/face_rigid_constraint.hpp"
#include "engine/soft/fem/stand_in.hpp"
#include "engine/soft/node_rigid_constraint.hpp"
#include "engine/soft/rigid_coupling.hpp"
#include "engine/soft/shape_constraints.hpp"
#include "engine/soft/soft_handlers.hpp"

#include <cassert>

namespace narrowscope {
namespace {

/// A body has blown up when one substep's constraints throw a node both this many times the body's size and this fast.
constexpr Real wildest_throw_in_sizes = 10;
constexpr Real wildest_throw_speed = 1000;  // m/s

/// A substep may crush a solid by this share of its size. One that is flattened at once can come back tangled.
constexpr Real deepest_crush = 0.1;
constexpr int most_substep_multiple = 32;

/// Contacts with the rigid bodies of one kind.
struct RigidConstraints {
    RecycledVector<FaceRigidConstraint> faces;
    RecycledVector<NodeRigidConstraint> nodes;
};

/// One soft body's working copy.
struct SoftSystem {
    SoftBody* body = nullptr;
    ShapeConstraints shape;
    RecycledVector<Particle> particles;
    RigidConstraints movable;
    RigidConstraints immovable;
    Real wildest_throw = 0;

    RigidConstraints& contacts_with(const CoupledBody& rigid) { return rigid.movable() ? movable : immovable; }
};

/// The chosen number, or more for a step in which a small solid hits something hard.
int substeps_needed(std::span<const SoftBody> soft_bodies, std::span<const RigidBody> rigid_bodies,
                    const StepSettings& settings) {
    Real needed = settings.soft_substeps;
    for (const SoftBody& body : soft_bodies) {
        if (body.model != SoftModel::position_based || body.tetras.empty() || body.diverged) continue;
        const Real allowed_crush = deepest_crush * std::cbrt(body.rest_volume);
        for (const NodeRigidContact& contact : body.rigid_contacts) {
            const Vec3 velocity =
                body.nodes[contact.node].velocity - rigid_bodies[contact.body].twist().at(contact.lever_arm);
            needed = std::max(needed, -dot(velocity, contact.normal) * settings.time_step / allowed_crush);
        }
    }
    return static_cast<int>(std::ceil(std::min<Real>(needed, most_substep_multiple * settings.soft_substeps)));
}

void add_rigid_constraints(SoftSystem& system, RigidCoupling& coupling) {
    SoftBody& body = *system.body;
    for (Anchor& anchor : body.anchors) {
        anchor.impulse = Vec3{0};
        coupling.couple(anchor.body);
    }
    for (NodeRigidContact& contact : body.rigid_contacts) {
        CoupledBody& rigid = coupling.couple(contact.body);
        if (rigid.movable() || !body.nodes[contact.node].pinned())
            system.contacts_with(rigid).nodes.emplace_back(contact, system.particles[contact.node], rigid, body.margin);
    }
    for (FaceRigidContact& contact : body.face_rigid_contacts) {
        CoupledBody& rigid = coupling.couple(contact.body);
        const auto [a, b, c] = body.faces[contact.face].nodes;
        const std::array corners{&system.particles[a], &system.particles[b], &system.particles[c]};
        system.contacts_with(rigid).faces.emplace_back(contact, corners, rigid, body.margin);
    }
}

SoftSystem make_system(SoftBody& body, RigidCoupling& coupling, Real h) {
    SoftSystem system{.body = &body, .shape = ShapeConstraints(body, h)};
    system.particles.reserve(body.nodes.size());
    for (const SoftNode& node : body.nodes)
        system.particles.emplace_back() = Particle{node.position, node.inverse_mass, node.position, node.velocity};
    add_rigid_constraints(system, coupling);

    const Real size = 2 * length(bounds_of(body).half_extents());
    system.wildest_throw = std::max(wildest_throw_in_sizes * size, wildest_throw_speed * h);
    body.residuals.clear();
    return system;
}

void move_freely(SoftSystem& system, const Vec3& gravity, Real h) {
    for (Particle& particle : system.particles) {
        particle.start = particle.position;
        if (particle.inverse_mass == 0) continue;
        particle.velocity += h * gravity;
        particle.position += h * particle.velocity;
    }
}

/// If a node has been thrown wildly, names it and turns the body into an immovable one at its last good place, before
/// any contact can hand the damage on.
void catch_divergence(SoftSystem& system, Real h) {
    const auto wild = std::ranges::find_if(system.particles, [&](const Particle& particle) {
        const Vec3 thrown = particle.position - particle.start - h * particle.velocity;
        return !(length_squared(thrown) <= square(system.wildest_throw));  // Also true if it is not a number.
    });
    if (wild == system.particles.end()) return;
    system.body->diverged = {ElementKind::node, static_cast<std::uint32_t>(wild - system.particles.begin())};
    for (std::size_t index = 0; index < system.particles.size(); ++index) {
        const Vec3& position = system.body->nodes[index].position;
        system.particles[index] = {.position = position, .start = position};
    }
}

void keep_shape(SoftSystem& system, Real h) {
    if (system.body->diverged) return;
    system.shape.project(system.particles);
    catch_divergence(system, h);
}

void hold_anchors(SoftSystem& system, RigidCoupling& coupling, Real h) {
    if (system.body->diverged) return;
    for (Anchor& anchor : system.body->anchors)
        solve_anchor(anchor, system.particles[anchor.node], coupling.couple(anchor.body), h);
}

void meet_rigid_bodies(SoftSystem& system, Real h) {
    if (system.body->diverged) return;
    // Immovable bodies have the last word, so a node squeezed against the floor never goes through it.
    for (RigidConstraints* contacts : {&system.movable, &system.immovable}) {
        for (FaceRigidConstraint& face : contacts->faces)
            face.solve(h);
        for (NodeRigidConstraint& node : contacts->nodes)
            node.solve(h);
    }
}

void end_substep(SoftSystem& system, Real h, bool last) {
    // What the contacts of an earlier substep did is checked in the next.
    if (last && !system.body->diverged) catch_divergence(system, h);
    if (system.body->diverged) return;
    const Real velocity_per_displacement = std::exp(-system.body->damping * h) / h;
    for (Particle& particle : system.particles)
        particle.velocity = velocity_per_displacement * (particle.position - particle.start);
    system.body->residuals.push_back(system.shape.residual(system.particles));
}

void store_solution(const SoftSystem& system) {
    SoftBody& body = *system.body;
    for (std::size_t index = 0; index < body.nodes.size(); ++index) {
        SoftNode& node = body.nodes[index];
        node.predicted = body.diverged ? node.position : system.particles[index].position;
        if (body.diverged) continue;
        node.velocity = system.particles[index].velocity;
        node.force = system.shape.pressure_force(index);
    }
}

}  // namespace

void predict(SoftBody& body, const StepSettings& settings) {
    const Real h = settings.time_step;
    const auto lost =
        std::ranges::find_if_not(body.nodes, [](const SoftNode& node) { return is_finite(node.velocity); });
    if (lost != body.nodes.end() && !body.diverged)
        body.diverged = {ElementKind::node, static_cast<std::uint32_t>(lost - body.nodes.begin())};
    for (SoftNode& node : body.nodes) {
        node.previous_velocity = node.velocity;
        const bool held = node.pinned() || body.diverged;
        node.predicted = held ? node.position : node.position + h * (node.velocity + h * settings.gravity);
    }
    forget_contacts(body);
}

void solve_soft_bodies(std::span<SoftBody> soft_bodies, std::span<RigidBody> rigid_bodies,
                       std::span<const ContactPair> rigid_pairs, const StepSettings& settings,
                       std::span<const SoftBodyPair> swept_pairs) {
    assert(settings.soft_substeps > 0);
    const int substeps = substeps_needed(soft_bodies, rigid_bodies, settings);
    const Real share_of_step = Real{1} / substeps;
    const Real h = settings.time_step * share_of_step;

    RigidCoupling coupling(rigid_bodies);
    RecycledVector<SoftSystem> systems;
    systems.reserve(soft_bodies.size());
    for (SoftBody& body : soft_bodies)
        if (body.model == SoftModel::position_based && !body.nodes.empty() && !body.diverged)
            systems.push_back(make_system(body, coupling, h));
    std::map<std::uint32_t, std::span<Particle>> particles_by_slot;
    for (SoftSystem& system : systems)
        particles_by_slot[system.body->slot] = system.particles;
    std::vector<FemStandIn> stand_ins = make_stand_ins(soft_bodies);
    for (FemStandIn& stand_in : stand_ins)
        particles_by_slot[stand_in.slot()] = stand_in.particles();
    std::vector<FaceNodeConstraint> face_nodes = make_face_node_constraints(soft_bodies, particles_by_slot);
    ClusterSolver clusters(soft_bodies, particles_by_slot, coupling);
    std::vector<EdgeConstraint> edges = make_edge_constraints(soft_bodies, swept_pairs, particles_by_slot);
    coupling.add_supports(rigid_pairs, settings);

    constexpr std::size_t nodes_worth_threads = 500;
    std::size_t nodes = 0;
    for (const SoftSystem& system : systems)
        nodes += system.particles.size();
    const std::size_t bodies_a_thread = nodes >= nodes_worth_threads ? 1 : systems.size() + 1;

    // All soft bodies advance together, since two of them may hold the same rigid body.
    for (int substep = 0; substep < substeps; ++substep) {
        coupling.begin_substep(share_of_step);
        parallel_for(systems.size(), bodies_a_thread, [&](std::size_t index) {
            move_freely(systems[index], settings.gravity, h);
            keep_shape(systems[index], h);
        });
        for (SoftSystem& system : systems)
            hold_anchors(system, coupling, h);
        for (FemStandIn& stand_in : stand_ins)
            stand_in.begin_substep(settings.gravity, h);
        // Contacts come after links: a slightly stretched link is invisible, a node inside a body is not.
        for (FaceNodeConstraint& contact : face_nodes)
            contact.solve(h);
        for (EdgeConstraint& contact : edges)
            contact.solve(h);
        clusters.solve(h);
        for (SoftSystem& system : systems)
            meet_rigid_bodies(system, h);
        for (SoftSystem& system : systems)
            end_substep(system, h, substep + 1 == substeps);
        for (FemStandIn& stand_in : stand_ins)
            stand_in.end_substep(h);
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
    update_clusters(body);
}

}  // namespace narrowscope
