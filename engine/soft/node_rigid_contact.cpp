#include "engine/soft/node_rigid_contact.hpp"

#include "engine/shapes/signed_distance.hpp"
#include "engine/soft/node_margins.hpp"
#include "engine/soft/soft_pair_trace.hpp"

namespace narrowscope {

Aabb swept_bounds_of(const RigidBody& body, const StepSettings& settings) {
    const Twist twist = body.twist();
    const Vec3 travel = settings.time_step * twist.linear;
    const Aabb box = bounds_of(body).padded(settings.time_step * body.radius * length(twist.angular));
    return merged(box, {box.min + travel, box.max + travel});
}

void find_node_contacts(const SoftBody& soft, const RigidBody& rigid, std::uint32_t rigid_index,
                        const StepSettings& settings, std::vector<NodeRigidContact>& contacts, SoftPairTrace* trace) {
    const Transform frame(rigid.pose);
    const Vec3 centre = rigid.centre_of_mass();
    const auto judge = [&](NodeRigidContact& contact, SoftCandidate& candidate) {
        const SoftNode& node = soft.nodes[contact.node];
        if (node.attached) return CandidateVerdict::attached;
        if (node.pinned() && !rigid.is_dynamic()) return CandidateVerdict::immovable;

        candidate.limit = node.pinned() ? static_margin(soft, contact.node)
                                        : dynamic_margin(soft, contact.node, rigid, settings.time_step);
        const PointDistance nearest = signed_distance(rigid.shape, frame.local_point(node.position), candidate.limit);
        if (nearest.distance == infinity) return CandidateVerdict::too_far;
        contact.normal = frame.direction(nearest.normal);
        contact.distance = candidate.distance = nearest.distance;
        contact.point = candidate.other_point = node.position - nearest.distance * contact.normal;
        contact.lever_arm = node.position - centre;
        candidate.point = node.position;
        return nearest.distance > candidate.limit ? CandidateVerdict::too_far : CandidateVerdict::accepted;
    };

    const Aabb box = swept_bounds_of(rigid, settings);
    SoftSearch* search = start_search(trace, SoftSearchKind::node_rigid, soft.slot, rigid_index, box);
    const auto test_node = [&](std::uint32_t node) {
        NodeRigidContact contact{.node = node, .body = rigid_index, .friction = soft.friction * rigid.friction};
        SoftCandidate candidate{.element = {ElementKind::node, node}};
        candidate.verdict = judge(contact, candidate);
        file_candidate(candidate, contact, ElementKind::node_rigid_contact, contacts, search);
    };
    soft.node_tree.query(box, test_node, traversal_of(search));
}

}  // namespace narrowscope
