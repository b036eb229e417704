#include "engine/soft/cloth.hpp"

#include "engine/soft/soft_mesh.hpp"

#include <cassert>

namespace narrowscope {
namespace {

std::uint32_t grid_node(const Cloth& cloth, int x, int z) {
    return static_cast<std::uint32_t>(z * cloth.resolution[0] + x);
}

/// Links every node to the one `along_x` and `along_z` away. They are listed in two rounds within which no two share
/// a node, so a sweep favours no side of the cloth and the processor can overlap their work.
void add_grid_links(SoftBody& body, const Cloth& cloth, int along_x, int along_z, LinkKind kind) {
    const auto [columns, rows] = cloth.resolution;
    for (int round = 0; round < 2; ++round) {
        for (int z = 0; z + along_z < rows; ++z) {
            for (int x = std::max(0, -along_x); x < std::min(columns, columns - along_x); ++x) {
                const int place_in_chain = along_z > 0 ? z / along_z : x / along_x;
                if (place_in_chain % 2 != round) continue;
                const std::uint32_t from = grid_node(cloth, x, z);
                const std::uint32_t to = grid_node(cloth, x + along_x, z + along_z);
                body.links.push_back({{from, to}, distance(body.nodes[from].position, body.nodes[to].position), kind});
            }
        }
    }
}

void add_grid_faces(SoftBody& body, const Cloth& cloth, Real mass) {
    const auto [columns, rows] = cloth.resolution;
    const Real cells = Real{1} * (columns - 1) * (rows - 1);
    for (int z = 0; z + 1 < rows; ++z) {
        for (int x = 0; x + 1 < columns; ++x) {
            std::array corners{grid_node(cloth, x, z), grid_node(cloth, x, z + 1), grid_node(cloth, x + 1, z + 1),
                               grid_node(cloth, x + 1, z)};
            for (const std::uint32_t corner : corners)
                body.nodes[corner].mass += mass / cells / 4;
            // Alternating the diagonal lets folds look alike in both directions.
            if ((x + z) % 2 == 1) std::rotate(corners.begin(), corners.begin() + 1, corners.end());
            body.faces.push_back({.nodes = {corners[0], corners[1], corners[2]}});
            body.faces.push_back({.nodes = {corners[0], corners[2], corners[3]}});
        }
    }
}

}  // namespace

SoftBody make_cloth(const Cloth& cloth, const Pose& pose, Real mass) {
    const auto [columns, rows] = cloth.resolution;
    assert(columns >= 2 && rows >= 2 && cloth.size.x > 0 && cloth.size.y > 0 && mass > 0);
    SoftBody body;
    for (int z = 0; z < rows; ++z) {
        for (int x = 0; x < columns; ++x) {
            const Vec2 place = cloth.size * (Vec2{x, z} / Vec2{columns - 1, rows - 1} - 0.5);
            const Vec3 position = pose.point({place.x, 0, place.y});
            body.nodes.push_back({.position = position, .predicted = position});
        }
    }
    // The links solved last are the best satisfied, so the threads come last.
    add_grid_links(body, cloth, 2, 0, LinkKind::bending);
    add_grid_links(body, cloth, 0, 2, LinkKind::bending);
    add_grid_links(body, cloth, 1, 1, LinkKind::shear);
    add_grid_links(body, cloth, -1, 1, LinkKind::shear);
    add_grid_links(body, cloth, 1, 0, LinkKind::structural);
    add_grid_links(body, cloth, 0, 1, LinkKind::structural);
    add_grid_faces(body, cloth, mass);
    finish_soft_body(body, std::max(cloth.size.x, cloth.size.y));
    return body;
}

}  // namespace narrowscope
