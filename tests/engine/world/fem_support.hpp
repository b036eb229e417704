/// Finite-element solids for the physics tests.
#pragma once

#include "engine/soft/fem/tetra_state.hpp"
#include "engine/soft/generators.hpp"
#include "tests/engine/world/physics_support.hpp"

namespace narrowscope::physics_test {

inline SoftBody fem_block(const Block& block, const Pose& pose, Real mass = 1, const Elasticity& elasticity = {}) {
    SoftBody body = make_soft_body(block_mesh(block), pose, mass);
    body.model = SoftModel::finite_element;
    body.elasticity = elasticity;
    return body;
}

/// Half a metre wide, with three nodes to an edge.
inline SoftBody fem_cube(const Vec3& position, Real mass = 1, const Elasticity& elasticity = {}) {
    return fem_block({Vec3{0.25}, {3, 3, 3}}, {position}, mass, elasticity);
}

inline Real fastest_node_speed(const SoftBody& body) {
    Real speed = 0;
    for (const SoftNode& node : body.nodes)
        speed = std::max(speed, length(node.velocity));
    return speed;
}

inline Real smallest_volume_ratio(const SoftBody& body) {
    Real least = infinity;
    for (const SoftTetra& tetra : body.tetras)
        least = std::min(least, tetra_state(body, tetra).volume_ratio);
    return least;
}

}  // namespace narrowscope::physics_test
