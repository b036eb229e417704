#pragma once

#include "app/explain/dispatch_grid.hpp"
#include "app/ui/context.hpp"

namespace narrowscope::ui {

/// The dispatch table as a grid. A click on a cell highlights its pairs and offers its other handlers.
class DispatchPanel {
public:
    /// Adds what it highlights to `marks`.
    void show(Ui& ui, DrawList& marks);

private:
    void show_grid(Ui& ui, ImVec2 size);
    void show_cell(Ui& ui, TypePair cell, const ImRect& area);
    void show_choice(Ui& ui, TypePair cell) const;

    DispatchGrid grid_;
    std::uint64_t grid_version_ = 0;
    std::optional<TypePair> chosen_;
    std::optional<TypePair> hovered_;
};

}  // namespace narrowscope::ui
