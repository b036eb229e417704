/// The narrowphase over a world's pairs, and the contacts that it leaves.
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

bool default_near_callback(const World& world, const Pair& pair) {
    return !world.settings().dynamics || !world.handler(pair) || world.is_active(pair.a) || world.is_active(pair.b);
}

bool World::is_solved(const Pair& pair) const {
    return settings_.dynamics && pair.response == Response::block;
}

void World::visit_next_pair(const StepHooks& hooks) {
    Pair& pair = broadphase_.cache().pairs()[pairs_visited_++];
    if (hooks.near_callback(*this, pair)) {
        ++counts_.pairs_tested;
        if (soft(pair.a) || soft(pair.b))
            test_soft_pair(pair);
        else
            test_rigid_pair(pair, pair.key == hooks.traced_pair ? hooks.trace : nullptr);
    }

    const std::size_t count = contact_count(pair);
    const bool touching = count > 0;
    if (touching != pair.touching)
        events_.push_back(event_for(touching ? EventKind::contact_begin : EventKind::contact_end, pair));
    pair.touching = touching;
    counts_.contacts += count;
    if (!touching) return;

    ++counts_.pairs_touching;
    // A static body put down inside a sleeper belongs to no island, so nothing else would wake that.
    if (is_solved(pair) && (slots_[pair.a.index].edited || slots_[pair.b.index].edited)) {
        wake(rigid_[pair.a.index]);
        wake(rigid_[pair.b.index]);
    }
}

void World::finish_narrowphase() {
    for (Slot& slot : slots_)
        slot.edited = slot.moved = false;
}

void World::test_rigid_pair(Pair& pair, PairTrace* trace) {
    collide(collider_of(rigid_[pair.a.index]), collider_of(rigid_[pair.b.index]), settings_.narrowphase,
            broadphase_.cache().acquire_handler(pair), trace);
}

void World::test_soft_pair(Pair& pair) {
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
        soft_touches_.push_back({pair.key, contact});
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
            if (touch.pair == pair.key) report(touch.contact);
    }
    return result;
}

std::vector<Contact> World::contacts(const Pair& pair) const {
    if (!handler(pair)) return {};
    if (soft(pair.a) || soft(pair.b)) return soft_contacts(pair);
    std::vector<Contact> result;
    for (const Manifold& manifold : handler(pair)->manifolds)
        result.insert(result.end(), manifold.contacts.begin(), manifold.contacts.end());
    return result;
}

std::size_t World::contact_count(const Pair& pair) const {
    if (!handler(pair)) return 0;
    return soft(pair.a) || soft(pair.b) ? soft_contacts(pair).size() : handler(pair)->contact_count();
}

}  // namespace narrowscope
