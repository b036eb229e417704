/// From bare geometry to a soft body.
#pragma once

#include "engine/soft/soft_body.hpp"

namespace narrowscope {

/// Points and the cells between them. Only the highest kind of cell that is present makes the body: a solid, else a
/// sheet, else a rope.
struct SoftMesh {
    std::vector<Vec3> points;
    std::vector<std::array<std::uint32_t, 2>> edges;
    std::vector<std::array<std::uint32_t, 3>> triangles;
    std::vector<std::array<std::uint32_t, 4>> tetras;

    bool operator==(const SoftMesh&) const = default;
};

/// A body at rest whose node `i` is point `i`. Needs at least one cell, indices in range and no flat cell; the winding
/// is free. `mass` is spread by volume, area or length, and a point in no cell becomes a loose particle.
[[nodiscard]] SoftBody make_soft_body(const SoftMesh& mesh, const Pose& pose = {}, Real mass = 1);

/// For generators that lay out their own nodes, masses, links and faces: sets the inverse masses, the rest data, the
/// default margin of 1% of `longest_extent`, the normals and the node tree.
void finish_soft_body(SoftBody& body, Real longest_extent);

/// Positive when `d` is on the side from which `a`, `b`, `c` run anticlockwise.
[[nodiscard]] inline Real signed_volume(const Vec3& a, const Vec3& b, const Vec3& c, const Vec3& d) {
    return dot(cross(b - a, c - a), d - a) / 6;
}

/// The triangles that bound the mesh. For a solid: the faces that only one tetrahedron has, facing out. For a sheet:
/// its triangles, wound like their neighbours, and facing out if they are closed.
[[nodiscard]] std::vector<std::array<std::uint32_t, 3>> surface_of(const SoftMesh& mesh);
/// Whether there are triangles, and an even number of them meets at every edge.
[[nodiscard]] bool is_closed(const std::vector<std::array<std::uint32_t, 3>>& triangles);
/// A sheet with coincident points merged, and without flat or repeated triangles or unused points.
/// Mesh files often repeat a point for each triangle, which would make every triangle a body of its own.
[[nodiscard]] SoftMesh welded(const SoftMesh& sheet);

/// Of a solid or a closed sheet; otherwise 0.
[[nodiscard]] Real volume_of(const SoftMesh& mesh);
[[nodiscard]] Real volume_of(const SoftBody& body);

}  // namespace narrowscope
