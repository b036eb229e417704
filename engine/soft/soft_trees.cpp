#include "engine/soft/soft_trees.hpp"

#include "engine/soft/clusters.hpp"

namespace narrowscope {
namespace {

/// Grouping the faces as they lie at rest makes each branch one patch of the surface, which the cones rely on.
DynamicTree face_tree_at_rest(const SoftBody& body) {
    std::vector<Aabb> boxes(body.faces.size());
    for (std::size_t face = 0; face < boxes.size(); ++face)
        for (const std::uint32_t node : body.faces[face].nodes)
            boxes[face].include(body.rest_positions[node]);
    return DynamicTree(boxes);
}

void refit_face_tree(SoftBody& body) {
    if (body.face_tree.leaf_count() != body.faces.size()) body.face_tree = face_tree_at_rest(body);
    const auto leaf = [&](std::uint32_t node) -> const Aabb& {
        return body.node_tree.node(static_cast<NodeIndex>(node)).box;
    };
    thread_local std::vector<Aabb> boxes;
    boxes.resize(body.faces.size());
    std::ranges::transform(body.faces, boxes.begin(), [&](const SoftFace& face) {
        return merged(leaf(face.nodes[0]), merged(leaf(face.nodes[1]), leaf(face.nodes[2])));
    });
    body.face_tree.refit(boxes);
}

/// Visits the overlapping leaves of two separate branches. A face tree is balanced, so the recursion is shallow.
void query_branches(const DynamicTree& tree, NodeIndex first, NodeIndex second,
                    const std::function<void(std::uint32_t, std::uint32_t)>& visit, TreeTrace* trace) {
    const DynamicTree::Node& a = tree.node(first);
    const DynamicTree::Node& b = tree.node(second);
    TreeAction action = a.is_leaf() && b.is_leaf() ? TreeAction::report : TreeAction::enter;
    if (!overlaps(a.box, b.box)) action = TreeAction::prune;
    if (trace) trace->steps.push_back({action, first, second, a.box, b.box});
    if (action == TreeAction::report) visit(a.item, b.item);
    if (action != TreeAction::enter) return;

    const bool split_a = b.is_leaf() || (!a.is_leaf() && a.box.surface_area() >= b.box.surface_area());
    for (const NodeIndex child : (split_a ? a : b).children)
        query_branches(tree, split_a ? child : first, split_a ? second : child, visit, trace);
}

}  // namespace

void refit_trees(SoftBody& body) {
    refit_node_tree(body);
    refit_face_tree(body);
    refit_cluster_tree(body);
    body.cones.clear();
    if (body.collision.self && body.collision.cone_culling) body.cones = cones_of(body);
}

NormalCone merged(const NormalCone& a, const NormalCone& b) {
    const Real sum = length(a.axis + b.axis);
    if (sum < 1e-6) return {a.axis, pi};  // Opposite axes have no mean.
    const Real half_between = std::atan2(length(a.axis - b.axis), sum);
    return {(a.axis + b.axis) / sum, std::min(pi, std::max(a.half_angle, b.half_angle) + half_between)};
}

std::vector<NormalCone> cones_of(const SoftBody& body) {
    const DynamicTree& tree = body.face_tree;
    std::vector<NodeIndex> parents_first;
    tree.walk([&](NodeIndex at, int) {
        parents_first.push_back(at);
        return true;
    });
    std::vector<NormalCone> cones(parents_first.size());
    const auto cone = [&](NodeIndex at) -> NormalCone& { return cones[static_cast<std::size_t>(at)]; };
    for (auto at = parents_first.rbegin(); at != parents_first.rend(); ++at) {
        const DynamicTree::Node& node = tree.node(*at);
        cone(*at) = node.is_leaf() ? NormalCone{body.faces[node.item].normal, 0}
                                   : merged(cone(node.children[0]), cone(node.children[1]));
    }
    return cones;
}

void query_folded_pairs(const SoftBody& body, const std::function<void(std::uint32_t, std::uint32_t)>& visit,
                        TreeTrace* trace) {
    const DynamicTree& tree = body.face_tree;
    tree.walk([&](NodeIndex at, int) {
        const DynamicTree::Node& node = tree.node(at);
        if (node.is_leaf()) return false;
        const bool folded = !is_flat(body.cones[static_cast<std::size_t>(at)]);
        if (trace) trace->steps.push_back({folded ? TreeAction::enter : TreeAction::prune, at, at, node.box, node.box});
        if (folded) query_branches(tree, node.children[0], node.children[1], visit, trace);
        return folded;
    });
}

}  // namespace narrowscope
