/// Convex polytopes, with the faces and edges that SAT, clipping and drawing need.
#pragma once

#include "engine/shapes/direction_map.hpp"
#include "engine/shapes/shape.hpp"
#include "engine/shapes/vertex_lanes.hpp"

#include <span>
#include <vector>

namespace narrowscope {

struct HullFace {
    Vec3 normal{0};           ///< Unit, outwards.
    Real offset = 0;          ///< dot(normal, x) for x on the face.
    std::uint32_t first = 0;  ///< Into `HullData::face_corners`.
    std::uint32_t count = 0;
};

/// Runs from `from` to `to` in `left`'s loop of corners, and the other way in `right`'s.
struct HullEdge {
    std::uint32_t from = 0;
    std::uint32_t to = 0;
    std::uint32_t left = 0;
    std::uint32_t right = 0;
};

struct HullData {
    /// 3 for a solid, 2 for a polygon (two faces, back to back), 1 for a segment and 0 for a point (no faces or edges).
    int dimension = 0;
    std::vector<Vec3> vertices;               ///< Only the corners of the hull.
    std::vector<HullFace> faces;              ///< Coplanar triangles are one face.
    std::vector<std::uint32_t> face_corners;  ///< Counter-clockwise from outside.
    std::vector<HullEdge> edges;
    Aabb bounds;
    Vec3 centre{0};  ///< The mean vertex: a point inside.
    Real reach = 0;

    /// For the support function: a small hull has the first, and a large one the second. Either may be left out.
    VertexLanes lanes;
    DirectionMap directions;

    [[nodiscard]] std::span<const std::uint32_t> corners_of(const HullFace& face) const {
        return std::span(face_corners).subspan(face.first, face.count);
    }
};

/// The hull of one or more finite points. Inner, repeated and coplanar points are fine, and so is a flat set.
[[nodiscard]] Hull make_hull(std::span<const Vec3> points);

}  // namespace narrowscope
