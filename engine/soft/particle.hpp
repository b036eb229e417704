/// The position solver's working copy of a node.
#pragma once

#include "engine/core/math.hpp"

namespace narrowscope {

struct Particle {
    Vec3 position{0};
    Real inverse_mass = 0;
    Vec3 start{0};  ///< Its position when the substep began.
    Vec3 velocity{0};
};

}  // namespace narrowscope
