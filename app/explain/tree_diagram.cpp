#include "app/explain/tree_diagram.hpp"

#include "app/explain/overlays.hpp"

#include <fmt/format.h>

namespace narrowscope {

TreeDiagram::TreeDiagram(DynamicTree tree) : tree_(std::move(tree)), cost_(tree_.cost()) {
    std::vector<NodeIndex> branches;
    int column = 0;
    tree_.walk([&](NodeIndex at, int depth) {
        const auto index = static_cast<std::size_t>(at);
        if (index >= places_.size()) places_.resize(index + 1);
        places_[index] = {depth, static_cast<float>(column), column, column, depth};
        if (const DynamicTree::Node& node = tree_.node(at); node.is_leaf()) {
            if (node.item >= leaf_by_slot_.size()) leaf_by_slot_.resize(node.item + 1, no_node);
            leaf_by_slot_[node.item] = at;
            ++column;
        } else {
            branches.push_back(at);
        }
        return true;
    });
    // Backwards, so that children are placed before their parents.
    for (auto branch = branches.rbegin(); branch != branches.rend(); ++branch) {
        const TreePlace& left = place(tree_.node(*branch).children[0]);
        const TreePlace& right = place(tree_.node(*branch).children[1]);
        places_[static_cast<std::size_t>(*branch)] = {left.depth - 1, (left.column + right.column) / 2, left.first_leaf,
                                                      right.last_leaf, std::max(left.deepest, right.deepest)};
    }
}

bool TreeDiagram::has(NodeIndex node) const {
    return node >= 0 && node < std::ssize(places_) && place(node).depth >= 0;
}

NodeIndex TreeDiagram::leaf_of(std::uint32_t slot) const {
    return slot < leaf_by_slot_.size() ? leaf_by_slot_[slot] : no_node;
}

bool TreeDiagram::holds(NodeIndex top, NodeIndex node) const {
    return has(top) && has(node) && place(top).first_leaf <= place(node).first_leaf &&
           place(node).last_leaf <= place(top).last_leaf;
}

TreeDiagrams diagrams_of(const Broadphase& broadphase) {
    return {std::make_shared<TreeDiagram>(broadphase.moving_tree()),
            std::make_shared<TreeDiagram>(broadphase.fixed_tree())};
}

ObjectId object_of_leaf(const LiveScene& run, const DynamicTree& tree, NodeIndex leaf) {
    return run.object_of(run.world.broadphase().proxy(tree.node(leaf).item).body);
}

std::string node_text(const LiveScene& run, const TreeDiagram& diagram, NodeIndex node) {
    const DynamicTree& tree = diagram.tree();
    if (tree.node(node).is_leaf())
        return fmt::format("the leaf of {}", run.name_of(run.body_of(object_of_leaf(run, tree, node))));
    return node == tree.root() ? "the root" : fmt::format("a branch of {} leaves", diagram.place(node).leaves());
}

std::string area_text(Real area) {
    return area >= 1e3 && area < 1e9 ? fmt::format("{:.0f} m²", area) : fmt::format("{:.4g} m²", area);
}

std::vector<TreeMark> marks_of_node(const TreeDiagrams& trees, TreeNode node) {
    const DynamicTree& tree = trees[node.fixed]->tree();
    std::vector<TreeMark> marks{{node, tree.node(node.index).box, palette::ink, "Node under the mouse"}};
    if (tree.node(node.index).is_leaf()) return marks;
    for (const NodeIndex child : tree.node(node.index).children)
        marks.push_back({{node.fixed, child}, tree.node(child).box, palette::depth_ramp(1), "Its children", true});
    return marks;
}

std::vector<TreeMark> marks_of_body(const TreeDiagrams& trees, BodyId body) {
    std::vector<TreeMark> marks;
    for (const bool fixed : {false, true}) {
        const DynamicTree& tree = trees[fixed]->tree();
        for (NodeIndex at = trees[fixed]->leaf_of(body.index); at != no_node; at = tree.node(at).parent) {
            const bool leaf = tree.node(at).is_leaf();
            marks.push_back({{fixed, at},
                             tree.node(at).box,
                             leaf ? palette::depth_ramp(1) : palette::selection,
                             leaf ? "Leaf" : "Branches above it",
                             !leaf});
        }
    }
    return marks;
}

void draw_tree_marks(DrawList& list, const Session& session, std::span<const TreeMark> marks) {
    bool any_cut = false;
    for (const TreeMark& mark : marks) {
        Aabb box = mark.box;
        if (largest_component(box.half_extents()) >= plane_reach / 4) {
            const Aabb scene = framing_bounds(session).padded(0.5);
            for (int axis = 0; axis < 3; ++axis) {
                if (box.min[axis] <= -plane_reach / 4) box.min[axis] = std::min(scene.min[axis], box.max[axis]);
                if (box.max[axis] >= plane_reach / 4) box.max[axis] = std::max(scene.max[axis], box.min[axis]);
            }
            any_cut = true;
        }
        list.add_box(box, mark.colour, {mark.dashed ? 1.6F : 2.6F, mark.dashed});
        list.add_legend(mark.meaning, mark.colour, mark.dashed ? LegendMark::dashed : LegendMark::box);
    }
    if (any_cut) list.notes.emplace_back("A box that holds a plane has no end: it is cut to the scene");
}

}  // namespace narrowscope
