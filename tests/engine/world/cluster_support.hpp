/// The soft bodies of the cluster and joint tests.
#pragma once

#include "engine/soft/clusters.hpp"
#include "engine/soft/generators.hpp"
#include "tests/engine/world/physics_support.hpp"

namespace narrowscope::physics_test {

inline SoftBody clustered(SoftBody body, std::size_t count = 0) {
    body.collision.mode = SoftCollision::clusters;
    build_clusters(body, count);
    return body;
}

/// One kilogram and half a metre across, in four clusters.
inline SoftBody cluster_cube(SoftModel model, const Vec3& position) {
    SoftBody cube = make_soft_body(block_mesh({Vec3{0.25}, {3, 3, 3}}), {.position = position});
    cube.model = model;
    return clustered(cube, 4);
}

inline Real fastest_node(const SoftBody& body) {
    Real speed = 0;
    for (const SoftNode& node : body.nodes)
        speed = std::max(speed, length(node.velocity));
    return speed;
}

}  // namespace narrowscope::physics_test
