#include "engine/soft/generators.hpp"

#include <cassert>

namespace narrowscope {
namespace {

using LatticePlace = std::array<int, 3>;

/// The six paths along a cell's edges from one corner to the opposite one are the six tetrahedra that fill it.
/// The paths lead away from the block's centre: the mesh is then symmetric, and no tetrahedron lies flat in the surface
/// of a ball.
void split_cell(SoftMesh& mesh, const LatticePlace& resolution, const LatticePlace& cell) {
    const LatticePlace stride{1, resolution[0], resolution[0] * resolution[1]};
    LatticePlace outwards{};
    int inner_corner = 0;
    for (std::size_t axis = 0; axis < 3; ++axis) {
        const bool low_side = cell[axis] < (resolution[axis] - 1) / 2;
        outwards[axis] = low_side ? -stride[axis] : stride[axis];
        inner_corner += stride[axis] * (low_side ? cell[axis] + 1 : cell[axis]);
    }
    std::array<std::size_t, 3> order{0, 1, 2};
    do {
        std::array<std::uint32_t, 4> path{static_cast<std::uint32_t>(inner_corner)};
        for (std::size_t leg = 0; leg < 3; ++leg)
            path[leg + 1] = static_cast<std::uint32_t>(static_cast<int>(path[leg]) + outwards[order[leg]]);
        mesh.tetras.push_back(path);
    } while (std::ranges::next_permutation(order).found);
}

}  // namespace

SoftMesh rope_mesh(const Rope& rope) {
    assert(rope.length > 0 && rope.resolution >= 2);
    SoftMesh mesh;
    for (std::uint32_t node = 0; node < static_cast<std::uint32_t>(rope.resolution); ++node) {
        mesh.points.push_back(rope.length * (node / (rope.resolution - 1.0) - 0.5) * x_axis);
        if (node > 0) mesh.edges.push_back({node - 1, node});
    }
    return mesh;
}

SoftMesh block_mesh(const Block& block) {
    const auto [columns, layers, rows] = block.resolution;
    assert(columns >= 2 && layers >= 2 && rows >= 2);
    const Vec3 cells{columns - 1, layers - 1, rows - 1};
    SoftMesh mesh;
    for (int z = 0; z < rows; ++z) {
        for (int y = 0; y < layers; ++y) {
            for (int x = 0; x < columns; ++x) {
                mesh.points.push_back(block.half_extents * (2.0 * Vec3{x, y, z} / cells - 1.0));
                if (x + 1 < columns && y + 1 < layers && z + 1 < rows) split_cell(mesh, block.resolution, {x, y, z});
            }
        }
    }
    return mesh;
}

SoftMesh ball_mesh(const Ball& ball) {
    assert(ball.radius > 0 && ball.resolution >= 3);
    SoftMesh mesh = block_mesh({Vec3{1}, {ball.resolution, ball.resolution, ball.resolution}});
    for (Vec3& point : mesh.points) {
        // Each nested cube becomes a sphere. The tangent spaces its nodes by equal angles.
        const Real shell = largest_component(abs(point));
        if (shell > 0) point = ball.radius * shell * normalize(tan(pi / 4 * point / shell));
    }
    if (!ball.hollow) return mesh;
    return welded({.points = mesh.points, .triangles = surface_of(mesh)});
}

}  // namespace narrowscope
