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
        search(gap, limit, visit, [](std::int32_t, Real) {});
    }

    /// As above; `note(node index, gap)` sees each node just before it is entered or pruned.
    template <typename Gap, typename Visit, typename Note>
    void search(Gap&& gap, const Real& limit, Visit&& visit, Note&& note) const {
        const auto descend = [&](const auto& again, const std::pair<Real, std::int32_t>& at) -> void {
            note(at.second, at.first);
            if (at.first > limit) return;
            const Node& node = nodes[at.second];
            if (node.is_leaf()) {
                visit(node.item);
                return;
            }
            const std::pair<Real, std::int32_t> first{gap(at.second + 1), at.second + 1};
            const std::pair<Real, std::int32_t> second{gap(node.second), node.second};
            again(again, std::min(first, second));
            again(again, std::max(first, second));
        };
        if (!nodes.empty()) descend(descend, {gap(0), 0});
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
