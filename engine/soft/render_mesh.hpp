/// A finer surface that follows a solid's tetrahedra. It is only drawn: it has no mass and meets nothing.
#pragma once

#include "engine/soft/soft_mesh.hpp"

namespace narrowscope {

/// Ties each of the sheet's points, placed by `pose`, to the tetrahedron that now holds it, or else to the nearest.
/// The body needs tetrahedra.
void embed_render_mesh(SoftBody& body, const SoftMesh& sheet, const Pose& pose = {});

/// Where the render mesh's vertices are now; empty if there is none.
[[nodiscard]] std::vector<Vec3> render_vertices(const SoftBody& body);

}  // namespace narrowscope
