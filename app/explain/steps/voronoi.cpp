#include "app/explain/steps/voronoi.hpp"

#include "app/explain/sketch.hpp"

namespace narrowscope {
namespace {

std::vector<Vec3> inside_wall(const std::vector<Vec3>& polygon, const RegionWall& wall) {
    std::vector<Vec3> inside;
    for (std::size_t index = 0; index < polygon.size(); ++index) {
        const Vec3& from = polygon[index];
        const Vec3& to = polygon[(index + 1) % polygon.size()];
        const Real from_height = dot(wall.outwards, from - wall.through);
        const Real to_height = dot(wall.outwards, to - wall.through);
        if (from_height <= 0) inside.push_back(from);
        if ((from_height <= 0) != (to_height <= 0))
            inside.push_back(mix(from, to, from_height / (from_height - to_height)));
    }
    return inside;
}

/// The part of `point - from` at right angles to the line from `from` to `to`.
Vec3 offset_from_line(const Vec3& point, const Vec3& from, const Vec3& to) {
    const Vec3 along = unit_or(to - from, Vec3{0});
    return point - from - dot(point - from, along) * along;
}

}  // namespace

std::vector<RegionWall> voronoi_walls(std::span<const Vec3> kept, std::span<const Vec3> dropped) {
    std::vector<RegionWall> walls;
    const auto add = [&walls](const Vec3& through, const Vec3& outwards) {
        const Vec3 unit = unit_or(outwards, Vec3{0});
        if (unit != Vec3{0}) walls.push_back({through, unit});
    };
    if (kept.size() == 1) {
        for (const Vec3& other : dropped)
            add(kept[0], other - kept[0]);
    } else if (kept.size() == 2) {
        add(kept[0], kept[0] - kept[1]);
        add(kept[1], kept[1] - kept[0]);
        for (const Vec3& other : dropped)
            add(kept[0], offset_from_line(other, kept[0], kept[1]));
    } else if (kept.size() == 3) {
        for (std::size_t edge = 0; edge < 3; ++edge)
            add(kept[edge], -offset_from_line(kept[(edge + 2) % 3], kept[edge], kept[(edge + 1) % 3]));
    }
    return walls;
}

std::vector<std::vector<Vec3>> wall_polygons(std::span<const RegionWall> walls, const Vec3& centre, Real radius) {
    std::vector<std::vector<Vec3>> polygons;
    for (const RegionWall& wall : walls) {
        const Real height = dot(wall.outwards, centre - wall.through);
        if (std::abs(height) >= radius) continue;
        std::vector<Vec3> polygon =
            disc_corners(centre - height * wall.outwards, wall.outwards, std::sqrt(square(radius) - square(height)));
        for (const RegionWall& other : walls)
            if (&other != &wall) polygon = inside_wall(polygon, other);
        if (polygon.size() > 2) polygons.push_back(std::move(polygon));
    }
    return polygons;
}

}  // namespace narrowscope
