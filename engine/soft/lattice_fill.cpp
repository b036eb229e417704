/// Filling a closed surface with tetrahedra.
#include "engine/shapes/mesh.hpp"
#include "engine/shapes/signed_distance.hpp"
#include "engine/soft/generators.hpp"

#include <cassert>
#include <map>
#include <utility>

namespace narrowscope {
namespace {

/// A cell whose centre is outside is kept if the surface comes this share of a cell near, so thin limbs stay whole.
constexpr Real kept_cell_reach = 0.45;
/// Drawing a node in may leave each of its tetrahedra no less than this share of its volume.
constexpr Real least_volume_kept = 0.3;
constexpr int drawing_rounds = 6;

/// By the parity of the crossings above the point. An edge belongs to exactly one of the triangles on either side.
bool is_enclosed(const MeshData& surface, const Vec3& point) {
    const auto crosses = [&](Vec3 from, Vec3 to) {
        if (from.z > to.z) std::swap(from, to);
        if (point.z < from.z || point.z >= to.z) return false;
        return (to.x - from.x) * (point.z - from.z) > (point.x - from.x) * (to.z - from.z);
    };
    bool inside = false;
    surface.tree.query({point, {point.x, infinity, point.z}}, [&](std::int32_t index) {
        const auto [a, b, c] = surface.triangle(static_cast<std::size_t>(index)).corners;
        if ((crosses(a, b) != crosses(b, c)) == crosses(c, a)) return;
        const Vec3 normal = cross(b - a, c - a);
        if (dot(a - point, normal) * normal.y > 0) inside = !inside;
    });
    return inside;
}

void drop_unused_points(SoftMesh& mesh) {
    std::vector<bool> used(mesh.points.size(), false);
    for (const auto& corners : mesh.tetras)
        for (const std::uint32_t corner : corners)
            used[corner] = true;
    std::vector<std::uint32_t> new_number(used.size());
    std::uint32_t count = 0;
    for (std::size_t index = 0; index < used.size(); ++index) {
        new_number[index] = count;
        if (used[index]) mesh.points[count++] = mesh.points[index];
    }
    mesh.points.resize(count);
    for (auto& corners : mesh.tetras)
        for (std::uint32_t& corner : corners)
            corner = new_number[corner];
}

void draw_onto_surface(SoftMesh& mesh, const Shape& surface) {
    const auto volume = [&](std::size_t tetra) {
        const auto [a, b, c, d] = mesh.tetras[tetra];
        return signed_volume(mesh.points[a], mesh.points[b], mesh.points[c], mesh.points[d]);
    };
    std::vector<Real> first_volumes;
    std::vector<std::vector<std::size_t>> tetras_at(mesh.points.size());
    for (std::size_t tetra = 0; tetra < mesh.tetras.size(); ++tetra) {
        first_volumes.push_back(volume(tetra));
        for (const std::uint32_t corner : mesh.tetras[tetra])
            tetras_at[corner].push_back(tetra);
    }
    std::map<std::uint32_t, Vec3> strides;
    for (const auto& corners : surface_of(mesh)) {
        for (const std::uint32_t node : corners) {
            if (strides.contains(node)) continue;
            const PointDistance nearest = signed_distance(surface, mesh.points[node]);
            strides[node] = -nearest.distance / drawing_rounds * nearest.normal;
        }
    }
    // In small strides, so that neighbours share the room that there is.
    const auto squashed = [&](std::size_t tetra) { return volume(tetra) / first_volumes[tetra] < least_volume_kept; };
    for (int round = 0; round < drawing_rounds; ++round) {
        for (const auto& [node, stride] : strides) {
            const Vec3 before = std::exchange(mesh.points[node], mesh.points[node] + stride);
            if (std::ranges::any_of(tetras_at[node], squashed)) mesh.points[node] = before;
        }
    }
}

}  // namespace

SoftMesh fill_with_tetras(const SoftMesh& closed_sheet, int resolution) {
    assert(resolution >= 2 && !closed_sheet.triangles.empty());
    const Mesh surface = make_mesh(closed_sheet.points, closed_sheet.triangles);
    const Shape shape = surface;
    const Vec3 half = surface.data->bounds.half_extents();
    if (std::min({half.x, half.y, half.z}) == 0) return {};

    const Vec3 cells = glm::max(Vec3{1}, round((resolution - 1.0) * half / largest_component(half)));
    const glm::ivec3 nodes{cells + 1.0};
    SoftMesh mesh = block_mesh({half, {nodes.x, nodes.y, nodes.z}});
    for (Vec3& point : mesh.points)
        point += surface.data->bounds.centre();

    const Real reach = kept_cell_reach * largest_component(2.0 * half / cells);
    std::erase_if(mesh.tetras, [&](const std::array<std::uint32_t, 4>& path) {
        const Vec3 cell_centre = (mesh.points[path.front()] + mesh.points[path.back()]) / 2.0;
        return !is_enclosed(*surface.data, cell_centre) && signed_distance(shape, cell_centre, reach).distance > reach;
    });
    drop_unused_points(mesh);
    draw_onto_surface(mesh, shape);
    return mesh;
}

}  // namespace narrowscope
