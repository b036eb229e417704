/// A soft body's surface as the continuous pass sees it: pieces in a tree that is fitted tightly to the solved paths.
#pragma once

#include "engine/core/fixed_vector.hpp"
#include "engine/soft/soft_body.hpp"

namespace narrowscope {

/// A face, or a link of a body that has no faces. Every node and edge belongs to just one piece, so that two pieces'
/// features are tested once however many pieces meet there.
struct SurfacePiece {
    FixedVector<std::uint32_t, 3> corners;
    FixedVector<std::uint32_t, 3> own_nodes;
    FixedVector<std::array<std::uint32_t, 2>, 3> own_edges;
};

struct SweptSurface {
    const SoftBody* body = nullptr;
    std::vector<SurfacePiece> pieces;  ///< Piece `i` is face `i`, if there are faces.
    std::vector<Aabb> node_boxes;
    DynamicTree tree;  ///< Leaf `i` holds piece `i`.

    explicit SweptSurface(const SoftBody& soft);

    /// Around each node's path less `drift`, padded. Taking out a motion that all share changes no gap, and keeps the
    /// boxes of a falling body small.
    void refit(const Vec3& drift, Real padding);
};

/// Calls `visit({p, q, r, s})` for each edge `pq` of piece `i` and `rs` of piece `j` whose boxes overlap, unless they
/// share a node.
template <typename Visit>
void for_each_near_edge_pair(const SweptSurface& a, std::uint32_t i, const SweptSurface& b, std::uint32_t j,
                             Visit&& visit) {
    for (const auto& [p, q] : a.pieces[i].own_edges) {
        const Aabb box = merged(a.node_boxes[p], a.node_boxes[q]);
        for (const auto& [r, s] : b.pieces[j].own_edges) {
            if (&a == &b && (p == r || p == s || q == r || q == s)) continue;
            if (overlaps(box, merged(b.node_boxes[r], b.node_boxes[s]))) visit(std::array{p, q, r, s});
        }
    }
}

}  // namespace narrowscope
