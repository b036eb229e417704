/// The inspector of a soft body, or of a pair with one: its elements, its solver, and how its contacts were found.
#pragma once

#include "app/draw/draw_list.hpp"
#include "app/ui/context.hpp"

#include <memory>

namespace narrowscope::ui {

class PropertiesPanel;
class Viewport;
struct SoftInspectorState;

/// Whether the selection is one soft body, or a pair with at least one.
[[nodiscard]] bool inspects_soft_body(const Session& session);

class SoftInspector {
public:
    SoftInspector();
    ~SoftInspector();
    SoftInspector(const SoftInspector&) = delete;
    SoftInspector& operator=(const SoftInspector&) = delete;

    /// Needs `inspects_soft_body`. The properties are its first tab, and the steps draw in the viewport.
    void show(Ui& ui, PropertiesPanel& properties, Viewport& viewport);
    /// For the present selection.
    void open_tab(const Session& session, bool solver);

private:
    std::unique_ptr<SoftInspectorState> state_;
};

}  // namespace narrowscope::ui
