/// Rectangular cloth.
#pragma once

#include "engine/soft/soft_body.hpp"

namespace narrowscope {

/// A grid centred in the XZ plane, facing +Y. Nodes are numbered with X fastest.
struct Cloth {
    Vec2 size{2, 2};                        ///< Full extents along X and Z; positive.
    std::array<int, 2> resolution{24, 24};  ///< Nodes along X and Z; at least 2.

    bool operator==(const Cloth&) const = default;
};

/// At rest, with `mass` spread by area and a margin of 1% of the longer side.
[[nodiscard]] SoftBody make_cloth(const Cloth& cloth, const Pose& pose = {}, Real mass = 1);

}  // namespace narrowscope
