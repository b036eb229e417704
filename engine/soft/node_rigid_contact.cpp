#include "engine/soft/node_rigid_contact.hpp"

#include "engine/rigid/islands.hpp"
#include "engine/shapes/signed_distance.hpp"
#include "engine/soft/node_margins.hpp"

namespace narrowscope {
namespace {

/// Whether the node is near enough, and fast enough, to change what holds the body.
bool disturbs(const SoftBody& soft, const NodeRigidContact& contact, const RigidBody& rigid, Real h) {
    const Real speed = length(soft.nodes[contact.node].velocity);
    return speed > sleep_speed(rigid) && contact.distance - soft.margin < 2 * h * speed;
}

}  // namespace

Aabb swept_bounds_of(const RigidBody& body, const StepSettings& settings) {
    const Twist twist = body.twist();
    const Vec3 travel = settings.time_step * twist.linear;
    const Aabb box = bounds_of(body).padded(settings.time_step * body.radius * length(twist.angular));
    return merged(box, {box.min + travel, box.max + travel});
}

void find_node_contacts(const SoftBody& soft, const RigidBody& rigid, std::uint32_t rigid_index,
                        const StepSettings& settings, std::vector<NodeRigidContact>& contacts, TreeTrace* trace) {
    const Transform frame(rigid.pose);
    const Vec3 centre = rigid.centre_of_mass();
    const auto test_node = [&](std::uint32_t index) {
        const SoftNode& node = soft.nodes[index];
        if (node.attached || (node.pinned() && !rigid.is_dynamic())) return;
        const Real reach =
            node.pinned() ? static_margin(soft, index) : dynamic_margin(soft, index, rigid, settings.time_step);
        const PointDistance nearest = signed_distance(rigid.shape, frame.local_point(node.position), reach);
        if (nearest.distance > reach) return;
        const Vec3 normal = frame.direction(nearest.normal);
        contacts.push_back({.node = index,
                            .body = rigid_index,
                            .point = node.position - nearest.distance * normal,
                            .normal = normal,
                            .distance = nearest.distance,
                            .friction = soft.friction * rigid.friction,
                            .lever_arm = node.position - centre});
    };
    soft.node_tree.query(swept_bounds_of(rigid, settings), test_node, trace);
}

std::size_t collide(SoftBody& soft, RigidBody& rigid, std::uint32_t rigid_index, const StepSettings& settings,
                    TreeTrace* trace) {
    const std::size_t first = soft.rigid_contacts.size();
    find_node_contacts(soft, rigid, rigid_index, settings, soft.rigid_contacts, trace);
    for (std::size_t index = first; index < soft.rigid_contacts.size() && rigid.is_dynamic(); ++index)
        if (disturbs(soft, soft.rigid_contacts[index], rigid, settings.time_step)) wake(rigid);
    return soft.rigid_contacts.size() - first;
}

}  // namespace narrowscope
