#include "engine/shapes/mesh.hpp"

#include "engine/core/tolerances.hpp"
#include "engine/shapes/closest_point.hpp"

namespace narrowscope {
namespace {

using CornerKey = std::array<std::array<Real, 3>, 3>;

/// The same for a triangle's repeats, however they are wound or numbered.
CornerKey key_of(const Triangle& triangle) {
    CornerKey key{};
    for (int i = 0; i < 3; ++i)
        key[i] = {triangle.corners[i].x, triangle.corners[i].y, triangle.corners[i].z};
    std::sort(key.begin(), key.end());
    return key;
}

bool has_area(const Triangle& triangle) {
    const auto& [a, b, c] = triangle.corners;
    return length(area_normal(a, b, c)) > tolerance::rounding * std::max(length_squared(b - a), length_squared(c - a));
}

std::vector<StaticTree::Item> distinct_triangles(const MeshData& mesh) {
    std::vector<std::pair<CornerKey, std::int32_t>> keyed;
    for (std::size_t i = 0; i < mesh.triangles.size(); ++i) {
        if (has_area(mesh.triangle(i))) keyed.emplace_back(key_of(mesh.triangle(i)), static_cast<std::int32_t>(i));
    }
    std::sort(keyed.begin(), keyed.end());
    std::vector<StaticTree::Item> items;
    for (std::size_t i = 0; i < keyed.size(); ++i) {
        if (i > 0 && keyed[i].first == keyed[i - 1].first) continue;
        StaticTree::Item item{.index = keyed[i].second};
        for (const auto& corner : keyed[i].first)
            item.box.include({corner[0], corner[1], corner[2]});
        items.push_back(item);
    }
    return items;
}

}  // namespace

MeshData make_surface(std::vector<Vec3> vertices, std::vector<TriangleIndices> triangles) {
    assert(!triangles.empty());
    MeshData mesh{std::move(vertices), std::move(triangles)};
    for (const TriangleIndices& triangle : mesh.triangles) {
        for (const std::uint32_t corner : triangle)
            mesh.bounds.include(mesh.vertices[corner]);
    }
    mesh.tree = build_static_tree(distinct_triangles(mesh));
    return mesh;
}

Mesh make_mesh(std::vector<Vec3> vertices, std::vector<TriangleIndices> triangles) {
    return {std::make_shared<const MeshData>(make_surface(std::move(vertices), std::move(triangles)))};
}

}  // namespace narrowscope
