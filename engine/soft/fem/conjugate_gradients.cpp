#include "engine/soft/fem/conjugate_gradients.hpp"

#include "engine/soft/fem/decomposition.hpp"

#include <utility>

namespace narrowscope {
namespace {

constexpr int most_gradient_iterations = 300;
/// A straight rope has no inertia about its own line, and a body that is all pins has none at all.
constexpr Real diagonal_padding = 1e-9;

Mat3 padded_inverse(const Mat3& matrix) {
    const Real size = diagonal_sum(matrix);
    return size > 0 ? inverse(matrix / size + Mat3{diagonal_padding}) / size : Mat3{0};
}

/// Adds a rigid motion of the whole part to its free rows.
void add_motion(const SystemPart& part, const Twist& motion, std::span<Vec3> rows) {
    if (part.rigid) {
        rows[0] += motion.linear;
        rows[1] += motion.angular;
        return;
    }
    for (std::size_t row = 0; row < rows.size(); ++row)
        if (!part.is_fixed(row)) rows[row] += motion.at(part.start[row] - part.centre);
}

/// The transpose of `add_motion`: the total impulse and its moment.
Twist resultant(const SystemPart& part, std::span<const Vec3> rows) {
    if (part.rigid) return {rows[0], rows[1]};
    Twist sum;
    for (std::size_t row = 0; row < rows.size(); ++row) {
        if (part.is_fixed(row)) continue;
        sum.linear += rows[row];
        sum.angular += cross(part.start[row] - part.centre, rows[row]);
    }
    return sum;
}

}  // namespace

Real inner_product(std::span<const Vec3> a, std::span<const Vec3> b) {
    Vec3 sums{0};
    for (std::size_t row = 0; row < a.size(); ++row)
        sums += a[row] * b[row];
    return sums.x + sums.y + sums.z;
}

IslandSystem::IslandSystem(const FemIsland& island)
    : island_(&island), inverse_diagonal_(island.rows), own_blocks_(island.parts.size()) {}

void IslandSystem::update_part(std::size_t index) {
    const SystemPart& part = island_->parts[index];
    std::vector<Vec3> motion(part.size());
    std::vector<Vec3> impulses(part.size());
    const auto resistance_to = [&](const Twist& twist) {
        std::ranges::fill(motion, Vec3{0});
        add_motion(part, twist, motion);
        part.matrix.multiply(motion, impulses);
        return resultant(part, impulses);
    };
    RigidBlock& block = own_blocks_[index];
    for (int axis = 0; axis < 3; ++axis) {
        const Vec3 unit = Mat3{1}[axis];
        const Twist to_turning = resistance_to({.angular = unit});
        block.linear[axis] = resistance_to({.linear = unit}).linear;
        block.mixed[axis] = to_turning.linear;
        block.angular[axis] = to_turning.angular;
    }
}

void IslandSystem::add_to_rigid_blocks(const ActiveConstraint& active) {
    const std::span<const ConstraintTerm> terms = active.constraint->terms;
    Mat3 linear{0};
    Mat3 angular{0};
    for (std::size_t index = 0; index < terms.size(); ++index) {
        const ConstraintTerm& term = terms[index];
        const SystemPart& part = island_->parts[term.part];
        const std::size_t row = term.row - part.first_row;
        (part.rigid && row == 1 ? angular : linear) += term.jacobian;
        if (part.soft) angular -= term.jacobian * cross_matrix(part.start[row] - part.centre);
        if (index + 1 < terms.size() && terms[index + 1].part == term.part) continue;

        RigidBlock& block = inverse_blocks_[term.part];
        const Mat3 weighted = transpose(linear) * active.stiffness;
        block.linear += weighted * linear;
        block.mixed += weighted * angular;
        block.angular += transpose(angular) * active.stiffness * angular;
        linear = angular = Mat3{0};
    }
}

void IslandSystem::update_constraints(std::span<const ConstraintResponse> responses) {
    for (const SystemPart& part : island_->parts)
        std::ranges::copy(part.matrix.diagonal, part.rows_of(inverse_diagonal_).begin());
    inverse_blocks_ = own_blocks_;
    active_.clear();
    for (std::size_t index = 0; index < responses.size(); ++index) {
        const ConstraintResponse& response = responses[index];
        if (!response.active()) continue;
        const VelocityConstraint& constraint = island_->constraints[index];
        const Mat3 along = outerProduct(constraint.normal, constraint.normal);
        const Mat3 stiffness = response.normal_stiffness * along + response.tangent_stiffness * (Mat3{1} - along);
        active_.push_back({&constraint, stiffness});
        add_to_rigid_blocks(active_.back());
        for (const ConstraintTerm& term : constraint.terms)
            inverse_diagonal_[term.row] += transpose(term.jacobian) * stiffness * term.jacobian;
    }

    for (const SystemPart& part : island_->parts) {
        const std::span<Mat3> rows = part.rows_of(inverse_diagonal_);
        // A rigid body is left to the coarse level, which is exact for it.
        for (std::size_t row = 0; row < rows.size(); ++row)
            rows[row] = part.rigid || part.is_fixed(row) ? Mat3{0} : inverse(rows[row]);
    }
    for (RigidBlock& block : inverse_blocks_) {
        const Mat3 linear = padded_inverse(block.linear);
        const Mat3 carried = linear * block.mixed;
        const Mat3 angular = padded_inverse(block.angular - transpose(block.mixed) * carried);
        block = {linear + carried * angular * transpose(carried), -carried * angular, angular};
    }
}

void IslandSystem::multiply_parts(std::span<const Vec3> vector, std::span<Vec3> product) const {
    for (const SystemPart& part : island_->parts)
        part.matrix.multiply(part.rows_of(vector), part.rows_of(product));
}

void IslandSystem::multiply(std::span<const Vec3> vector, std::span<Vec3> product) const {
    multiply_parts(vector, product);
    for (const ActiveConstraint& active : active_)
        active.constraint->spread(active.stiffness * active.constraint->relative(vector), product);
}

void IslandSystem::add_rigid_motions(std::span<const Vec3> residual, std::span<Vec3> estimate) const {
    for (std::size_t index = 0; index < island_->parts.size(); ++index) {
        const SystemPart& part = island_->parts[index];
        if (!part.rigid && !part.elastic) continue;
        const RigidBlock& block = inverse_blocks_[index];
        const Twist load = resultant(part, part.rows_of(residual));
        const Twist motion{block.linear * load.linear + block.mixed * load.angular,
                           load.linear * block.mixed + block.angular * load.angular};
        add_motion(part, motion, part.rows_of(estimate));
    }
}

void IslandSystem::precondition(std::span<const Vec3> residual, std::span<Vec3> estimate) const {
    for (const SystemPart& part : island_->parts)
        part.matrix.relax(part.rows_of(inverse_diagonal_), part.rows_of(residual), part.rows_of(estimate));
    add_rigid_motions(residual, estimate);
}

std::vector<Vec3> IslandSystem::solve(std::vector<Vec3> residual, Real goal, std::vector<Real>& errors) const {
    std::vector<Vec3> solution(residual.size(), Vec3{0});
    std::vector<Vec3> estimate(residual.size());
    std::vector<Vec3> product(residual.size());
    precondition(residual, estimate);
    std::vector<Vec3> direction = estimate;
    Real error_squared = inner_product(residual, estimate);

    for (int iteration = 0; iteration < most_gradient_iterations && error_squared > square(goal); ++iteration) {
        multiply(direction, product);
        const Real curvature = inner_product(direction, product);
        if (!(curvature > 0)) break;
        const Real step = error_squared / curvature;
        for (std::size_t row = 0; row < residual.size(); ++row) {
            solution[row] += step * direction[row];
            residual[row] -= step * product[row];
        }
        precondition(residual, estimate);
        const Real previous = std::exchange(error_squared, std::max<Real>(inner_product(residual, estimate), 0));
        const Real kept = error_squared / previous;
        for (std::size_t row = 0; row < residual.size(); ++row)
            direction[row] = estimate[row] + kept * direction[row];
        errors.push_back(std::sqrt(error_squared));
    }
    return solution;
}

}  // namespace narrowscope
