/// The linear system of one Newton iteration, (M + h² K + Jᵀ G J) δ = residual, where G holds the stiffnesses of the
/// active constraints.
///
/// The preconditioner has two levels. Gauss-Seidel sweeps settle each node against its neighbours, but barely move a
/// stiff body as a whole; an exact solve for each body's six rigid motions does that.
#pragma once

#include "engine/soft/fem/fem_island.hpp"

namespace narrowscope {

class IslandSystem {
public:
    explicit IslandSystem(const FemIsland& island);

    /// Call it whenever that part's matrix has changed.
    void update_part(std::size_t index);
    /// Takes the constraints' stiffnesses, and readies the preconditioner.
    void update_constraints(std::span<const ConstraintResponse> responses);

    /// Multiplies by M + h² K alone.
    void multiply_parts(std::span<const Vec3> vector, std::span<Vec3> product) const;
    /// Estimates the solution. Pinned rows are zero.
    void precondition(std::span<const Vec3> residual, std::span<Vec3> estimate) const;
    /// Adds the coarse level's part of that estimate.
    void add_rigid_motions(std::span<const Vec3> residual, std::span<Vec3> estimate) const;

    /// Preconditioned conjugate gradients, until the error is down to `goal`. The error is `sqrt(rᵀ P⁻¹ r)`; each
    /// iteration appends it to `errors`.
    [[nodiscard]] std::vector<Vec3> solve(std::vector<Vec3> residual, Real goal, std::vector<Real>& errors) const;

private:
    /// A symmetric 6 x 6 matrix over a body's linear and angular velocity.
    struct RigidBlock {
        Mat3 linear{0};
        Mat3 mixed{0};  ///< Linear rows, angular columns.
        Mat3 angular{0};
    };
    struct ActiveConstraint {
        const VelocityConstraint* constraint = nullptr;
        Mat3 stiffness{0};
    };

    void multiply(std::span<const Vec3> vector, std::span<Vec3> product) const;
    void add_to_rigid_blocks(const ActiveConstraint& active);

    const FemIsland* island_;
    std::vector<ActiveConstraint> active_;
    std::vector<Mat3> inverse_diagonal_;
    std::vector<RigidBlock> own_blocks_;      ///< Of each part's matrix alone.
    std::vector<RigidBlock> inverse_blocks_;  ///< With the constraints, inverted.
};

[[nodiscard]] Real inner_product(std::span<const Vec3> a, std::span<const Vec3> b);

}  // namespace narrowscope
