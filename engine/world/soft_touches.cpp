#include "engine/world/soft_touches.hpp"

#include "engine/soft/cluster_contacts.hpp"
#include "engine/soft/edge_contact.hpp"
#include "engine/soft/face_rigid_contact.hpp"

namespace narrowscope {
namespace {

template <typename SoftContact>
bool is_touch(const SoftContact& found, Real margin) {
    return found.distance <= touching_margins * margin;
}

/// The owner of the list is A.
template <typename SoftContact>
Contact as_pair_contact(const SoftContact& found, std::uint32_t feature, const Vec3& relative_velocity) {
    Contact contact;
    contact.point_a = found.point + found.distance * found.normal;
    contact.point_b = found.point;
    contact.normal = found.normal;
    contact.distance = found.distance;
    contact.relative_velocity = relative_velocity;
    contact.feature = feature;
    contact.normal_impulse = dot(found.impulse, found.normal);
    contact.friction_impulse = found.impulse - contact.normal_impulse * found.normal;
    return contact;
}

Contact seen_from_b(Contact contact) {
    std::swap(contact.point_a, contact.point_b);
    contact.normal = -contact.normal;
    contact.relative_velocity = -contact.relative_velocity;
    contact.friction_impulse = -contact.friction_impulse;
    return contact;
}

/// From the lists of `a` alone.
std::vector<Contact> touches_listed_by(const SoftBody& a, const SoftBody& b, bool all_listed) {
    std::vector<Contact> touches;
    for (const FaceNodeContact& found : a.face_node_contacts) {
        if (found.body != b.slot || found.continuous || !(all_listed || is_touch(found, found.margin))) continue;
        const Vec3 velocity = a.nodes[found.node].velocity - velocity_on_face(b, found.face, found.weights);
        touches.push_back(as_pair_contact(found, found.node, velocity));
    }
    for (const ClusterContact& found : a.cluster_contacts) {
        if (found.other.slot != b.slot || !(all_listed || is_touch(found, found.margin))) continue;
        const Vec3 velocity = velocity_of(a, found.on_cluster) - velocity_of(b, found.on_other);
        touches.push_back(as_pair_contact(found, found.cluster, velocity));
    }
    return touches;
}

}  // namespace

std::vector<Contact> touches_between(const SoftBody& a, const RigidBody& b, std::uint32_t slot_of_b, bool all_listed) {
    const Collider rigid = collider_of(b);
    std::vector<Contact> touches;
    touches.reserve(static_cast<std::size_t>(std::ranges::count(a.rigid_contacts, slot_of_b, &NodeRigidContact::body)));
    const auto add = [&](const auto& found, std::uint32_t feature, const Vec3& velocity) {
        touches.push_back(as_pair_contact(found, feature, velocity - rigid.velocity_at(found.point)));
    };
    for (const NodeRigidContact& found : a.rigid_contacts)
        if (found.body == slot_of_b && (all_listed || is_touch(found, a.margin)))
            add(found, found.node, a.nodes[found.node].velocity);
    for (const FaceRigidContact& found : a.face_rigid_contacts)
        if (found.body == slot_of_b && (all_listed || (is_touch(found, a.margin) && !is_at_corner(found.weights))))
            add(found, found.face, velocity_on_face(a, found.face, found.weights));
    for (const ClusterContact& found : a.cluster_contacts)
        if (found.other.slot == slot_of_b && (all_listed || is_touch(found, found.margin)))
            add(found, found.cluster, velocity_of(a, found.on_cluster));
    return touches;
}

std::vector<Contact> touches_between(const RigidBody& a, std::uint32_t slot_of_a, const SoftBody& b, bool all_listed) {
    std::vector<Contact> touches = touches_between(b, a, slot_of_a, all_listed);
    std::ranges::transform(touches, touches.begin(), seen_from_b);
    return touches;
}

std::vector<Contact> touches_between(const SoftBody& a, const SoftBody& b, bool all_listed) {
    std::vector<Contact> touches = touches_listed_by(a, b, all_listed);
    if (&a != &b) std::ranges::transform(touches_listed_by(b, a, all_listed), std::back_inserter(touches), seen_from_b);
    return touches;
}

std::vector<Contact> edge_touches_between(const SoftBody& a, const SoftBody& b) {
    std::vector<Contact> touches;
    for (const EdgeContact& found : find_edge_contacts(a, b)) {
        Contact touch;
        touch.distance = length(found.gap.offset);
        if (!is_touch(touch, found.margin)) continue;
        for (std::size_t end = 0; end < 4; ++end) {
            const SoftNode& node = (end < 2 ? a : b).nodes[found.nodes[end]];
            if (end < 2) touch.point_a += found.gap.weights[end] * node.position;
            touch.relative_velocity += found.gap.weights[end] * node.velocity;
        }
        touch.point_b = touch.point_a - found.gap.offset;
        touch.normal = found.gap.offset / touch.distance;
        touches.push_back(touch);
    }
    return touches;
}

}  // namespace narrowscope
