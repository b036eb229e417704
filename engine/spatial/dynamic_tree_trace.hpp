/// What a dynamic tree did, step by step.
#pragma once

#include "engine/core/aabb.hpp"

#include <cstdint>
#include <vector>

namespace narrowscope {

using NodeIndex = std::int32_t;
inline constexpr NodeIndex no_node = -1;

enum class TreeAction : std::uint8_t {
    keep,     ///< Update: the leaf `node` still contains the new box.
    descend,  ///< Insertion: went to `node`, whose centre is nearer than that of its sibling `other`.
    join,     ///< Insertion: `node` is the new branch over the newcomer and the leaf `other`.
    detach,   ///< Removal: the leaf `node` left, and its sibling `other` took their parent's place.
    refit,    ///< The ancestor `node` grew or shrank.
    fits,     ///< The ancestor `node` needed no change, so neither do those above it.
    enter,    ///< Traversal: the branch, or the pair of nodes, was hit and is opened.
    prune,    ///< Traversal: missed, so everything below is skipped.
    report,   ///< Traversal: the leaf, or the pair of leaves, was hit.
};

/// Carries the boxes as they were after the step, so it can be drawn without the tree.
struct TreeStep {
    TreeAction action = TreeAction::enter;
    NodeIndex node = no_node;
    NodeIndex other = no_node;  ///< In a tree-tree traversal, the second tree's node.
    Aabb box;
    Aabb other_box;
};

/// Operations append to it.
struct TreeTrace {
    std::vector<TreeStep> steps;
};

}  // namespace narrowscope
