#include "engine/rigid/contact_solver.hpp"

#include "engine/core/threads.hpp"
#include "engine/rigid/contact_constraint.hpp"
#include "engine/rigid/lane_solver.hpp"

#include <numeric>
#include <vector>

namespace narrowscope {
namespace {

/// Sweeps end once none changes a speed by more than this, in m/s.
constexpr Real agreed_speed = 1e-6;

/// Lanes give up double precision, so they are used only where time matters: for a large island, and for all but the
/// smallest islands of a large scene.
constexpr std::size_t large_island_pairs = 128;
constexpr std::size_t large_scene_pairs = 512;
constexpr std::size_t least_pairs_for_lanes = 3;

using Island = std::span<const ContactPair* const>;

/// The awake pairs, island by island, and within each in the caller's order.
class IslandList {
public:
    std::span<const Island> sort(std::span<const RigidBody> bodies, std::span<const ContactPair> pairs) {
        const auto island_of = [&](const ContactPair& pair) -> std::size_t {
            const RigidBody& member = bodies[bodies[pair.a].is_simulated() ? pair.a : pair.b];
            return member.is_simulated() ? member.island : bodies.size();
        };
        starts_.assign(bodies.size() + 1, 0);
        for (const ContactPair& pair : pairs)
            ++starts_[island_of(pair)];
        std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
        sorted_.resize(pairs.size());
        for (auto pair = pairs.rbegin(); pair != pairs.rend(); ++pair)
            sorted_[--starts_[island_of(*pair)]] = &*pair;
        islands_.clear();
        for (std::size_t label = 0; label < bodies.size(); ++label)
            if (const std::size_t count = starts_[label + 1] - starts_[label]; count > 0)
                islands_.emplace_back(&sorted_[starts_[label]], count);
        return islands_;
    }

    [[nodiscard]] std::size_t awake_pairs() const { return starts_.back(); }

private:
    std::vector<std::size_t> starts_;
    std::vector<const ContactPair*> sorted_;
    std::vector<Island> islands_;
};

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
    void restart(std::size_t count) {
        before_.resize(count);
        direction_.assign(count, Vec3{0});
        last_change_ = 0;
    }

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

SolverReport solve_constraints(std::span<ContactConstraint> constraints, const StepSettings& settings) {
    for (ContactConstraint& constraint : constraints)
        warm_start(constraint);

    thread_local SweepAccelerator accelerator;
    accelerator.restart(constraints.size());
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
    return {1, constraints.size(), iterations, residual};
}

SolverReport solve_small_island(std::span<RigidBody> bodies, Island island, const StepSettings& settings) {
    // Islands may share an immovable body, so each works on copies.
    thread_local std::vector<SolverBody> copies;
    thread_local std::vector<std::uint32_t> copied;
    thread_local std::vector<ContactConstraint> constraints;
    copies.clear();
    copies.reserve(2 * island.size());
    copied.clear();
    constraints.clear();
    const auto copy_of = [&](std::uint32_t index) -> SolverBody& {
        const auto known = std::ranges::find(copied, index);
        if (known != copied.end()) return copies[known - copied.begin()];
        copied.push_back(index);
        const RigidBody& body = bodies[index];
        return copies.emplace_back(SolverBody{body.twist(), {}, body.inverse_mass(), body.inverse_inertia()});
    };
    for (const ContactPair* pair : island) {
        const ContactTerms terms = terms_of(*pair, bodies);
        SolverBody& a = copy_of(pair->a);
        SolverBody& b = copy_of(pair->b);
        for (Manifold& manifold : pair->manifolds)
            for (Contact& contact : manifold.contacts)
                constraints.push_back(
                    make_constraint(contact, bodies[pair->a], bodies[pair->b], a, b, terms, settings));
    }
    postpone_idle_contacts(constraints);
    const SolverReport report = solve_constraints(constraints, settings);
    for (std::size_t index = 0; index < copied.size(); ++index)
        if (RigidBody& body = bodies[copied[index]]; body.is_simulated())
            set_solved_motion(body, copies[index].velocity, copies[index].push);
    return report;
}

}  // namespace

SolverReport solve_contacts(std::span<RigidBody> bodies, std::span<const ContactPair> pairs,
                            const StepSettings& settings) {
    thread_local IslandList list;
    thread_local std::vector<SolverReport> report_memory;
    const std::span<const Island> islands = list.sort(bodies, pairs);
    report_memory.assign(islands.size(), {});
    const std::span reports = report_memory;

    // Threads share out the small islands, and then work together on each large one.
    const bool large_scene = list.awake_pairs() >= large_scene_pairs;
    parallel_for(islands.size(), 8, [&](std::size_t index) {
        const Island island = islands[index];
        if (island.size() >= large_island_pairs) return;
        const bool in_lanes = large_scene && island.size() >= least_pairs_for_lanes;
        reports[index] = (in_lanes ? solve_in_lanes : solve_small_island)(bodies, island, settings);
    });
    SolverReport total{.islands = islands.size()};
    for (std::size_t index = 0; index < islands.size(); ++index) {
        if (islands[index].size() >= large_island_pairs)
            reports[index] = solve_in_lanes(bodies, islands[index], settings);
        total.contacts += reports[index].contacts;
        total.iterations = std::max(total.iterations, reports[index].iterations);
        total.residual = std::max(total.residual, reports[index].residual);
    }
    return total;
}

}  // namespace narrowscope
