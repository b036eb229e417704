/// The part of space that is nearer to one feature of a simplex than to the rest of it.
#pragma once

#include "engine/core/math.hpp"

#include <span>
#include <vector>

namespace narrowscope {

/// The points x with dot(outwards, x - through) <= 0.
struct RegionWall {
    Vec3 through{0};
    Vec3 outwards{0};  ///< Unit.
};

/// The walls of the Voronoi region of the corner, edge or face `kept`, in the simplex that also has `dropped`.
/// A face's region runs both ways from the face.
[[nodiscard]] std::vector<RegionWall> voronoi_walls(std::span<const Vec3> kept, std::span<const Vec3> dropped);

/// Each wall as a polygon, cut off by the other walls and at `radius` from `centre`.
[[nodiscard]] std::vector<std::vector<Vec3>> wall_polygons(std::span<const RegionWall> walls, const Vec3& centre,
                                                           Real radius);

}  // namespace narrowscope
