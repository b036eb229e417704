/// The broadphase's trees laid out for drawing, and their nodes' boxes in the viewport.
#pragma once

#include "app/draw/draw_list.hpp"
#include "app/playback/session.hpp"

namespace narrowscope {

/// Leaves stand in columns 0, 1, 2, ... from left to right, and a branch midway between its children.
struct TreePlace {
    int depth = -1;  ///< -1 for a node that is not in the tree.
    float column = 0;
    int first_leaf = 0;  ///< The columns of the leaves below it.
    int last_leaf = 0;
    int deepest = 0;  ///< The depth of its deepest leaf.

    [[nodiscard]] std::size_t leaves() const { return static_cast<std::size_t>(last_leaf - first_leaf) + 1; }
};

class TreeDiagram {
public:
    explicit TreeDiagram(DynamicTree tree);

    [[nodiscard]] const DynamicTree& tree() const { return tree_; }
    [[nodiscard]] bool has(NodeIndex node) const;
    [[nodiscard]] const TreePlace& place(NodeIndex node) const { return places_[static_cast<std::size_t>(node)]; }
    /// The leaf of the body in that slot, or `no_node`.
    [[nodiscard]] NodeIndex leaf_of(std::uint32_t slot) const;
    /// Whether `node` is `top` or lies below it.
    [[nodiscard]] bool holds(NodeIndex top, NodeIndex node) const;
    [[nodiscard]] int height() const { return tree_.empty() ? 0 : place(tree_.root()).deepest + 1; }
    [[nodiscard]] Real cost() const { return cost_; }

private:
    DynamicTree tree_;
    std::vector<TreePlace> places_;
    std::vector<NodeIndex> leaf_by_slot_;
    Real cost_;
};

/// The moving tree, then the fixed one.
using TreeDiagrams = std::array<std::shared_ptr<const TreeDiagram>, 2>;
[[nodiscard]] TreeDiagrams diagrams_of(const Broadphase& broadphase);

struct TreeNode {
    bool fixed = false;
    NodeIndex index = no_node;

    bool operator==(const TreeNode&) const = default;
};

/// A box to point out, in the viewport and, if it is a node, in the diagram.
struct TreeMark {
    TreeNode node;
    Aabb box;
    Colour colour;
    std::string meaning;  ///< For the legend.
    bool dashed = false;
};

/// The object that a leaf stands for.
[[nodiscard]] ObjectId object_of_leaf(const LiveScene& run, const DynamicTree& tree, NodeIndex leaf);
/// "the leaf of crate", "a branch of 5 leaves", "the root".
[[nodiscard]] std::string node_text(const LiveScene& run, const TreeDiagram& diagram, NodeIndex node);

/// Square metres, in full where four digits would need an exponent.
[[nodiscard]] std::string area_text(Real area);

/// A node and its two children.
[[nodiscard]] std::vector<TreeMark> marks_of_node(const TreeDiagrams& trees, TreeNode node);
/// A body's leaf, and the branches from there to the root.
[[nodiscard]] std::vector<TreeMark> marks_of_body(const TreeDiagrams& trees, BodyId body);

/// Endless boxes are cut to the scene.
void draw_tree_marks(DrawList& list, const Session& session, std::span<const TreeMark> marks);

}  // namespace narrowscope
