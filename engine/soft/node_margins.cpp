#include "engine/soft/node_margins.hpp"

namespace narrowscope {

Real static_margin(const SoftBody& soft, std::uint32_t node) {
    const Aabb& leaf = soft.node_tree.node(static_cast<NodeIndex>(node)).box;
    return leaf.max.x - std::max(soft.nodes[node].position.x, soft.nodes[node].predicted.x);
}

Real dynamic_margin(const SoftBody& soft, std::uint32_t node, const RigidBody& rigid, Real time_step) {
    const Real node_travel = distance(soft.nodes[node].position, soft.nodes[node].predicted);
    return static_margin(soft, node) + node_travel + time_step * rigid.top_speed();
}

}  // namespace narrowscope
