#include "engine/soft/fem/tetra_state.hpp"

#include "engine/soft/fem/elastic_law.hpp"

namespace narrowscope {
namespace {

/// The true stress is force over present area, which a flat element lacks.
constexpr Real least_volume_ratio = 1e-3;

void add_edge_springs(TetraState& state, const SoftTetra& tetra, Real young_modulus) {
    const Mat3 rest_edges = inverse(tetra.inverse_rest_edges);
    const std::array corners{Vec3{0}, rest_edges[0], rest_edges[1], rest_edges[2]};
    for (const auto& [from, to] : tetra_edge_corners) {
        const Vec3 rest_direction = normalize(corners[to] - corners[from]);
        const Vec3 image = state.deformation * rest_direction;
        const Real strain = length(image) - 1;
        state.energy += tetra.rest_volume * young_modulus / 2 * square(strain);
        state.stress += young_modulus * strain * outerProduct(unit_or(image, Vec3{0}), rest_direction);
    }
}

}  // namespace

TetraState tetra_state(const SoftBody& body, const SoftTetra& tetra) {
    const auto edge = [&](std::size_t corner) {
        return body.nodes[tetra.nodes[corner]].position - body.nodes[tetra.nodes[0]].position;
    };
    TetraState state;
    state.deformation = Mat3{edge(1), edge(2), edge(3)} * tetra.inverse_rest_edges;
    state.volume_ratio = determinant(state.deformation);
    state.cauchy_green = transpose(state.deformation) * state.deformation;
    state.trace_c = diagonal_sum(state.cauchy_green);
    if (body.elasticity.law == ElasticLaw::mass_spring) {
        add_edge_springs(state, tetra, body.elasticity.young_modulus);
    } else {
        const LawResponse response = ContinuumLaw(body.elasticity).response_to(state.deformation);
        state.energy = tetra.rest_volume * response.energy_density;
        state.stress = response.stress;
    }
    const Mat3 cauchy =
        state.stress * transpose(state.deformation) / std::max(std::abs(state.volume_ratio), least_volume_ratio);
    state.von_mises = std::sqrt(1.5 * sum_of_squares(cauchy - Mat3{diagonal_sum(cauchy) / 3}));
    return state;
}

}  // namespace narrowscope
