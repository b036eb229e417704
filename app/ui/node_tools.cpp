#include "app/ui/node_tools.hpp"

#include "app/explain/soft/elements.hpp"
#include "app/ui/editing.hpp"

namespace narrowscope::ui {
namespace {

/// Null if it is gone, or no longer has that node.
const SoftBody* body_with_node(const Session& session, ObjectId object, std::uint32_t node) {
    const SoftBody* body = session.live().world.soft(session.live().body_of(object));
    return body != nullptr && node < body->nodes.size() ? body : nullptr;
}

/// The anchor tool's first click selects a node, and its second ties that one.
std::optional<std::uint32_t> node_awaiting_anchor(const Session& session) {
    const std::optional<ChosenElement> chosen = selected_element(session);
    if (!chosen || chosen->element.kind != ElementKind::node || chosen->body->nodes[chosen->element.index].attached)
        return std::nullopt;
    return chosen->element.index;
}

}  // namespace

bool pulls(Tool tool, const Session& session) {
    return tool >= Tool::pull || (tool == Tool::move && session.playing());
}

std::string node_tool_hint(Tool tool, const Session& session, bool over_soft_body) {
    if (tool == Tool::pull) return "Drag a body to pull it by a spring, or a soft body by a node";
    if (tool == Tool::ball) return "Click where the ball should hit";
    if (tool == Tool::pin) return "Click a node to pin it, or to free it";
    if (tool == Tool::anchor) {
        const std::optional<std::uint32_t> node = node_awaiting_anchor(session);
        return node ? fmt::format("Now click the rigid body that will hold node {}", *node)
                    : "Click a node to anchor it, or to untie it";
    }
    if (!over_soft_body || tool != Tool::move) return {};
    return session.playing() ? "Click to inspect, or drag to pull a node"
                             : "Click to inspect. G pulls a node, P pins, A anchors";
}

bool click_with_node_tool(Ui& ui, Tool tool, const std::optional<PickedElement>& picked, ObjectId under) {
    Session& session = ui.session;
    if (tool != Tool::pin && tool != Tool::anchor) return false;
    if (const SoftBody* body = picked ? body_with_node(session, picked->object, picked->node) : nullptr) {
        const SoftNode node = body->nodes[picked->node];
        if (tool == Tool::pin) submit(ui, PinNode{picked->object, picked->node, !node.pinned()});
        if (tool == Tool::anchor && node.attached) submit(ui, AnchorNode{picked->object, {.node = picked->node}});
        session.select_element(picked->object, {ElementKind::node, picked->node});
        return true;
    }
    const std::optional<std::uint32_t> node = node_awaiting_anchor(session);
    if (tool != Tool::anchor || !node || session.scene().find_body(under) == nullptr) return false;
    if (submit(ui, AnchorNode{session.selection().objects[0], {.node = *node, .body = under}}))
        ui.notice = fmt::format("Node {} is anchored to \"{}\".", *node, session.name_of(under));
    return true;
}

}  // namespace narrowscope::ui
