#include "engine/soft/render_mesh.hpp"

#include "engine/shapes/closest_point.hpp"
#include "engine/spatial/static_tree.hpp"

#include <cassert>

namespace narrowscope {
namespace {

std::array<Vec3, 4> corners_seen_from(const SoftBody& body, std::size_t tetra, const Vec3& point) {
    std::array<Vec3, 4> corners{};
    for (std::size_t corner = 0; corner < 4; ++corner)
        corners[corner] = body.nodes[body.tetras[tetra].nodes[corner]].position - point;
    return corners;
}

RenderMesh::Vertex embed_vertex(const SoftBody& body, const StaticTree& tree, const Vec3& point) {
    std::uint32_t nearest = 0;
    Real least_gap = infinity;
    const auto box_gap = [&](std::int32_t node) { return gap_between(tree.nodes[node].box, {point, point}); };
    tree.search(box_gap, least_gap, [&](std::int32_t item) {
        const auto tetra = static_cast<std::uint32_t>(item);
        const Real gap = length(nearest_on_tetrahedron(corners_seen_from(body, tetra, point)).point);
        if (gap >= least_gap) return;
        least_gap = gap;
        nearest = tetra;
    });
    const auto [a, b, c, d] = corners_seen_from(body, nearest, point);
    const Vec3 along = inverse(Mat3{b - a, c - a, d - a}) * -a;
    return {nearest, {1 - along.x - along.y - along.z, along.x, along.y, along.z}};
}

}  // namespace

void embed_render_mesh(SoftBody& body, const SoftMesh& sheet, const Pose& pose) {
    assert(!body.tetras.empty());
    std::vector<StaticTree::Item> items;
    for (const SoftTetra& tetra : body.tetras) {
        Aabb box;
        for (const std::uint32_t node : tetra.nodes)
            box.include(body.nodes[node].position);
        items.push_back({box, static_cast<std::int32_t>(items.size())});
    }
    const StaticTree tree = build_static_tree(std::move(items));

    RenderMesh mesh{.triangles = sheet.triangles};
    for (const Vec3& point : sheet.points)
        mesh.vertices.push_back(embed_vertex(body, tree, pose.point(point)));
    body.render_mesh = std::make_shared<const RenderMesh>(std::move(mesh));
}

std::vector<Vec3> render_vertices(const SoftBody& body) {
    std::vector<Vec3> positions;
    if (!body.render_mesh) return positions;
    positions.reserve(body.render_mesh->vertices.size());
    for (const RenderMesh::Vertex& vertex : body.render_mesh->vertices) {
        Vec3 position{0};
        for (std::size_t corner = 0; corner < 4; ++corner)
            position += vertex.weights[corner] * body.nodes[body.tetras[vertex.tetra].nodes[corner]].position;
        positions.push_back(position);
    }
    return positions;
}

}  // namespace narrowscope
