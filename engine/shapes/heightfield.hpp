/// Terrain over a regular grid.
#pragma once

#include "engine/shapes/mesh.hpp"

namespace narrowscope {

/// Centred on the origin in X and Z. Rows run along Z and columns along X, from -X, -Z.
struct HeightfieldData {
    std::size_t rows = 0;
    std::size_t columns = 0;
    Real cell_size = 1;
    /// Vertex `row * columns + column`. Cell c, counted the same way, has triangles 2c and 2c + 1, split from
    /// (row, column + 1) to (row + 1, column).
    MeshData surface;
};

/// Needs at least two rows and columns, with `heights` given row by row.
[[nodiscard]] Heightfield make_heightfield(const std::vector<Real>& heights, std::size_t columns, Real cell_size);

/// The triangles of a mesh or heightfield; null for any other shape.
[[nodiscard]] const MeshData* surface_of(const Shape& shape);

}  // namespace narrowscope
