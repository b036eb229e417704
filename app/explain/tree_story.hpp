/// A broadphase trace as steps, each with a sentence, the trees as they stood, and the boxes that it is about.
#pragma once

#include "app/explain/tree_diagram.hpp"
#include "app/playback/tree_inspection.hpp"

namespace narrowscope {

struct TreeStoryStep {
    std::string sentence;
    TreeDiagrams trees;
    std::vector<TreeMark> marks;  ///< The one to look at comes first.
    /// Pruned by this step: nothing in them can pair with the body that the search follows.
    std::vector<TreeNode> pruned;
    std::string_view line;  ///< The label of the pseudocode that it ran.
};

/// How the body's leaf was placed. Empty if that did not happen in the inspected frame.
[[nodiscard]] std::vector<TreeStoryStep> leaf_story(const LiveScene& run, const TreeInspection& inspection,
                                                    TreeEvent event);

/// Whether its search has so few tests that none needs folding away.
[[nodiscard]] bool is_short_search(const TreeInspection& inspection);

/// The traversal that made the pair. Empty if it was not made in the inspected frame.
/// Without `every_test`, each detour that cannot reach the pair is one step.
[[nodiscard]] std::vector<TreeStoryStep> search_story(const LiveScene& run, const TreeInspection& inspection,
                                                      bool every_test);

}  // namespace narrowscope
