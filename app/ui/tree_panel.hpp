#pragma once

#include "app/explain/tree_story.hpp"
#include "app/ui/tree_canvas.hpp"

namespace narrowscope::ui {

/// The broadphase's two trees as diagrams, and the steps of an insertion, a reinsertion or a search in them.
class TreePanel {
public:
    /// Adds the boxes that it points out to `marks`. While it has steps, it takes the arrow keys.
    void show(Ui& ui, DrawList& marks);
    [[nodiscard]] bool stepping() const { return !steps_.empty(); }
    /// With no event, the trees as they are.
    void tell(std::optional<TreeEvent> event) { mode_ = event ? static_cast<int>(*event) + 1 : 0; }

private:
    [[nodiscard]] TreeEvent event() const { return static_cast<TreeEvent>(mode_ - 1); }
    void refresh(const Session& session);
    void show_stepper(Ui& ui);
    void show_offer(Ui& ui) const;
    [[nodiscard]] TreeEmphasis emphasis(const Ui& ui, const TreeDiagrams& trees) const;
    void show_diagrams(Ui& ui, DrawList& marks);

    int mode_ = 0;  ///< 0 for the trees at the cursor; otherwise a `TreeEvent`, from 1.
    bool every_test_ = false;
    int step_ = 0;
    int followed_step_ = -1;
    std::array<TreeCanvas, 2> canvases_;
    TreeNode hovered_;

    std::tuple<std::uint64_t, int, bool> shown_key_;
    bool shown_every_test_ = false;
    TreeDiagrams trees_;
    std::vector<TreeStoryStep> steps_;
    bool has_subject_ = false;
    std::optional<std::int64_t> event_frame_;
};

}  // namespace narrowscope::ui
