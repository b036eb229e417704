/// What the broadphase did in one step for one body or one pair.
#pragma once

#include "engine/core/ids.hpp"
#include "engine/spatial/dynamic_tree.hpp"

#include <optional>

namespace narrowscope {

/// Why a body's leaf was touched.
enum class LeafCause : std::uint8_t {
    added,       ///< It had no leaf.
    woken,       ///< From the fixed tree to the moving one.
    teleported,  ///< Its box no longer met its leaf.
    rested,      ///< From the moving tree to the fixed one.
    moved,       ///< It was reinserted if its box had left its leaf, and kept otherwise.
    drifted,     ///< The same in a large tree, where the leaf is resized instead.
};

/// One call on one tree.
struct TreeOperation {
    LeafCause cause = LeafCause::added;
    bool in_fixed_tree = false;
    NodeIndex leaf = no_node;
    Aabb box;  ///< What the call was given; for a removal, the leaf's box.
    DynamicTree before;
    DynamicTree after;
    TreeTrace trace;
};

/// One traversal in search of pairs.
struct PairSearch {
    BodyId seeker;  ///< Whose leaf was sent down the tree. If not valid, the whole moving tree was.
    bool in_fixed_tree = false;
    TreeTrace trace;
};

/// Set `body`, and `partner` for a pair; the broadphase fills in the rest. It never changes a result.
struct BroadphaseTrace {
    BodyId body;
    BodyId partner;

    std::vector<TreeOperation> operations;  ///< On the leaf of `body`, leaving out the trees' own optimisation.
    std::optional<PairSearch> search;       ///< The first that met the two.
};

}  // namespace narrowscope
