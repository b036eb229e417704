/// A box tree that is built once, for the triangles of a mesh and the children of a compound.
#pragma once

#include "engine/core/aabb.hpp"

#include <cstdint>
#include <vector>

namespace narrowscope {

struct StaticTree {
    struct Item {
        Aabb box;
        std::int32_t index = 0;
    };

    /// A branch's first child is the next node.
    struct Node {
        Aabb box;
        std::int32_t second = -1;  ///< A branch's second child.
        std::int32_t item = -1;    ///< A leaf's `Item::index`.

        [[nodiscard]] bool is_leaf() const { return item >= 0; }
    };

    std::vector<Node> nodes;  ///< The root comes first; empty without items.

    /// Walks down through the nodes that `enter(node index)` accepts, and gives the accepted leaves' items to `visit`.
    template <typename Enter, typename Visit>
    void traverse(Enter&& enter, Visit&& visit, std::int32_t from = 0) const {
        if (nodes.empty() || !enter(from)) return;
        if (nodes[from].is_leaf()) {
            visit(nodes[from].item);
            return;
        }
        traverse(enter, visit, from + 1);
        traverse(enter, visit, nodes[from].second);
    }

    /// Branch and bound. `gap(node index)` is a lower bound on the distance to anything under a node. Visits the items
    /// within `limit`, nearer branches first; `visit` may shrink the limit as it goes.
    template <typename Gap, typename Visit>
    void search(Gap&& gap, const Real& limit, Visit&& visit) const {
        if (!nodes.empty() && gap(0) <= limit) search_under(0, gap, limit, visit);
    }

    template <typename Gap, typename Visit>
    void search_under(std::int32_t node, Gap& gap, const Real& limit, Visit& visit) const {
        if (nodes[node].is_leaf()) {
            visit(nodes[node].item);
            return;
        }
        std::pair<Real, std::int32_t> nearer{gap(node + 1), node + 1};
        std::pair<Real, std::int32_t> farther{gap(nodes[node].second), nodes[node].second};
        if (farther < nearer) std::swap(nearer, farther);
        if (nearer.first <= limit) search_under(nearer.second, gap, limit, visit);
        if (farther.first <= limit) search_under(farther.second, gap, limit, visit);
    }

    /// Visits every item whose box overlaps `box`.
    template <typename Visit>
    void query(const Aabb& box, Visit&& visit) const {
        traverse([&](std::int32_t node) { return overlaps(nodes[node].box, box); }, visit);
    }
};

/// Splits at the median along the widest axis, so the height is logarithmic for any input.
[[nodiscard]] StaticTree build_static_tree(std::vector<StaticTree::Item> items);

}  // namespace narrowscope
