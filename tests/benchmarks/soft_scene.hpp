/// One soft body over a floor, for both engines.
#pragma once

#include "engine/soft/soft_body.hpp"
#include "tests/benchmarks/benchmark.hpp"

namespace narrowscope::bench {

struct SoftScene {
    SoftBody body;
    int steps = 120;         ///< Of 1/60 s.
    int substeps = 20;       ///< Ours.
    Real sphere_radius = 0;  ///< Of a fixed sphere; 0 for none.
    Vec3 sphere_centre{0};
};

/// In per cent, with the nodes at `positions`: how far a resting block's volume is from theory, or else the mean
/// stretch of its threads.
[[nodiscard]] double soft_error(const SoftBody& body, const std::vector<Vec3>& positions);

/// The same nodes, masses, links, faces and tetrahedra in Bullet's world for the same model.
[[nodiscard]] Trial bullet_soft_trial(const SoftScene& scene);

}  // namespace narrowscope::bench
