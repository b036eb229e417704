/// What the mouse does to a soft body's nodes: pin and anchor.
#pragma once

#include "app/explain/soft/element_picking.hpp"
#include "app/ui/context.hpp"

namespace narrowscope::ui {

/// What the mouse does in the viewport. From `pull` on, the tools take hold of a soft body's nodes.
enum class Tool { move, rotate, scale, points, ball, pull, pin, anchor };

/// Whether a drag pulls a soft body by a node and a dynamic one by a spring, rather than placing the whole body.
[[nodiscard]] bool pulls(Tool tool, const Session& session);

/// What the mouse would do now, for a note over the view. Empty if there is nothing to say.
[[nodiscard]] std::string node_tool_hint(Tool tool, const Session& session, bool over_soft_body);

/// A click with the pin or the anchor tool, on a soft body's element or else on the rigid body `under`.
/// Returns false if the tool has no use for it.
bool click_with_node_tool(Ui& ui, Tool tool, const std::optional<PickedElement>& picked, ObjectId under);

}  // namespace narrowscope::ui
