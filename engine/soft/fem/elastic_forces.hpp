/// The inner forces of a whole body under any of the laws: all that the integrators know of a material.
#pragma once

#include "engine/soft/fem/fem_memory.hpp"

namespace narrowscope {

/// Viscosity is a second energy, of the strain gained since the step began. It ignores rotation, so a spinning body
/// feels none of it.
class ElasticForces {
public:
    ElasticForces() = default;
    ElasticForces(const ElasticForces&) = delete;
    ElasticForces& operator=(const ElasticForces&) = delete;
    virtual ~ElasticForces() = default;

    /// Returns the energy in J, and adds minus its gradient to `forces`.
    virtual Real add_forces(std::span<const Vec3> positions, std::span<Vec3> forces) const = 0;

    /// Adds `scale` times the energy's second derivative to the blocks above the diagonal. Each element's part is
    /// projected to be positive semidefinite. Rows sum to zero, which gives the diagonal.
    virtual void add_stiffness(std::span<const Vec3> positions, Real scale, std::span<Mat3> upper) const = 0;
};

/// For a step of `h` seconds from the positions `start`. A body without tetrahedra gets springs on its links, whatever
/// its law. The result points into `body` and `layout`.
[[nodiscard]] std::unique_ptr<ElasticForces> make_elastic_forces(const SoftBody& body, const FemLayout& layout,
                                                                 std::span<const Vec3> start, Real h);

}  // namespace narrowscope
