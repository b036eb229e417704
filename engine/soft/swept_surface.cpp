#include "engine/soft/swept_surface.hpp"

namespace narrowscope {
namespace {

std::vector<SurfacePiece> bare_pieces(const SoftBody& body) {
    std::vector<SurfacePiece> pieces;
    pieces.reserve(body.faces.size());
    for (const SoftFace& face : body.faces)
        pieces.push_back({{face.nodes[0], face.nodes[1], face.nodes[2]}, {}, {}});
    if (!pieces.empty()) return pieces;
    for (const SoftLink& link : body.links)
        if (link.kind == LinkKind::structural) pieces.push_back({{link.nodes[0], link.nodes[1]}, {}, {}});
    return pieces;
}

/// Gives each node and edge to the first piece that has it.
void share_out_features(std::vector<SurfacePiece>& pieces, std::size_t node_count) {
    std::vector<bool> node_taken(node_count);
    std::vector<std::vector<std::uint32_t>> edges_taken(node_count);  // The higher ends, by the lower.
    for (SurfacePiece& piece : pieces) {
        for (std::size_t corner = 0; corner < piece.corners.size(); ++corner) {
            const std::uint32_t node = piece.corners[corner];
            if (!node_taken[node]) piece.own_nodes.push_back(node);
            node_taken[node] = true;

            const auto [low, high] = std::minmax(node, piece.corners[(corner + 1) % piece.corners.size()]);
            if (std::ranges::find(edges_taken[low], high) != edges_taken[low].end()) continue;
            edges_taken[low].push_back(high);
            piece.own_edges.push_back({low, high});
        }
    }
}

}  // namespace

SweptSurface::SweptSurface(const SoftBody& soft) : body(&soft), pieces(bare_pieces(soft)), tree(soft.face_tree) {
    share_out_features(pieces, soft.nodes.size());
}

void SweptSurface::refit(const Vec3& drift, Real padding) {
    node_boxes.clear();
    for (const SoftNode& node : body->nodes) {
        const Vec3 end = node.predicted - drift;
        node_boxes.push_back(Aabb{glm::min(node.position, end), glm::max(node.position, end)}.padded(padding));
    }
    std::vector<Aabb> boxes(pieces.size());
    for (std::size_t index = 0; index < pieces.size(); ++index)
        for (const std::uint32_t node : pieces[index].corners)
            boxes[index] = merged(boxes[index], node_boxes[node]);
    if (tree.leaf_count() == boxes.size()) {
        tree.refit(boxes);
    } else {
        tree = DynamicTree(boxes);
    }
}

}  // namespace narrowscope
