/// Backward Euler as a minimisation: the velocities at the end of the step make the sum of the parts' and the
/// constraints' costs least. Each Newton iteration finds a direction by conjugate gradients and searches along it.
#pragma once

#include "engine/soft/fem/fem_island.hpp"

namespace narrowscope {

struct IslandSolution {
    std::vector<Vec3> velocities;
    std::vector<Vec3> impulses;   ///< By constraint.
    std::vector<Real> residuals;  ///< 1, then after each conjugate-gradient iteration.
};

/// Starts from `guess` and the constraints' multipliers. Sets their stiffnesses and the parts' matrices.
[[nodiscard]] IslandSolution solve_velocities(FemIsland& island, std::vector<Vec3> guess, Real h);

/// The least velocities, in the norm of M + h² K, that undo the overlaps without friction: a stiff body is lifted
/// whole, not dented. Overwrites the constraints.
[[nodiscard]] std::vector<Vec3> solve_split_velocities(FemIsland& island, std::span<const Vec3> velocities, Real h);

}  // namespace narrowscope
