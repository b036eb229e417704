/// The narrowphase over a world's pairs, and the contacts that it leaves.
#include "engine/world/world.hpp"

namespace narrowscope {

bool default_near_callback(const World& world, const Pair& pair) {
    return !world.settings().dynamics || !world.handler(pair) || world.is_active(pair.a) || world.is_active(pair.b);
}

bool World::is_solved(const Pair& pair) const {
    const auto is_dynamic = [this](BodyId id) { return rigid_[id.index].is_dynamic() || soft(id); };
    return settings_.dynamics && pair.response == Response::block && !pair.ignored &&
           (is_dynamic(pair.a) || is_dynamic(pair.b));
}

void World::visit_next_pair(const StepHooks& hooks) {
    Pair& pair = broadphase_.cache().pairs()[pairs_visited_++];
    const bool tested = hooks.near_callback(*this, pair);
    const bool holds_soft = soft(pair.a) || soft(pair.b);
    SoftPairTrace* soft_trace = pair.key == hooks.traced_pair ? hooks.soft_pair : nullptr;
    if (tested) {
        ++counts_.pairs_tested;
        if (holds_soft)
            test_soft_pair(pair, soft_trace);
        else
            test_rigid_pair(pair, pair.key == hooks.traced_pair ? hooks.trace : nullptr);
    }
    modify_contacts(pair, hooks);
    if (tested && holds_soft) hand_over_soft_contacts(pair, soft_trace);

    const std::size_t count = contact_count(pair);
    const bool touching = count > 0;
    if ((touching || pair.touching) && reports_contacts(pair)) {
        const EventKind while_touching = pair.touching ? EventKind::contact_stay : EventKind::contact_begin;
        events_.push_back(event_for(touching ? while_touching : EventKind::contact_end, pair));
    }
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

void World::finish_narrowphase(const StepHooks& hooks) {
    test_self_collisions(hooks);
    for (Slot& slot : slots_)
        slot.edited = slot.moved = false;
}

void World::test_rigid_pair(Pair& pair, PairTrace* trace) {
    collide(collider_of(rigid_[pair.a.index]), collider_of(rigid_[pair.b.index]), settings_.narrowphase,
            broadphase_.cache().acquire_handler(pair), trace);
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
