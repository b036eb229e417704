/// One body's rows in the finite-element solver's system, whose unknowns are the velocities at the end of the step.
#pragma once

#include "engine/rigid/rigid_body.hpp"
#include "engine/soft/fem/elastic_forces.hpp"

namespace narrowscope {

/// A soft body has a row for each node. A rigid body has two: its velocity and its angular velocity.
struct SystemPart {
    SoftBody* soft = nullptr;
    RigidBody* rigid = nullptr;
    std::size_t first_row = 0;  ///< Within its island.

    std::vector<Vec3> free_velocities;  ///< What they would be with neither constraints nor `elastic`.
    std::vector<Vec3> start;            ///< The nodes' positions.
    Vec3 centre{0};
    bool loaded = false;                     ///< Whether `free_velocities` include impulses from position-based bodies.
    std::unique_ptr<ElasticForces> elastic;  ///< Null unless the body is integrated by backward Euler.
    BlockMatrix matrix;                      ///< M + h² K.

    [[nodiscard]] std::size_t size() const { return free_velocities.size(); }
    [[nodiscard]] bool is_fixed(std::size_t row) const { return soft && soft->nodes[row].pinned(); }
    [[nodiscard]] bool is_finite_element() const { return soft && soft->model == SoftModel::finite_element; }
    /// 0 for a rigid body's angular row.
    [[nodiscard]] Real mass_of(std::size_t row) const {
        if (soft) return soft->nodes[row].mass;
        return row == 0 ? rigid->mass : 0;
    }

    /// This part's rows of a vector over its island.
    template <typename Vector>
    [[nodiscard]] auto rows_of(Vector& all) const {
        return std::span(all).subspan(first_row, size());
    }
};

/// A position-based body has been solved already, and takes part as loose particles.
[[nodiscard]] SystemPart soft_part(SoftBody& body, Real h);
[[nodiscard]] SystemPart rigid_part(RigidBody& body);

/// Sets the matrix for the positions that these velocities lead to.
void assemble(SystemPart& part, std::span<const Vec3> velocities, Real h);

/// Returns the cost `|v - free|²/2` in the norm of the masses, plus the elastic energy at `start + h v`. Sets
/// `residual` to minus its gradient: the impulse that is out of balance.
Real smooth_cost(const SystemPart& part, std::span<const Vec3> velocities, Real h, std::span<Vec3> residual);

}  // namespace narrowscope
