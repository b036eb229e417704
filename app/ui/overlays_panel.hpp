/// The switches of the viewport's overlays.
#pragma once

#include "app/ui/context.hpp"

namespace narrowscope::ui {

class OverlaysPanel {
public:
    void show(Ui& ui);

private:
    void show_header(Ui& ui);

    int page_ = 0;
    bool had_soft_bodies_ = false;
    bool had_soft_selection_ = false;
};

/// The colouring and the cutting plane, on a plate over the viewport, while tetrahedra are drawn.
/// Returns the area that it covers.
ImRect show_tetra_controls(Ui& ui, ImVec2 top_right);

}  // namespace narrowscope::ui
