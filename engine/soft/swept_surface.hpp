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
    SoftBody* body = nullptr;
    std::vector<SurfacePiece> pieces;  ///< Piece `i` is face `i`, if there are faces.
    std::vector<Aabb> node_boxes;
    DynamicTree tree;  ///< Leaf `i` holds piece `i`.

    explicit SweptSurface(SoftBody& soft);

    /// Around each node's path less `drift`, padded. Taking out a motion that all share changes no gap, and keeps the
    /// boxes of a falling body small.
    void refit(const Vec3& drift, Real padding);
};

}  // namespace narrowscope
