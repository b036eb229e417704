/// How one tetrahedron is deformed, and what that costs.
#pragma once

#include "engine/soft/soft_body.hpp"

namespace narrowscope {

struct TetraState {
    Mat3 deformation{1};    ///< F = Ds Dm⁻¹: takes a rest edge to the present one.
    Real volume_ratio = 1;  ///< J = det F; negative when inverted.
    Mat3 cauchy_green{1};   ///< C = FᵀF: the deformation without its rotation.
    Real trace_c = 3;       ///< The sum of the squared stretches.
    Real energy = 0;        ///< Of the whole element, in J.
    Mat3 stress{0};         ///< First Piola-Kirchhoff, P = ∂Ψ/∂F, in Pa.
    Real von_mises = 0;     ///< The size of the true stress's shear part, in Pa.
};

/// At the nodes' positions, under `body.elasticity` whatever the body's model. Under the mass-spring law, the energy
/// and stress are those of the element's share of the springs on its edges.
[[nodiscard]] TetraState tetra_state(const SoftBody& body, const SoftTetra& tetra);

/// The six edges of a tetrahedron, by its corners.
inline constexpr std::array<std::array<std::size_t, 2>, 6> tetra_edge_corners{
    {{0, 1}, {0, 2}, {0, 3}, {1, 2}, {1, 3}, {2, 3}}};

}  // namespace narrowscope
