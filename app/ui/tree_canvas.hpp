#pragma once

#include "app/explain/tree_diagram.hpp"
#include "app/ui/context.hpp"

namespace narrowscope::ui {

/// What to point out in the diagrams.
struct TreeEmphasis {
    std::vector<TreeMark> marks;
    std::vector<TreeNode> pruned;
    bool follow = false;  ///< Bring the first mark into view.
};

/// One tree's diagram. The wheel zooms and a drag pans; branches too narrow to draw become wedges.
class TreeCanvas {
public:
    /// Returns the node under the mouse, or `no_node`.
    NodeIndex show(Ui& ui, const TreeDiagram& diagram, bool fixed, const TreeEmphasis& emphasis, ImVec2 size);

private:
    void navigate(const ImRect& area, float widest_zoom);

    float zoom_ = 1;
    float middle_ = 0.5F;  ///< As a share of the tree's width.
};

}  // namespace narrowscope::ui
