/// Why the two selected bodies do or do not collide, or the selected query does or does not hit the selected body.
#pragma once

#include "app/ui/context.hpp"

#include <memory>

namespace narrowscope::ui {

class Viewport;
struct WhyViewState;

class WhyView {
public:
    WhyView();
    ~WhyView();
    WhyView(const WhyView&) = delete;
    WhyView& operator=(const WhyView&) = delete;

    /// Offers the choice between the microscope and this view, if two things are selected. Returns whether this view
    /// is chosen.
    [[nodiscard]] bool show_tabs(Ui& ui);
    /// Fills the rest of the current ImGui region, and points things out in the viewport.
    void show(Ui& ui, Viewport& viewport);

    bool chosen = false;

private:
    std::unique_ptr<WhyViewState> state_;
};

}  // namespace narrowscope::ui
