/// Finds, in random poses, the pairs of links that a planner need not test. It is evidence, not proof.
#pragma once

#include "app/explain/robot/clearances.hpp"

namespace narrowscope {

enum class SampledVerdict : std::uint8_t { sometimes, never, always, excluded };

struct SampledPair {
    RobotPair pair;
    std::size_t collisions = 0;
    SampledVerdict verdict = SampledVerdict::excluded;
};

struct PoseSampling {
    std::size_t poses = 0;
    std::vector<SampledPair> pairs;  ///< Of two links; obstacles are no part of a robot.

    [[nodiscard]] std::size_t count(SampledVerdict verdict) const {
        return static_cast<std::size_t>(std::ranges::count(pairs, verdict, &SampledPair::verdict));
    }
};

[[nodiscard]] std::string_view name_of(SampledVerdict verdict);

/// The present pose, then poses with every free joint spread evenly over its range. A seed always gives the same.
[[nodiscard]] PoseSampling sample_poses(RobotCell cell, std::size_t poses, std::uint64_t seed = 1,
                                        LoadControl* control = nullptr);
[[nodiscard]] std::string sampling_text(const PoseSampling& sampling);
/// A `disable_collisions` for every pair but those that sometimes collide.
[[nodiscard]] std::string srdf_text(const RobotCell& cell, const PoseSampling& sampling);

}  // namespace narrowscope
