/// Meshes for ropes and solids, centred on the origin. `make_soft_body` turns them into bodies; cloth is in cloth.hpp.
#pragma once

#include "engine/soft/soft_mesh.hpp"

namespace narrowscope {

/// Along X.
struct Rope {
    Real length = 2;
    int resolution = 24;  ///< Nodes; at least 2.

    bool operator==(const Rope&) const = default;
};

/// Six tetrahedra to a cell. Nodes are numbered with X fastest, then Y, then Z.
struct Block {
    Vec3 half_extents{0.5};
    std::array<int, 3> resolution{5, 5, 5};  ///< Nodes along each axis; at least 2.

    bool operator==(const Block&) const = default;
};

/// A block blown up into a sphere.
struct Ball {
    Real radius = 0.5;
    int resolution = 7;   ///< Nodes across; at least 3.
    bool hollow = false;  ///< Only the closed surface, to be held up by pressure.

    bool operator==(const Ball&) const = default;
};

[[nodiscard]] SoftMesh rope_mesh(const Rope& rope);
[[nodiscard]] SoftMesh block_mesh(const Block& block);
[[nodiscard]] SoftMesh ball_mesh(const Ball& ball);

/// Fills a closed sheet with a lattice of tetrahedra that has `resolution` nodes (at least 2) along its longest side.
/// Keeps the cells that are inside or near the surface, then draws the outer nodes onto it as far as the tetrahedra
/// keep their shape. The result has no tetrahedra if the sheet is flat.
[[nodiscard]] SoftMesh fill_with_tetras(const SoftMesh& closed_sheet, int resolution);

}  // namespace narrowscope
