#pragma once

#include "app/explain/pruner_view.hpp"
#include "app/ui/context.hpp"

namespace narrowscope::ui {

/// The static and the dynamic pruner: each one's mode, tree, bucket and replacement.
class PrunerPanel {
public:
    /// Adds the pruners' boxes to `marks`.
    void show(Ui& ui, DrawList& marks);

private:
    int boxes_ = 0;  ///< A `PrunerBoxes`.
};

}  // namespace narrowscope::ui
