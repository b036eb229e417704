/// Triangle meshes.
#pragma once

#include "engine/shapes/shape.hpp"
#include "engine/spatial/static_tree.hpp"

#include <vector>

namespace narrowscope {

using TriangleIndices = std::array<std::uint32_t, 3>;

struct MeshData {
    std::vector<Vec3> vertices;
    std::vector<TriangleIndices> triangles;  ///< As given, so that a contact's triangle number is the file's.
    StaticTree tree;                         ///< Holds a repeated triangle once, and none of zero area.
    Aabb bounds;

    [[nodiscard]] Triangle triangle(std::size_t index) const {
        const TriangleIndices& corner = triangles[index];
        return {{vertices[corner[0]], vertices[corner[1]], vertices[corner[2]]}};
    }
};

/// Needs finite vertices, at least one triangle, and indices in range.
[[nodiscard]] Mesh make_mesh(std::vector<Vec3> vertices, std::vector<TriangleIndices> triangles);
[[nodiscard]] MeshData make_surface(std::vector<Vec3> vertices, std::vector<TriangleIndices> triangles);

}  // namespace narrowscope
