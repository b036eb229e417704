/// What every phase of a step needs to know.
#pragma once

#include "engine/core/math.hpp"

namespace narrowscope {

struct StepSettings {
    Vec3 gravity{0, -9.81, 0};
    Real time_step = 1.0 / 60;
    int velocity_iterations = 24;  ///< The most sweeps over an island's contacts; fewer once they agree.
    int position_iterations = 8;   ///< The same, for pushing overlapping bodies apart.
    int soft_substeps = 20;

    bool operator==(const StepSettings&) const = default;
};

}  // namespace narrowscope
