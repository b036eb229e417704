/// Moves one joint until something touches, by conservative advancement: each step is no longer than the gap allows,
/// so nothing thin is stepped over.
#pragma once

#include "app/explain/robot/clearances.hpp"

namespace narrowscope {

struct JointSweep {
    std::size_t joint = 0;
    Real value = 0;                            ///< The way is proved clear up to here.
    std::optional<Clearance> contact;          ///< Within `sweep_gap` of touching at that value, and closing.
    bool gave_up = false;                      ///< It crept past something too closely to reach the end.
    std::vector<RobotPair> touching_at_start;  ///< These are not followed.
};

/// In metres.
inline constexpr Real sweep_gap = 1e-5;

/// From the free joint's present value towards `target`. Joints that mimic it move too.
[[nodiscard]] JointSweep sweep_joint(RobotCell cell, std::size_t joint, Real target, LoadControl* control = nullptr);
/// The joint's limit, or a whole turn on for a continuous one.
[[nodiscard]] Real end_of_travel(const RobotJoint& joint, bool upwards);
[[nodiscard]] std::string sweep_text(const RobotCell& cell, const JointSweep& sweep);

}  // namespace narrowscope
