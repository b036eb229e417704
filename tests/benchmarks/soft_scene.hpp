/// One soft body over a floor, for both engines.
#pragma once

#include "engine/soft/soft_body.hpp"
#include "tests/benchmarks/benchmark.hpp"

namespace narrowscope::bench {

struct SoftScene {
    SoftBody body;
    Real sphere_radius = 0;  ///< Of a fixed sphere; 0 for none.
    Vec3 sphere_centre{0};
};

/// How high the body stands and how far its structural links are strained, with its nodes at `positions`.
[[nodiscard]] std::string describe_shape(const SoftBody& body, const std::vector<Vec3>& positions);

/// The same nodes, masses, links, faces and tetrahedra in Bullet's world for the same model.
[[nodiscard]] Trial bullet_soft_trial(const SoftScene& scene);

}  // namespace narrowscope::bench
