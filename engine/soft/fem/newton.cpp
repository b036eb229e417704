#include "engine/soft/fem/newton.hpp"

#include "engine/soft/fem/conjugate_gradients.hpp"
#include "engine/soft/fem/decomposition.hpp"

namespace narrowscope {
namespace {

constexpr int most_newton_iterations = 24;
constexpr int most_rigid_iterations = 4;
constexpr int most_halvings = 12;
constexpr int most_slope_searches = 16;
/// The solve ends when the error is that of this speed in the whole mass, in m/s,
constexpr Real settled_speed = 1e-4;
/// plus this share of the step's change of velocity.
constexpr Real settled_share = 2e-3;
/// Of the error, what each linear solve may leave. The contacts change too often for more precision to pay.
constexpr Real linear_share = 0.1;
/// The multipliers are updated once the error has fallen to this share since their last update.
constexpr Real multiplier_share = 0.3;
/// A constraint is this many times stiffer than what it holds, so each update divides its violation by about as much.
constexpr Real constraint_stiffness_ratio = 10;
/// The matrix is assembled again once a link has turned or stretched by this much.
constexpr Real stale_strain = 0.1;

class NewtonSolver {
public:
    /// With `linear`, the parts' cost is `vᵀ (M + h² K) v / 2` with their matrices as they are.
    NewtonSolver(FemIsland& island, std::vector<Vec3> guess, Real h, bool linear)
        : island_(&island), system_(island), h_(h), linear_(linear), velocities_(std::move(guess)),
          assembled_at_(velocities_), smooth_residual_(island.rows), scratch_(island.rows),
          responses_(island.constraints.size()) {
        for (std::size_t index = 0; index < island.parts.size(); ++index) {
            if (!linear) assemble(island.parts[index], island.parts[index].rows_of(velocities_), h);
            system_.update_part(index);
        }
        for (VelocityConstraint& constraint : island.constraints)
            constraint.stiffness = stiffness_for(constraint);
        evaluate_parts();
        evaluate_constraints();
    }

    IslandSolution solve() {
        const std::vector<Vec3> guess = velocities_;
        move_bodies_whole();
        std::vector<Real> errors{measure_error()};
        Real error = errors.front();
        Real error_at_update = error;
        for (int iteration = 0; iteration < most_newton_iterations && std::isfinite(error); ++iteration) {
            const Real goal = settled_error(guess);
            // The first iteration always tries, or a body at rest would keep its last, tiny velocity for ever.
            const Real linear_goal = std::max(linear_share * error, (iteration == 0 ? 0.05 : 0.5) * goal);
            const bool moved = search_along(system_.solve(residual_, linear_goal, errors));
            reassemble_stale_parts();
            error = measure_error();
            if (moved && error > std::max(goal, multiplier_share * error_at_update)) continue;

            const Real violation = update_multipliers();
            if (violation <= goal && (error <= goal || !moved)) break;
            error = error_at_update = measure_error();
        }

        IslandSolution solution{.velocities = velocities_};
        for (const VelocityConstraint& constraint : island_->constraints)
            solution.impulses.push_back(constraint.multiplier);
        for (const Real each : errors)
            solution.residuals.push_back(errors.front() > 0 ? each / errors.front() : 1);
        return solution;
    }

private:
    /// Rigid bodies do not count: the preconditioner handles any stiffness on them, and a light one may be squeezed.
    [[nodiscard]] Real stiffness_for(const VelocityConstraint& constraint) const {
        Real give = 0;
        for (const ConstraintTerm& term : constraint.terms) {
            const SystemPart& part = island_->parts[term.part];
            if (part.soft)
                give += sum_of_squares(term.jacobian) / diagonal_sum(part.matrix.diagonal[term.row - part.first_row]);
        }
        return constraint_stiffness_ratio * (give > 0 ? 1 / give : island_->mass);
    }

    [[nodiscard]] Real settled_error(std::span<const Vec3> guess) const {
        Real change = 0;
        for (const SystemPart& part : island_->parts)
            for (std::size_t row = part.first_row; row < part.first_row + part.size(); ++row)
                change += part.mass_of(row - part.first_row) * length_squared(velocities_[row] - guess[row]);
        return settled_speed * std::sqrt(island_->mass) + settled_share * std::sqrt(change);
    }

    void evaluate_parts() {
        if (linear_) {
            system_.multiply_parts(velocities_, smooth_residual_);
            smooth_cost_ = inner_product(velocities_, smooth_residual_) / 2;
            for (Vec3& row : smooth_residual_)
                row = -row;
            return;
        }
        smooth_cost_ = 0;
        for (const SystemPart& part : island_->parts)
            smooth_cost_ += smooth_cost(part, part.rows_of(velocities_), h_, part.rows_of(smooth_residual_));
    }

    void evaluate_constraints() {
        residual_ = smooth_residual_;
        cost_ = smooth_cost_;
        for (std::size_t index = 0; index < responses_.size(); ++index) {
            const VelocityConstraint& constraint = island_->constraints[index];
            const Vec3 relative = constraint.relative(velocities_);
            responses_[index] = respond(constraint, relative);
            cost_ += responses_[index].cost + dot(constraint.given, relative);
            constraint.spread(responses_[index].impulse - constraint.given, residual_);
        }
    }

    Real measure_error() {
        system_.update_constraints(responses_);
        system_.precondition(residual_, scratch_);
        return std::sqrt(std::abs(inner_product(residual_, scratch_)));
    }

    /// Returns how far the constraints were from holding, on the scale of the error.
    Real update_multipliers() {
        Real violation = 0;
        for (std::size_t index = 0; index < responses_.size(); ++index) {
            VelocityConstraint& constraint = island_->constraints[index];
            const ConstraintResponse& response = responses_[index];
            // Friction lags behind the normal impulse, and must not outlive it.
            const Vec3 impulse = response.normal_stiffness > 0 ? response.impulse : Vec3{0};
            violation += length_squared(impulse - constraint.multiplier) / constraint.stiffness;
            constraint.multiplier = impulse;
        }
        evaluate_constraints();
        return std::sqrt(violation);
    }

    /// On impact the guess has many nodes in the floor that will never touch it. Backing the bodies out whole finds
    /// the few that do, at a fraction of the cost of full iterations.
    void move_bodies_whole() {
        for (int iteration = 0; iteration < most_rigid_iterations; ++iteration) {
            system_.update_constraints(responses_);
            std::vector<Vec3> direction(island_->rows, Vec3{0});
            system_.add_rigid_motions(residual_, direction);
            const Real gain = inner_product(direction, residual_);
            if (gain < island_->mass * square(100 * settled_speed) || !search_along(direction)) break;
        }
        reassemble_stale_parts();
    }

    /// Where the cost is least along `direction`, with the parts taken as quadratic and the constraints as they are.
    Real best_step(std::span<const Vec3> direction) {
        system_.multiply_parts(direction, scratch_);
        const Real curvature = inner_product(direction, scratch_);
        const Real descent = inner_product(direction, smooth_residual_);
        std::vector<std::array<Vec3, 2>> paths;
        paths.reserve(responses_.size());
        for (const VelocityConstraint& constraint : island_->constraints)
            paths.push_back({constraint.relative(velocities_), constraint.relative(direction)});

        // The slope only rises, so Newton's method on it can be kept within a bracket.
        const Real flat = 0.01 * inner_product(direction, residual_);
        Real low = 0;
        Real high = 2;
        Real step = 1;
        for (int search = 0; search < most_slope_searches; ++search) {
            Real slope = step * curvature - descent;
            Real rise = curvature;
            for (std::size_t index = 0; index < paths.size(); ++index) {
                const VelocityConstraint& constraint = island_->constraints[index];
                const auto& [from, along] = paths[index];
                const ConstraintResponse response = respond(constraint, from + step * along);
                const Real normal = square(dot(along, constraint.normal));
                slope -= dot(response.impulse - constraint.given, along);
                rise += response.normal_stiffness * normal + response.tangent_stiffness * (dot(along, along) - normal);
            }
            if (std::abs(slope) <= flat) break;
            (slope < 0 ? low : high) = step;
            const Real next = step - slope / rise;
            step = next > low && next < high ? next : (low + high) / 2;
        }
        return step;
    }

    /// Backs off until the true cost falls. Returns false, with nothing changed, if it never does.
    bool search_along(std::span<const Vec3> direction) {
        if (!(inner_product(direction, residual_) > 0)) return false;
        const std::vector<Vec3> from = velocities_;
        const Real cost_before = cost_;
        const auto move_by = [&](Real step) {
            for (std::size_t row = 0; row < from.size(); ++row)
                velocities_[row] = from[row] + step * direction[row];
            evaluate_parts();
            evaluate_constraints();
        };
        Real step = best_step(direction);
        for (int halving = 0; halving < most_halvings; ++halving, step /= 2) {
            move_by(step);
            if (cost_ <= cost_before) return true;
        }
        move_by(0);
        return false;
    }

    void reassemble_stale_parts() {
        for (std::size_t index = 0; index < island_->parts.size() && !linear_; ++index) {
            SystemPart& part = island_->parts[index];
            const std::span<const Vec3> now = part.rows_of(velocities_);
            const std::span<Vec3> then = part.rows_of(assembled_at_);
            const auto is_stale = [&](const SoftLink& link) {
                const auto [a, b] = link.nodes;
                return length_squared(now[a] - then[a] - now[b] + then[b]) >
                       square(stale_strain * link.rest_length / h_);
            };
            if (!part.elastic || std::ranges::none_of(part.soft->links, is_stale)) continue;
            assemble(part, now, h_);
            system_.update_part(index);
            std::ranges::copy(now, then.begin());
        }
    }

    FemIsland* island_;
    IslandSystem system_;
    Real h_;
    bool linear_;
    std::vector<Vec3> velocities_;
    std::vector<Vec3> assembled_at_;
    std::vector<Vec3> smooth_residual_;  ///< Of the parts alone.
    std::vector<Vec3> residual_;
    std::vector<Vec3> scratch_;
    std::vector<ConstraintResponse> responses_;
    Real smooth_cost_ = 0;
    Real cost_ = 0;
};

}  // namespace

IslandSolution solve_velocities(FemIsland& island, std::vector<Vec3> guess, Real h) {
    return NewtonSolver(island, std::move(guess), h, false).solve();
}

std::vector<Vec3> solve_split_velocities(FemIsland& island, std::span<const Vec3> velocities, Real h) {
    std::vector<Vec3> none(island.rows, Vec3{0});
    bool needed = false;
    for (std::size_t index = 0; index < island.constraints.size(); ++index) {
        VelocityConstraint& constraint = island.constraints[index];
        const Real spare = dot(constraint.relative(velocities) - constraint.target, constraint.normal);
        const Real shortfall = island.sources[index].escape_speed - std::max<Real>(spare, 0);
        needed = needed || shortfall > 10 * settled_speed;
        constraint.target = constraint.bilateral ? Vec3{0} : shortfall * constraint.normal;
        constraint.friction = 0;
        constraint.multiplier = constraint.given = Vec3{0};
    }
    return needed ? NewtonSolver(island, none, h, true).solve().velocities : none;
}

}  // namespace narrowscope
