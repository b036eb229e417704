#include "engine/rigid/contact_solver.hpp"

#include "engine/rigid/contact_constraint.hpp"

#include <vector>

namespace narrowscope {
namespace {

/// Sweeps end once none changes a speed by more than this, in m/s.
constexpr Real agreed_speed = 1e-6;

using PairsByIsland = std::vector<std::pair<std::uint32_t, const ContactPair*>>;

PairsByIsland awake_pairs_by_island(std::span<const RigidBody> bodies, std::span<const ContactPair> pairs) {
    PairsByIsland sorted;
    for (const ContactPair& pair : pairs) {
        const RigidBody& member = bodies[bodies[pair.a].is_simulated() ? pair.a : pair.b];
        if (member.is_simulated()) sorted.emplace_back(member.island, &pair);
    }
    // The pointers are into one array, so ties keep the caller's order.
    std::sort(sorted.begin(), sorted.end());
    return sorted;
}

/// An impact should travel along a row of balls one contact at a time. Solving the idle contacts now would spread it
/// over the whole row, so they wait for the next step, in which they are impacts of their own.
void postpone_idle_contacts(std::vector<ContactConstraint>& constraints) {
    const auto bounces = [](const ContactConstraint& constraint) { return constraint.bounces; };
    if (std::any_of(constraints.begin(), constraints.end(), bounces))
        std::erase_if(constraints, [](const ContactConstraint& constraint) { return constraint.idle; });
}

/// There and back again, which favours neither end of a stack and gives conjugate directions the symmetry they need.
/// Returns the largest change of speed.
Real sweep_velocities(std::span<ContactConstraint> constraints) {
    Real largest_change = 0;
    for (ContactConstraint& constraint : constraints)
        largest_change = std::max({largest_change, solve_normal(constraint), solve_friction(constraint)});
    for (auto constraint = constraints.rbegin(); constraint != constraints.rend(); ++constraint)
        largest_change = std::max({largest_change, solve_friction(*constraint), solve_normal(*constraint)});
    return largest_change;
}

Real sweep_pushes(std::span<ContactConstraint> constraints) {
    Real largest_change = 0;
    for (ContactConstraint& constraint : constraints)
        largest_change = std::max(largest_change, solve_push(constraint));
    return largest_change;
}

/// Plain sweeps creep towards the answer along much the same direction each time, so slowly that a tall stack sways
/// like rubber. Carrying on along the earlier directions, as conjugate gradients do, takes far fewer sweeps.
class SweepAccelerator {
public:
    explicit SweepAccelerator(std::size_t count) : before_(count), direction_(count, Vec3{0}) {}

    void begin_sweep(std::span<const ContactConstraint> constraints) {
        for (std::size_t index = 0; index < constraints.size(); ++index)
            before_[index] = constraints[index].impulses();
    }

    /// This may leave the friction cone; the next sweep clamps it again.
    void extrapolate(std::span<ContactConstraint> constraints) {
        Real change = 0;
        for (std::size_t index = 0; index < constraints.size(); ++index)
            change += length_squared(constraints[index].impulses() - before_[index]) / constraints[index].normal_mass;
        // A growing change means that some contact has opened or begun to slide: the old directions are useless.
        const Real carried = change < last_change_ ? change / last_change_ : 0;
        last_change_ = change;
        for (std::size_t index = 0; index < constraints.size(); ++index) {
            add_impulses(constraints[index], carried * direction_[index]);
            direction_[index] = constraints[index].impulses() - before_[index];
        }
    }

private:
    std::vector<Vec3> before_;
    std::vector<Vec3> direction_;
    Real last_change_ = 0;
};

void solve_island(std::span<ContactConstraint> constraints, const StepSettings& settings, SolverReport& report) {
    for (ContactConstraint& constraint : constraints)
        warm_start(constraint);

    SweepAccelerator accelerator(constraints.size());
    int iterations = 0;
    Real residual = infinity;
    while (iterations < settings.velocity_iterations && residual > agreed_speed) {
        if (iterations++ > 0) accelerator.extrapolate(constraints);
        accelerator.begin_sweep(constraints);
        residual = sweep_velocities(constraints);
    }
    for (int iteration = 0; iteration < settings.position_iterations; ++iteration)
        if (sweep_pushes(constraints) < agreed_speed) break;

    for (const ContactConstraint& constraint : constraints)
        store_impulses(constraint);
    ++report.islands;
    report.contacts += constraints.size();
    report.iterations = std::max(report.iterations, iterations);
    report.residual = std::max(report.residual, residual);
}

}  // namespace

SolverReport solve_contacts(std::span<RigidBody> bodies, std::span<const ContactPair> pairs,
                            const StepSettings& settings) {
    std::vector<SolverBody> solver_bodies;
    solver_bodies.reserve(bodies.size());
    for (const RigidBody& body : bodies)
        solver_bodies.push_back({body.twist(), {}, body.inverse_mass(), body.inverse_inertia()});

    SolverReport report;
    std::vector<ContactConstraint> constraints;
    const PairsByIsland sorted = awake_pairs_by_island(bodies, pairs);
    for (std::size_t index = 0; index < sorted.size(); ++index) {
        const ContactPair& pair = *sorted[index].second;
        const ContactTerms terms = terms_of(pair, bodies);
        for (Manifold& manifold : pair.manifolds)
            for (Contact& contact : manifold.contacts)
                constraints.push_back(make_constraint(contact, bodies[pair.a], bodies[pair.b], solver_bodies[pair.a],
                                                      solver_bodies[pair.b], terms, settings));
        const bool island_complete = index + 1 == sorted.size() || sorted[index + 1].first != sorted[index].first;
        if (!island_complete) continue;
        postpone_idle_contacts(constraints);
        solve_island(constraints, settings, report);
        constraints.clear();
    }

    for (std::size_t index = 0; index < bodies.size(); ++index) {
        if (!bodies[index].is_simulated()) continue;
        bodies[index].velocity = solver_bodies[index].velocity.linear;
        bodies[index].angular_velocity = solver_bodies[index].velocity.angular;
        bodies[index].push = solver_bodies[index].push;
    }
    return report;
}

}  // namespace narrowscope
