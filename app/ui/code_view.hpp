/// Pseudocode with the step's lines lit, and its variables.
#pragma once

#include "app/explain/pseudocode.hpp"
#include "app/ui/context.hpp"

namespace narrowscope::ui {

/// What the widest listing needs, and the longest.
[[nodiscard]] ImVec2 code_size(const Ui& ui);

/// Each shows nothing for a step that has no pseudocode.
void show_listing(Ui& ui, const CodePlace& place, bool running = true);
void show_variables(Ui& ui, const CodePlace& place);
/// Both, under a heading.
void show_code(Ui& ui, const CodePlace& place);

}  // namespace narrowscope::ui
