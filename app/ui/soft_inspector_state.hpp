/// What the soft inspector's files share.
#pragma once

#include "app/explain/soft/element_sheet.hpp"
#include "app/explain/soft/soft_story.hpp"
#include "app/ui/node_tools.hpp"
#include "app/ui/widgets.hpp"

namespace narrowscope::ui {

struct SoftInspectorState {
    // What the user chose.
    int body_tab = 0;
    int pair_tab = 0;
    int contact_tab = 0;
    ElementKind listed = ElementKind::node;
    std::optional<std::size_t> step;      ///< Of the story. Nothing stays on its summary as the frames change.
    std::optional<std::size_t> residual;  ///< Nothing is the last.

    // What follows from the session.
    Selection selection;
    std::optional<SoftStory> story;
    std::uint64_t story_version = 0;
};

// soft_inspector_elements.cpp
void show_sheet_rows(Ui& ui, std::span<const SheetRow> rows);
/// The selected element's values, or lists to choose one from.
void show_soft_elements(Ui& ui, SoftInspectorState& state, ObjectId object, Tool& tool);
/// The contacts between the two, from the lists of both.
void show_soft_pair_contacts(Ui& ui, ObjectPair pair);

// soft_inspector_steps.cpp
/// Name one body twice for its self collision. The step is drawn into `marks`.
void show_soft_steps(Ui& ui, SoftInspectorState& state, ObjectPair pair, DrawList& marks);

// soft_inspector_solver.cpp
void show_soft_solver(Ui& ui, SoftInspectorState& state, ObjectId object);

/// Small, muted and wrapped.
void show_remark(Ui& ui, std::string_view words);

}  // namespace narrowscope::ui
