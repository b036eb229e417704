#include "engine/soft/soft_mesh.hpp"

#include <bit>
#include <cassert>
#include <map>
#include <set>

namespace narrowscope {
namespace {

constexpr Real default_margin_per_extent = 0.01;
/// A node that only slivers touch would be all but massless, and any force would fling it away.
constexpr Real lightest_share_of_mean = 0.01;

using LinkEnds = std::pair<std::uint32_t, std::uint32_t>;

template <std::size_t Count>
void share_out(SoftBody& body, const std::array<std::uint32_t, Count>& nodes, Real measure) {
    for (const std::uint32_t node : nodes)
        body.nodes[node].mass += measure / Count;
}

template <std::size_t Count>
void note_edges(std::set<LinkEnds>& edges, const std::array<std::uint32_t, Count>& nodes) {
    for (std::size_t first = 0; first < Count; ++first)
        for (std::size_t second = first + 1; second < Count; ++second)
            edges.insert(std::minmax(nodes[first], nodes[second]));
}

Real area_of_face(const SoftBody& body, const SoftFace& face) {
    const Vec3& corner = body.nodes[face.nodes[0]].position;
    return length(cross(body.nodes[face.nodes[1]].position - corner, body.nodes[face.nodes[2]].position - corner)) / 2;
}

SoftTetra tetra_at_rest(const SoftBody& body, std::array<std::uint32_t, 4> nodes) {
    const auto edge = [&](std::size_t to) { return body.nodes[nodes[to]].position - body.nodes[nodes[0]].position; };
    if (dot(cross(edge(1), edge(2)), edge(3)) < 0) std::swap(nodes[2], nodes[3]);
    const Mat3 rest_edges{edge(1), edge(2), edge(3)};
    return {nodes, determinant(rest_edges) / 6, inverse(rest_edges)};
}

/// Joins the far corners of the triangles that share an edge, or the far ends of the edges that share a node.
std::set<LinkEnds> links_across_hinges(const SoftMesh& mesh) {
    std::set<LinkEnds> links;
    std::map<LinkEnds, std::uint32_t> last_wing;
    const auto add_wing = [&](const LinkEnds& hinge, std::uint32_t wing) {
        const auto [other, first] = last_wing.try_emplace(hinge, wing);
        if (!first) links.insert(std::minmax(other->second, wing));
        other->second = wing;
    };
    if (!mesh.tetras.empty()) return links;
    for (const auto& corners : mesh.triangles)
        for (std::size_t side = 0; side < 3; ++side)
            add_wing(std::minmax(corners[side], corners[(side + 1) % 3]), corners[(side + 2) % 3]);
    if (!mesh.triangles.empty()) return links;
    for (const auto& [from, to] : mesh.edges) {
        add_wing({from, from}, to);
        add_wing({to, to}, from);
    }
    return links;
}

/// Lists the links in rounds within which no two share a node, so a sweep favours no end of the body and the processor
/// can overlap their work.
void add_links_in_rounds(SoftBody& body, const std::set<LinkEnds>& ends, LinkKind kind) {
    std::vector<std::uint64_t> rounds_taken(body.nodes.size(), 0);
    std::array<std::vector<SoftLink>, 65> rounds;
    for (const auto& [a, b] : ends) {
        const Real rest_length = distance(body.nodes[a].position, body.nodes[b].position);
        if (rest_length == 0) continue;
        const auto round = static_cast<std::size_t>(std::countr_one(rounds_taken[a] | rounds_taken[b]));
        const std::uint64_t bit = round < 64 ? std::uint64_t{1} << round : 0;
        rounds_taken[a] |= bit;
        rounds_taken[b] |= bit;
        rounds[round].push_back({{a, b}, rest_length, kind});
    }
    for (const std::vector<SoftLink>& round : rounds)
        body.links.insert(body.links.end(), round.begin(), round.end());
}

/// Adds the cells, leaves each node's share of their measure as its mass, and returns their edges.
std::set<LinkEnds> add_cells(SoftBody& body, const SoftMesh& mesh) {
    std::set<LinkEnds> edges;
    for (const auto& corners : surface_of(mesh))
        body.faces.push_back({.nodes = corners});
    if (!mesh.tetras.empty()) {
        for (const auto& corners : mesh.tetras) {
            body.tetras.push_back(tetra_at_rest(body, corners));
            share_out(body, corners, body.tetras.back().rest_volume);
            note_edges(edges, corners);
        }
    } else if (!mesh.triangles.empty()) {
        for (const SoftFace& face : body.faces) {
            share_out(body, face.nodes, area_of_face(body, face));
            note_edges(edges, face.nodes);
        }
    } else {
        for (const auto& ends : mesh.edges) {
            share_out(body, ends, distance(mesh.points[ends[0]], mesh.points[ends[1]]));
            note_edges(edges, ends);
        }
    }
    return edges;
}

Real summed_mass(const SoftBody& body) {
    Real sum = 0;
    for (const SoftNode& node : body.nodes)
        sum += node.mass;
    return sum;
}

void scale_masses(SoftBody& body, Real mass) {
    const Real lightest = lightest_share_of_mean * summed_mass(body) / static_cast<Real>(body.nodes.size());
    for (SoftNode& node : body.nodes)
        node.mass = std::max(node.mass, lightest);
    const Real density = mass / summed_mass(body);
    for (SoftNode& node : body.nodes)
        node.mass *= density;
}

}  // namespace

SoftBody make_soft_body(const SoftMesh& mesh, const Pose& pose, Real mass) {
    assert(mass > 0 && !(mesh.edges.empty() && mesh.triangles.empty() && mesh.tetras.empty()));
    SoftBody body;
    Aabb bounds;
    for (const Vec3& point : mesh.points) {
        bounds.include(point);
        body.nodes.push_back({.position = pose.point(point)});
    }
    const std::set<LinkEnds> edges = add_cells(body, mesh);
    std::set<LinkEnds> bending = links_across_hinges(mesh);
    std::erase_if(bending, [&](const LinkEnds& ends) { return edges.contains(ends); });
    // The links solved last are the best satisfied, so the structural ones come last.
    add_links_in_rounds(body, bending, LinkKind::bending);
    add_links_in_rounds(body, edges, LinkKind::structural);
    scale_masses(body, mass);
    body.rest_volume = volume_of(mesh);
    finish_soft_body(body, largest_component(bounds.max - bounds.min));
    return body;
}

void finish_soft_body(SoftBody& body, Real longest_extent) {
    body.margin = default_margin_per_extent * longest_extent;
    body.rest_positions.clear();
    for (SoftNode& node : body.nodes) {
        node.predicted = node.position;
        node.inverse_mass = 1 / node.mass;
        body.rest_positions.push_back(node.position);
    }
    for (SoftFace& face : body.faces)
        face.rest_area = area_of_face(body, face);
    refresh_normals(body);
    refit_node_tree(body);
}

}  // namespace narrowscope
