#include "engine/soft/soft_handlers.hpp"

#include "engine/rigid/islands.hpp"
#include "engine/soft/cluster_contacts.hpp"
#include "engine/soft/clusters.hpp"
#include "engine/soft/face_node_contact.hpp"
#include "engine/soft/face_rigid_contact.hpp"

namespace narrowscope {
namespace {

bool meet_by_clusters(const SoftBody& a, const SoftBody& b) {
    return collides_by_clusters(a) && collides_by_clusters(b);
}

}  // namespace

void detect_soft_rigid(SoftBody& soft, const RigidBody& rigid, std::uint32_t rigid_slot, const StepSettings& settings,
                       SoftPairTrace* trace) {
    if (collides_by_clusters(soft)) {
        find_cluster_contacts(soft, rigid, rigid_slot, settings, soft.cluster_contacts, trace);
        return;
    }
    find_node_contacts(soft, rigid, rigid_slot, settings, soft.rigid_contacts, trace);
    find_face_contacts(soft, rigid, rigid_slot, settings, soft.face_rigid_contacts, trace);
}

void detect_soft_soft(SoftBody& a, SoftBody& b, SoftPairTrace* trace) {
    if (meet_by_clusters(a, b)) {
        find_cluster_contacts(a, b, a.cluster_contacts, trace);
    } else if (&a == &b) {
        find_self_contacts(a, a.face_node_contacts, trace);
    } else {
        find_face_node_contacts(a, b, a.face_node_contacts, trace);
        find_face_node_contacts(b, a, b.face_node_contacts, trace);
    }
}

bool is_swept(const SoftBody& a, const SoftBody& b) {
    return a.collision.continuous && b.collision.continuous && !meet_by_clusters(a, b);
}

void wake_if_disturbed(RigidBody& rigid, std::uint32_t rigid_slot, const SoftBody& soft, Real time_step) {
    if (!rigid.is_dynamic()) return;
    const Real least_speed = sleep_speed(rigid);
    const auto disturb = [&](Real distance, const Vec3& velocity) {
        const Real speed = length(velocity);
        if (speed > least_speed && distance - soft.margin < 2 * time_step * speed) wake(rigid);
    };
    for (const NodeRigidContact& contact : soft.rigid_contacts)
        if (contact.body == rigid_slot) disturb(contact.distance, soft.nodes[contact.node].velocity);
    for (const FaceRigidContact& contact : soft.face_rigid_contacts)
        if (contact.body == rigid_slot)
            disturb(contact.distance, velocity_on_face(soft, contact.face, contact.weights));
    for (const ClusterContact& contact : soft.cluster_contacts)
        if (contact.other.slot == rigid_slot) disturb(contact.distance, velocity_of(soft, contact.on_cluster));
}

void forget_contacts(SoftBody& body) {
    body.rigid_contacts.clear();
    body.face_rigid_contacts.clear();
    body.face_node_contacts.clear();
    body.cluster_contacts.clear();
}

void forget_contacts_with(SoftBody& body, std::uint32_t slot) {
    const auto names_it = [&](const auto& contact) { return contact.body == slot; };
    std::erase_if(body.rigid_contacts, names_it);
    std::erase_if(body.face_rigid_contacts, names_it);
    std::erase_if(body.face_node_contacts, names_it);
    std::erase_if(body.cluster_contacts, [&](const ClusterContact& contact) { return contact.other.slot == slot; });
}

}  // namespace narrowscope
