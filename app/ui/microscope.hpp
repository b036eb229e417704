/// The pair inspector: the selected pair's test, step by step, beside the scene or filling the window.
#pragma once

#include "app/draw/draw_list.hpp"
#include "app/ui/context.hpp"

#include <memory>

namespace narrowscope::ui {

struct MicroscopeState;

class Microscope {
public:
    Microscope();
    ~Microscope();
    Microscope(const Microscope&) = delete;
    Microscope& operator=(const Microscope&) = delete;

    /// Fills the current ImGui region, in the wide layout if `ui.inspector_maximised`. Needs a rigid pair, or a query
    /// and a body.
    void show(Ui& ui);

    /// Adds the current step's marks to the main viewport's list. Does nothing without a selected pair.
    void add_marks(Ui& ui, DrawList& list);

private:
    std::unique_ptr<MicroscopeState> state_;
};

/// Asks the window to open the line of `narrowscope pair` that is on the clipboard, or reports why it cannot.
void paste_pair(Ui& ui);

}  // namespace narrowscope::ui
