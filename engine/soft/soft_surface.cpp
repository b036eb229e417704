/// The surface of a `SoftMesh`: finding, winding, welding and measuring it.
#include "engine/soft/soft_mesh.hpp"

#include <map>
#include <set>

namespace narrowscope {
namespace {

using CornerTriple = std::array<std::uint32_t, 3>;

CornerTriple in_rising_order(CornerTriple corners) {
    std::ranges::sort(corners);
    return corners;
}

std::vector<CornerTriple> unshared_faces(const SoftMesh& mesh) {
    std::vector<std::pair<CornerTriple, CornerTriple>> faces;
    faces.reserve(4 * mesh.tetras.size());
    for (auto [a, b, c, d] : mesh.tetras) {
        if (signed_volume(mesh.points[a], mesh.points[b], mesh.points[c], mesh.points[d]) < 0) std::swap(c, d);
        for (const CornerTriple& face : {CornerTriple{a, c, b}, {a, b, d}, {b, c, d}, {a, d, c}})
            faces.emplace_back(in_rising_order(face), face);
    }
    std::sort(faces.begin(), faces.end());
    std::vector<CornerTriple> surface;
    for (std::size_t index = 0; index < faces.size(); ++index) {
        const bool as_previous = index > 0 && faces[index - 1].first == faces[index].first;
        const bool as_next = index + 1 < faces.size() && faces[index + 1].first == faces[index].first;
        if (!as_previous && !as_next) surface.push_back(faces[index].second);
    }
    return surface;
}

using TrianglesByEdge = std::map<std::pair<std::uint32_t, std::uint32_t>, std::vector<std::size_t>>;

TrianglesByEdge triangles_by_edge(const std::vector<CornerTriple>& triangles) {
    TrianglesByEdge around;
    for (std::size_t index = 0; index < triangles.size(); ++index)
        for (std::size_t side = 0; side < 3; ++side)
            around[std::minmax(triangles[index][side], triangles[index][(side + 1) % 3])].push_back(index);
    return around;
}

bool runs_along(const CornerTriple& triangle, std::uint32_t from, std::uint32_t to) {
    const auto [a, b, c] = triangle;
    return (a == from && b == to) || (b == from && c == to) || (c == from && a == to);
}

/// Spreads the winding of `seed` over its connected piece, and returns the piece.
std::vector<std::size_t> spread_winding(std::vector<CornerTriple>& triangles, const TrianglesByEdge& around,
                                        std::size_t seed, std::vector<bool>& reached) {
    std::vector<std::size_t> piece{seed};
    reached[seed] = true;
    for (std::size_t next = 0; next < piece.size(); ++next) {
        const CornerTriple corners = triangles[piece[next]];
        for (std::size_t side = 0; side < 3; ++side) {
            const std::uint32_t from = corners[side];
            const std::uint32_t to = corners[(side + 1) % 3];
            const std::vector<std::size_t>& sharing = around.at(std::minmax(from, to));
            if (sharing.size() != 2) continue;
            for (const std::size_t other : sharing) {
                if (reached[other]) continue;
                reached[other] = true;
                // Neighbours that agree run along their edge in opposite directions.
                if (runs_along(triangles[other], from, to)) std::swap(triangles[other][1], triangles[other][2]);
                piece.push_back(other);
            }
        }
    }
    return piece;
}

Real cone_volume(const SoftMesh& mesh, const CornerTriple& base) {
    return signed_volume(mesh.points[0], mesh.points[base[0]], mesh.points[base[1]], mesh.points[base[2]]);
}

std::vector<CornerTriple> wound_alike(const SoftMesh& mesh) {
    std::vector<CornerTriple> triangles = mesh.triangles;
    const TrianglesByEdge around = triangles_by_edge(triangles);
    const bool closed = is_closed(triangles);
    std::vector<bool> reached(triangles.size(), false);
    for (std::size_t seed = 0; seed < triangles.size(); ++seed) {
        if (reached[seed]) continue;
        const std::vector<std::size_t> piece = spread_winding(triangles, around, seed, reached);
        Real volume = 0;
        for (const std::size_t index : piece)
            volume += cone_volume(mesh, triangles[index]);
        if (!closed || volume >= 0) continue;
        for (const std::size_t index : piece)
            std::swap(triangles[index][1], triangles[index][2]);
    }
    return triangles;
}

}  // namespace

std::vector<std::array<std::uint32_t, 3>> surface_of(const SoftMesh& mesh) {
    return mesh.tetras.empty() ? wound_alike(mesh) : unshared_faces(mesh);
}

bool is_closed(const std::vector<std::array<std::uint32_t, 3>>& triangles) {
    const auto even = [](const auto& edge) { return edge.second.size() % 2 == 0; };
    return !triangles.empty() && std::ranges::all_of(triangles_by_edge(triangles), even);
}

SoftMesh welded(const SoftMesh& sheet) {
    std::map<std::array<Real, 3>, std::uint32_t> first_at;
    std::vector<std::uint32_t> twin;
    for (const Vec3& point : sheet.points) {
        const auto index = static_cast<std::uint32_t>(twin.size());
        twin.push_back(first_at.try_emplace({point.x, point.y, point.z}, index).first->second);
    }

    SoftMesh result;
    std::set<CornerTriple> seen;
    std::vector<bool> used(twin.size(), false);
    for (const auto& [a, b, c] : sheet.triangles) {
        const CornerTriple corners{twin[a], twin[b], twin[c]};
        if (cross(sheet.points[b] - sheet.points[a], sheet.points[c] - sheet.points[a]) == Vec3{0}) continue;
        if (!seen.insert(in_rising_order(corners)).second) continue;
        result.triangles.push_back(corners);
        for (const std::uint32_t corner : corners)
            used[corner] = true;
    }

    std::vector<std::uint32_t> new_number(twin.size());
    for (std::size_t index = 0; index < twin.size(); ++index) {
        new_number[index] = static_cast<std::uint32_t>(result.points.size());
        if (used[index]) result.points.push_back(sheet.points[index]);
    }
    for (CornerTriple& corners : result.triangles)
        for (std::uint32_t& corner : corners)
            corner = new_number[corner];
    return result;
}

Real volume_of(const SoftMesh& mesh) {
    Real volume = 0;
    for (const auto& [a, b, c, d] : mesh.tetras)
        volume += std::abs(signed_volume(mesh.points[a], mesh.points[b], mesh.points[c], mesh.points[d]));
    if (mesh.tetras.empty() && is_closed(mesh.triangles))
        for (const CornerTriple& triangle : wound_alike(mesh))
            volume += cone_volume(mesh, triangle);
    return volume;
}

Real volume_of(const SoftBody& body) {
    if (body.rest_volume == 0) return 0;
    Real volume = 0;
    for (const SoftFace& face : body.faces) {
        const auto [a, b, c] = face.nodes;
        volume += signed_volume(body.nodes[0].position, body.nodes[a].position, body.nodes[b].position,
                                body.nodes[c].position);
    }
    return volume;
}

}  // namespace narrowscope
