#include "engine/soft/anchors.hpp"

#include <cassert>

namespace narrowscope {
namespace {

template <typename Predicate>
void remove_anchors_if(SoftBody& body, Predicate&& chosen) {
    for (const Anchor& anchor : body.anchors)
        if (chosen(anchor)) body.nodes[anchor.node].attached = false;
    std::erase_if(body.anchors, chosen);
}

}  // namespace

void add_anchor(SoftBody& body, std::uint32_t node, const RigidBody& rigid, std::uint32_t rigid_slot, Real influence) {
    assert(node < body.nodes.size() && influence >= 0 && influence <= 1);
    remove_anchor(body, node);
    body.nodes[node].attached = true;
    body.anchors.push_back({node, rigid_slot, rigid.pose.local_point(body.nodes[node].position), influence});
}

void remove_anchor(SoftBody& body, std::uint32_t node) {
    remove_anchors_if(body, [node](const Anchor& anchor) { return anchor.node == node; });
}

void remove_anchors_to(SoftBody& body, std::uint32_t rigid_slot) {
    remove_anchors_if(body, [rigid_slot](const Anchor& anchor) { return anchor.body == rigid_slot; });
}

void unpin(SoftBody& body, std::size_t node) {
    assert(node < body.nodes.size());
    body.nodes[node].inverse_mass = 1 / body.nodes[node].mass;
}

void wake_anchored_bodies(const SoftBody& body, std::span<RigidBody> rigid_bodies) {
    for (const Anchor& anchor : body.anchors)
        if (rigid_bodies[anchor.body].is_dynamic()) wake(rigid_bodies[anchor.body]);
}

}  // namespace narrowscope
