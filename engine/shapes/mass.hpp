/// How a shape's mass is spread.
#pragma once

#include "engine/shapes/shape.hpp"

namespace narrowscope {

struct MassProperties {
    Real volume = 0;
    Vec3 centre{0};            ///< Of mass, in the shape's frame.
    Mat3 inertia_per_mass{1};  ///< About the centre, in m². Always invertible.
};

/// Solids have even density. Surfaces and flat hulls have no volume, and spread their mass by area.
[[nodiscard]] MassProperties mass_properties(const Shape& shape);

}  // namespace narrowscope
