/// What the mouse does to a soft body's nodes: pull, pin and anchor.
#pragma once

#include "app/explain/soft/element_picking.hpp"
#include "app/ui/context.hpp"

namespace narrowscope::ui {

/// What the mouse does in the viewport. From `pull` on, the tools take hold of a soft body's nodes.
enum class Tool { move, rotate, scale, points, ball, pull, pin, anchor };

/// Whether a drag that starts on a soft body takes one node, rather than the whole body.
[[nodiscard]] bool pulls_nodes(Tool tool, const Session& session);

/// What the mouse would do now, for a note over the view. Empty if there is nothing to say.
[[nodiscard]] std::string node_tool_hint(Tool tool, const Session& session, bool over_soft_body);

/// A click with the pin or the anchor tool, on a soft body's element or else on the rigid body `under`.
/// Returns false if the tool has no use for it.
bool click_with_node_tool(Ui& ui, Tool tool, const std::optional<PickedElement>& picked, ObjectId under);

/// A node in the user's hand. The scene plays meanwhile, so that the rest of the body follows.
class NodePull {
public:
    NodePull(Ui& ui, const PickedElement& picked);

    void follow(Ui& ui, const Pointer& pointer, DrawList& marks);
    /// Pauses again if the scene was paused before.
    void release(Ui& ui) const;

private:
    ObjectId object_;
    std::uint32_t node_;
    bool was_playing_;
    std::optional<Vec3> held_at_;
    std::optional<std::int64_t> moved_in_frame_;
};

}  // namespace narrowscope::ui
