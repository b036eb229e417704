/// The narrowphase of pairs that hold a soft body.
#include "engine/world/world.hpp"

namespace narrowscope {
namespace {

/// A node rests at its body's margin, and counts as touching up to this many margins from the surface.
constexpr Real touching_margins = 1.5;

Contact contact_of_node(const NodeRigidContact& found, const SoftBody& soft, const RigidBody& rigid, bool soft_is_a) {
    Contact contact;
    contact.point_a = found.point + found.distance * found.normal;
    contact.point_b = found.point;
    contact.normal = found.normal;
    contact.distance = found.distance;
    contact.relative_velocity = soft.nodes[found.node].velocity - collider_of(rigid).velocity_at(found.point);
    contact.feature = found.node;
    contact.normal_impulse = dot(found.impulse, found.normal);
    contact.friction_impulse = found.impulse - contact.normal_impulse * found.normal;
    if (!soft_is_a) {
        std::swap(contact.point_a, contact.point_b);
        contact.normal = -contact.normal;
        contact.relative_velocity = -contact.relative_velocity;
        contact.friction_impulse = -contact.friction_impulse;
    }
    return contact;
}

}  // namespace

void World::test_soft_pair(Pair& pair, SoftPairTrace*) {
    const DispatchCell cell = dispatch(pair);
    broadphase_.cache().acquire_handler(pair).cell = cell;
    if (cell.algorithm != Algorithm::soft_rigid) return;

    const bool soft_is_a = soft(pair.a) != nullptr;
    SoftBody& body = soft_[*slots_[(soft_is_a ? pair.a : pair.b).index].soft_index];
    const std::uint32_t rigid_slot = (soft_is_a ? pair.b : pair.a).index;
    if (is_solved(pair)) {
        collide(body, rigid_[rigid_slot], rigid_slot, settings_);
        return;
    }
    std::vector<NodeRigidContact> found;
    find_node_contacts(body, rigid_[rigid_slot], rigid_slot, settings_, found);
    for (const NodeRigidContact& contact : found)
        if (contact.distance <= touching_margins * body.margin)
            soft_touches_.push_back({pair.key, contact_of_node(contact, body, rigid_[rigid_slot], soft_is_a)});
}

std::vector<Contact> World::soft_contacts(const Pair& pair) const {
    const bool soft_is_a = soft(pair.a) != nullptr;
    const SoftBody& body = *soft(soft_is_a ? pair.a : pair.b);
    const BodyId other = soft_is_a ? pair.b : pair.a;

    std::vector<Contact> result;
    // The solver also keeps nodes that might arrive within the step; those are not touching yet.
    const auto report = [&](const NodeRigidContact& found) {
        if (found.distance <= touching_margins * body.margin)
            result.push_back(contact_of_node(found, body, rigid_[other.index], soft_is_a));
    };
    if (is_solved(pair)) {
        for (const NodeRigidContact& found : body.rigid_contacts)
            if (found.body == other.index) report(found);
    } else {
        for (const SoftTouch& touch : soft_touches_)
            if (touch.pair == pair.key) result.push_back(touch.contact);
    }
    return result;
}

void World::test_self_collisions(const StepHooks&) {}

std::vector<Contact> World::self_contacts(BodyId) const {
    return {};
}

}  // namespace narrowscope
