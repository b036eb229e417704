#include "engine/soft/fem/fem_solver.hpp"

#include "engine/soft/fem/decomposition.hpp"
#include "engine/soft/fem/newton.hpp"

namespace narrowscope {
namespace {

/// An element has blown up when one step stretches it by this many times its rest size. Backward Euler cannot blow up
/// by itself, and must follow a node that is dragged far away.
constexpr Real explicit_stretch_limit = 5;
constexpr Real implicit_stretch_limit = 1e4;
constexpr Real held_weight_share = 0.25;

/// The element that the step to `predicted` deforms most, if that is beyond belief.
std::optional<SoftElement> blown_element(const SoftBody& body) {
    Real worst = square(body.elasticity.integrator == Integrator::explicit_euler ? explicit_stretch_limit
                                                                                 : implicit_stretch_limit);
    std::optional<SoftElement> blown;
    const auto consider = [&](ElementKind kind, std::uint32_t index, Real squared_stretch) {
        if (std::isnan(squared_stretch)) squared_stretch = infinity;
        if (squared_stretch <= worst) return;
        worst = squared_stretch;
        blown = {kind, index};
    };
    const auto move = [&](std::uint32_t node) { return body.nodes[node].predicted - body.nodes[node].position; };
    for (std::uint32_t index = 0; index < body.tetras.size(); ++index) {
        const auto [a, b, c, d] = body.tetras[index].nodes;
        const Mat3 moves{move(b) - move(a), move(c) - move(a), move(d) - move(a)};
        consider(ElementKind::tetra, index, sum_of_squares(moves * body.tetras[index].inverse_rest_edges));
    }
    for (std::uint32_t index = 0; index < body.links.size() && body.tetras.empty(); ++index) {
        const SoftLink& link = body.links[index];
        consider(ElementKind::link, index,
                 length_squared(move(link.nodes[1]) - move(link.nodes[0])) / square(link.rest_length));
    }
    for (std::uint32_t index = 0; index < body.nodes.size(); ++index)
        if (!is_finite(body.nodes[index].predicted)) consider(ElementKind::node, index, infinity);
    return blown;
}

void undo_step(SoftBody& body) {
    for (SoftNode& node : body.nodes) {
        node.predicted = node.position;
        node.velocity = node.previous_velocity;
        node.split_velocity = Vec3{0};
    }
}

/// Returns whether the body has diverged.
bool stop_if_blown(SoftBody& body) {
    body.diverged = blown_element(body);
    if (body.diverged) undo_step(body);
    return body.diverged.has_value();
}

void add_explicit_forces(SoftBody& body, Real h) {
    std::vector<Vec3> positions;
    std::vector<Vec3> earlier;
    for (const SoftNode& node : body.nodes) {
        positions.push_back(node.position);
        earlier.push_back(node.position - h * node.velocity);
    }
    std::vector<Vec3> forces(positions.size(), Vec3{0});
    make_elastic_forces(body, *body.fem_memory->layout, earlier, h)->add_forces(positions, forces);
    for (std::size_t index = 0; index < forces.size(); ++index) {
        SoftNode& node = body.nodes[index];
        node.force = forces[index];
        node.velocity += h * node.inverse_mass * node.force;
    }
}

bool has_pins(const SystemPart& part) {
    return part.soft && std::ranges::any_of(part.soft->nodes, &SoftNode::pinned);
}

/// Recalls the last step's impulses, and returns the velocities that they suggest.
std::vector<Vec3> warm_start(FemIsland& island) {
    std::vector<Vec3> impulses(island.rows, Vec3{0});
    for (std::size_t index = 0; index < island.constraints.size(); ++index) {
        VelocityConstraint& constraint = island.constraints[index];
        const ConstraintSource& source = island.sources[index];
        const FemMemory* memory = source.owner && !source.settled ? source.owner->fem_memory.get() : nullptr;
        constraint.multiplier = memory ? memory->impulse_of(source.key, constraint.given) : constraint.given;
        constraint.spread(constraint.multiplier - constraint.given, impulses);
    }
    std::vector<Vec3> guess;
    for (const SystemPart& part : island.parts) {
        const std::span<const Vec3> loads = part.rows_of(impulses);
        const bool held = part.loaded || has_pins(part) ||
                          std::ranges::any_of(loads, [](const Vec3& load) { return load != Vec3{0}; });
        for (std::size_t row = 0; row < part.size(); ++row) {
            Vec3 velocity = part.free_velocities[row];
            if (part.elastic && held && !part.is_fixed(row)) velocity = part.soft->nodes[row].previous_velocity;
            if (!part.elastic) velocity += inverse(part.matrix.diagonal[row]) * loads[row];
            guess.push_back(velocity);
        }
    }
    return guess;
}

/// Inner impulses cancel only as far as the solve has converged. If nothing outside pushed the island, this removes
/// the rest.
void keep_momentum(const FemIsland& island, IslandSolution& solution) {
    if (std::ranges::any_of(island.parts, has_pins)) return;
    std::vector<Vec3> shift(island.rows);
    Vec3 lost{0};
    for (const SystemPart& part : island.parts) {
        for (std::size_t row = 0; row < part.size(); ++row) {
            shift[part.first_row + row] = Vec3{part.mass_of(row) > 0 ? 1.0 : 0.0};
            lost += part.mass_of(row) * (part.free_velocities[row] - solution.velocities[part.first_row + row]);
        }
    }
    for (std::size_t index = 0; index < island.constraints.size(); ++index) {
        const VelocityConstraint& constraint = island.constraints[index];
        // An inner constraint does not notice when everything moves alike.
        if (solution.impulses[index] != constraint.given && length(constraint.relative(shift)) > 1e-6) return;
    }
    for (std::size_t row = 0; row < island.rows; ++row)
        solution.velocities[row] += shift[row] * lost / island.mass;
}

void store_nodes(const SystemPart& part, std::span<const Vec3> velocities, std::span<const Vec3> split, Real h) {
    std::vector<Vec3> positions;
    for (std::size_t row = 0; row < part.size(); ++row) {
        SoftNode& node = part.soft->nodes[row];
        // A position-based node's row is its mean velocity over the substeps, not its last.
        node.velocity =
            part.is_finite_element() ? velocities[row] : node.velocity + velocities[row] - part.free_velocities[row];
        node.split_velocity = split[row];
        node.predicted = node.position + h * (velocities[row] + split[row]);
        positions.push_back(node.predicted);
    }
    if (!part.elastic) return;
    std::vector<Vec3> forces(part.size(), Vec3{0});
    part.elastic->add_forces(positions, forces);
    for (std::size_t row = 0; row < part.size(); ++row)
        part.soft->nodes[row].force = forces[row];
}

void store_rigid(RigidBody& body, std::span<const Vec3> velocities, std::span<const Vec3> split) {
    body.velocity = velocities[0];
    body.angular_velocity = velocities[1];
    body.push.linear += split[0];
    body.push.angular += split[1];
}

void store_constraint_impulses(const FemIsland& island, std::span<const Vec3> impulses) {
    for (std::size_t index = 0; index < impulses.size(); ++index) {
        const ConstraintSource& source = island.sources[index];
        if (source.impulse) *source.impulse = impulses[index] + source.settled.value_or(Vec3{0});
        if (!source.support) continue;
        source.support->normal_impulse = dot(impulses[index], source.support->normal);
        source.support->friction_impulse = impulses[index] - source.support->normal_impulse * source.support->normal;
    }
}

bool is_held_up(const SystemPart& part, const FemIsland& island, std::span<const Vec3> impulses, const Vec3& fall) {
    std::vector<Vec3> loads(island.rows, Vec3{0});
    for (std::size_t index = 0; index < impulses.size(); ++index)
        if (!island.sources[index].settled) island.constraints[index].spread(impulses[index], loads);
    Vec3 spare_lift{0};
    for (std::size_t row = 0; row < part.size(); ++row)
        spare_lift += loads[part.first_row + row] + held_weight_share * part.mass_of(row) * fall;
    return dot(spare_lift, fall) < 0;
}

/// `fall` is the velocity that gravity adds in a step.
void remember_impulses(const SystemPart& part, const FemIsland& island, std::span<const Vec3> impulses,
                       const Vec3& fall) {
    SoftBody& body = *part.soft;
    FemMemory memory{.layout = body.fem_memory->layout, .held_up = is_held_up(part, island, impulses, fall)};
    for (std::size_t index = 0; index < impulses.size(); ++index)
        if (island.sources[index].owner == &body && impulses[index] != Vec3{0})
            memory.impulses.push_back({island.sources[index].key, impulses[index]});
    std::ranges::stable_sort(memory.impulses, {}, &RememberedImpulse::key);
    body.fem_memory = std::make_shared<const FemMemory>(std::move(memory));
}

/// The inspector shows the coefficients that each contact would have if it were solved alone.
void describe_node_contacts(SoftBody& body, std::span<const RigidBody> rigid_bodies, Real h) {
    for (NodeRigidContact& contact : body.rigid_contacts) {
        const RigidBody& rigid = rigid_bodies[contact.body];
        const SoftNode& node = body.nodes[contact.node];
        if (node.pinned() && !rigid.is_simulated()) continue;
        const Mat3 lever = cross_matrix(contact.lever_arm);
        const Mat3 response = Mat3{node.inverse_mass + rigid.inverse_mass()} - lever * rigid.inverse_inertia() * lever;
        contact.impulse_per_displacement = inverse(response) / h;
        contact.displacement_per_impulse = h * node.inverse_mass;
        contact.hardness = fem_contact_hardness;
        const Real pressing = dot(contact.impulse, contact.normal);
        const bool sticks = length(contact.impulse - pressing * contact.normal) < 0.99 * contact.friction * pressing;
        contact.sliding_kept = sticks ? 0 : 1;
    }
}

void solve_fem_island(FemIsland& island, const StepSettings& settings) {
    const Real h = settings.time_step;
    IslandSolution solution = solve_velocities(island, warm_start(island), h);
    keep_momentum(island, solution);
    const std::vector<Vec3> split = solve_split_velocities(island, solution.velocities, h);

    bool blown = false;
    for (const SystemPart& part : island.parts) {
        if (!part.is_finite_element()) continue;
        store_nodes(part, part.rows_of(solution.velocities), part.rows_of(split), h);
        part.soft->residuals = solution.residuals;
        blown = stop_if_blown(*part.soft) || blown;
    }
    // Nothing of a failed solve may reach the other bodies.
    for (const SystemPart& part : island.parts) {
        if (part.is_finite_element()) {
            if (blown) undo_step(*part.soft);
            if (!blown) remember_impulses(part, island, solution.impulses, h * settings.gravity);
        } else if (!blown) {
            if (part.rigid) store_rigid(*part.rigid, part.rows_of(solution.velocities), part.rows_of(split));
            if (part.soft) store_nodes(part, part.rows_of(solution.velocities), part.rows_of(split), h);
        }
    }
    if (!blown) store_constraint_impulses(island, solution.impulses);
}

}  // namespace

void predict_finite_elements(SoftBody& body, const StepSettings& settings) {
    if (!is_live_fem(body)) return undo_step(body);
    if (!body.fem_memory)
        body.fem_memory =
            std::make_shared<const FemMemory>(FemMemory{.layout = std::make_shared<const FemLayout>(body)});

    const Real h = settings.time_step;
    // Damping comes before the forces, so that it leaves the shape of a body at rest alone.
    const Real kept = std::exp(-body.damping * h);
    for (SoftNode& node : body.nodes)
        node.velocity *= kept;
    if (body.elasticity.integrator == Integrator::explicit_euler) add_explicit_forces(body, h);
    for (SoftNode& node : body.nodes) {
        node.velocity = node.pinned() ? Vec3{0} : node.velocity + h * settings.gravity;
        node.split_velocity = Vec3{0};
        node.predicted = node.position + h * node.velocity;
    }
    stop_if_blown(body);
}

void solve_finite_elements(std::span<SoftBody> soft_bodies, std::span<RigidBody> rigid_bodies,
                           std::span<const ContactPair> rigid_pairs, const StepSettings& settings) {
    if (std::ranges::none_of(soft_bodies, is_live_fem)) return;
    for (FemIsland& island : gather_islands(soft_bodies, rigid_bodies, rigid_pairs, settings))
        solve_fem_island(island, settings);
    for (SoftBody& body : soft_bodies)
        if (is_live_fem(body)) describe_node_contacts(body, rigid_bodies, settings.time_step);
}

}  // namespace narrowscope
