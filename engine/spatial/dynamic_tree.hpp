/// A box tree for things that come, go and move, after Bullet's Dbvt.
/// Leaves hold items; every branch has two children and encloses both. No walk recurses, so any height is safe.
#pragma once

#include "engine/core/aabb.hpp"
#include "engine/core/prefetch.hpp"
#include "engine/core/small_vector.hpp"
#include "engine/spatial/dynamic_tree_trace.hpp"

#include <array>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

namespace narrowscope {

class DynamicTree {
public:
    struct alignas(64) Node {
        Aabb box;
        NodeIndex parent = no_node;
        std::array<NodeIndex, 2> children{no_node, no_node};
        std::uint32_t item = 0;  ///< What a leaf stands for.

        [[nodiscard]] bool is_leaf() const { return children[0] == no_node; }
        bool operator==(const Node&) const = default;
    };

    DynamicTree() = default;
    /// A balanced tree whose leaf `i` holds `boxes[i]` and item `i`.
    explicit DynamicTree(std::span<const Aabb> boxes);

    /// Returns the new leaf, which keeps its index until it is removed or the tree rebuilt.
    NodeIndex insert(const Aabb& box, std::uint32_t item, TreeTrace* trace = nullptr);
    void remove(NodeIndex leaf, TreeTrace* trace = nullptr);
    /// Gives the leaf exactly this box, and finds it a new place from the root.
    void reinsert(NodeIndex leaf, const Aabb& box, TreeTrace* trace = nullptr);
    /// Gives the leaf exactly this box where it is, and refits its ancestors. Cheaper, but it wears the tree.
    void resize(NodeIndex leaf, const Aabb& box, TreeTrace* trace = nullptr);
    enum class Renewal : std::uint8_t { reinsert, resize };
    /// Returns false if the leaf still contains `box`. Otherwise pads `box` by `margin`, stretches its leading sides
    /// by `travel` (the velocity times the time to look ahead) and gives it to the leaf.
    bool update(NodeIndex leaf, const Aabb& box, Real margin, const Vec3& travel = Vec3{0}, TreeTrace* trace = nullptr,
                Renewal renewal = Renewal::reinsert);
    /// Reinserts one leaf a pass, each reached by a different path, to undo the harm of an unlucky insertion order.
    void optimise(int passes, TreeTrace* trace = nullptr);
    /// Builds the branches afresh over the same leaves, and stores neighbours side by side. Every node gets a new
    /// index.
    void rebuild();
    /// Gives each leaf `boxes[item]` and refits every branch in place: cheaper than updates when all leaves move.
    void refit(std::span<const Aabb> boxes);

    [[nodiscard]] NodeIndex root() const { return root_; }
    [[nodiscard]] const Node& node(NodeIndex index) const { return nodes_[static_cast<std::size_t>(index)]; }
    [[nodiscard]] bool empty() const { return root_ == no_node; }
    [[nodiscard]] std::size_t leaf_count() const { return leaf_count_; }
    /// Since the tree was last built: 1 for each resized leaf, and 3 for each that was inserted or reinserted.
    [[nodiscard]] std::size_t wear() const { return wear_; }
    [[nodiscard]] Aabb bounds() const { return empty() ? Aabb{} : node(root_).box; }
    /// The number of levels: 0 when empty, 1 for a lone leaf.
    [[nodiscard]] int height() const;
    /// The summed surface area of the branches in m², which a random query's work is proportional to.
    /// Branches that hold an unbounded shape are left out, as they would drown the rest.
    [[nodiscard]] Real cost() const;

    /// Calls `enter(node index, depth)` from the root down, parents first, and skips what lies below a refused node.
    /// No callback of any traversal may change the tree.
    template <typename Enter>
    void walk(Enter&& enter) const {
        NodeIndex at = root_;
        int depth = 0;
        while (at != no_node) {
            if (enter(at, depth) && !node(at).is_leaf()) {
                at = node(at).children[0];
                ++depth;
                continue;
            }
            for (; at != root_ && node(node(at).parent).children[1] == at; --depth)
                at = node(at).parent;
            at = at == root_ ? no_node : node(node(at).parent).children[1];
        }
    }

    /// Calls `visit(item)` for every leaf that overlaps `box`.
    template <typename Visit>
    void query(const Aabb& box, Visit&& visit, TreeTrace* trace = nullptr) const {
        SmallVector<NodeIndex, 64> pending;
        if (!empty()) pending.push_back(root_);
        while (!pending.empty()) {
            for (NodeIndex at = pending.pop_back();; at = node(at).children[0]) {
                const bool hit = overlaps(node(at).box, box);
                if (trace) record_test(*trace, at, hit);
                if (hit && node(at).is_leaf()) visit(node(at).item);
                if (!hit || node(at).is_leaf()) break;
                pending.push_back(node(at).children[1]);
                prefetch_line(&node(node(at).children[1]));
            }
        }
    }

    struct Overlap {
        std::uint32_t box;  ///< Its index among the boxes that were asked about.
        std::uint32_t item;
    };
    /// Fills `found` with the leaves that overlap each box. It makes the tests that `query` would, but takes the boxes
    /// down side by side, so that no test waits for the one before it. A lone box goes in the same order as in `query`.
    void query_together(std::span<const Aabb> boxes, std::vector<Overlap>& found, TreeTrace* trace = nullptr) const;

    /// Calls `visit(item)` for the leaves that the ray enters, nearer branches first. `visit` returns how far the
    /// search must still reach: `max_distance` to see every leaf, or its nearest hit so far to prune what is behind.
    template <typename Visit>
    void cast_ray(const Ray& ray, Real max_distance, Visit&& visit, TreeTrace* trace = nullptr) const {
        std::vector<NodeIndex> pending;
        if (!empty()) pending.push_back(root_);
        while (!pending.empty()) {
            const NodeIndex at = pending.back();
            pending.pop_back();
            const bool hit = ray_entry(node(at).box, ray, max_distance).has_value();
            if (trace) record_test(*trace, at, hit);
            if (!hit) continue;
            if (node(at).is_leaf()) {
                max_distance = std::min<Real>(max_distance, visit(node(at).item));
                continue;
            }
            const auto [first, second] = node(at).children;
            const bool first_is_nearer = dot(node(second).box.centre() - node(first).box.centre(), ray.direction) >= 0;
            pending.push_back(first_is_nearer ? second : first);
            pending.push_back(first_is_nearer ? first : second);
        }
    }

    /// Calls `visit(item here, item in other)` for every two leaves that overlap. A tree against itself reports each
    /// pair once, and no leaf with itself.
    template <typename Visit>
    void query_pairs(const DynamicTree& other, Visit&& visit, TreeTrace* trace = nullptr) const {
        PendingPairs pending;
        if (!empty() && !other.empty()) pending.push_back({root_, other.root_});
        while (!pending.empty()) {
            const NodePair pair = pending.pop_back();
            if (split_pair(other, pair, pending, trace)) visit(node(pair.first).item, other.node(pair.second).item);
        }
    }

    bool operator==(const DynamicTree&) const = default;

private:
    struct NodePair {
        NodeIndex first;
        NodeIndex second;
    };
    using PendingPairs = SmallVector<NodePair, 256>;
    struct SortedLeaf;

    Node& edit(NodeIndex index) { return nodes_[static_cast<std::size_t>(index)]; }
    NodeIndex allocate(const Node& contents);
    NodeIndex join(NodeIndex first, NodeIndex second);
    NodeIndex join_by_halves(std::span<NodeIndex> leaves);
    NodeIndex join_around_middle(std::span<SortedLeaf> leaves, std::span<const Node> old_nodes, int depth);
    void replace_child(NodeIndex parent, NodeIndex child, NodeIndex replacement);
    void attach(NodeIndex leaf, TreeTrace* trace);
    void detach(NodeIndex leaf, TreeTrace* trace);
    void refit_upwards(NodeIndex ancestor, TreeTrace* trace);
    [[nodiscard]] Aabb box_around_children(NodeIndex branch) const;
    /// Queues the pairs below an overlapping pair. Returns whether it is two overlapping leaves.
    bool split_pair(const DynamicTree& other, NodePair pair, PendingPairs& pending, TreeTrace* trace) const;
    void record(TreeTrace* trace, TreeAction action, NodeIndex at, NodeIndex other = no_node) const;
    void record_test(TreeTrace& trace, NodeIndex at, bool hit) const;

    std::vector<Node> nodes_;
    std::vector<NodeIndex> free_nodes_;
    NodeIndex root_ = no_node;
    std::size_t leaf_count_ = 0;
    std::size_t wear_ = 0;
    std::uint32_t optimise_path_ = 0;  ///< Its bits, lowest first, lead to the next leaf to reinsert.
};

}  // namespace narrowscope
