/// The pair inspector: the selected pair's test, step by step, beside the scene or filling the window.
#pragma once

#include "app/draw/draw_list.hpp"
#include "app/ui/context.hpp"

#include <memory>

namespace narrowscope {
struct Experiment;
}

namespace narrowscope::ui {

struct MicroscopeState;
class View3d;

enum class MicroscopeTab : std::uint8_t { steps, contacts, compare, force };

class Microscope {
public:
    Microscope();
    ~Microscope();
    Microscope(const Microscope&) = delete;
    Microscope& operator=(const Microscope&) = delete;

    /// Fills the current ImGui region, in the wide layout if `ui.inspector_maximised`. Needs a rigid pair, or a query
    /// and a body.
    void show(Ui& ui);

    /// For an audience: both views over the step's sentence and its pseudocode, with no tabs.
    void show_lecture(Ui& ui);

    /// Of the selection's test; 0 if it has none.
    [[nodiscard]] std::size_t step_count(Ui& ui);
    /// The lecture layout with no controls, at that step or else at the present one.
    void show_still(Ui& ui, std::optional<std::size_t> step);

    /// Starts the selected pair afresh with these settings, once any seek is over.
    void prepare(const Experiment& experiment, MicroscopeTab tab);
    [[nodiscard]] const Experiment& experiment() const;
    /// Changes whenever the steps are made again.
    [[nodiscard]] std::uint64_t revision() const;

    /// One of the two views as it was last shown, and a list to draw in it in this frame.
    [[nodiscard]] const View3d& view(bool minkowski) const;
    [[nodiscard]] DrawList& extra_marks(bool minkowski);

    /// Adds the current step's marks to the main viewport's list. Does nothing without a selected pair.
    void add_marks(Ui& ui, DrawList& list);

private:
    std::unique_ptr<MicroscopeState> state_;
};

/// Asks the window to open the line of `narrowscope pair` that is on the clipboard, or reports why it cannot.
void paste_pair(Ui& ui);

}  // namespace narrowscope::ui
