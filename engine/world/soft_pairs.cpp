/// The narrowphase of pairs that hold a soft body, and of each soft body against itself.
#include "engine/soft/soft_handlers.hpp"
#include "engine/soft/soft_pair_trace.hpp"
#include "engine/world/soft_touches.hpp"
#include "engine/world/world.hpp"

namespace narrowscope {
namespace {

std::vector<Contact> touches_in_lists(const World& world, BodyId a, BodyId b) {
    if (!world.soft(a)) return touches_between(*world.rigid(a), a.index, *world.soft(b));
    if (!world.soft(b)) return touches_between(*world.soft(a), *world.rigid(b), b.index);
    return touches_between(*world.soft(a), *world.soft(b));
}

/// For a pair whose contacts have been taken out of the lists again.
void unlink_candidates(SoftPairTrace* trace) {
    if (!trace) return;
    for (SoftSearch& search : trace->searches)
        for (SoftCandidate& candidate : search.candidates)
            candidate.contact.reset();
}

}  // namespace

void World::test_soft_pair(Pair& pair, SoftPairTrace* trace) {
    const DispatchCell cell = dispatch(pair);
    broadphase_.cache().acquire_handler(pair).cell = cell;
    if (cell.algorithm == Algorithm::none) return;

    const auto [first, second] = cell.swapped ? std::pair{pair.b, pair.a} : std::pair{pair.a, pair.b};
    SoftBody& body = soft_[*slots_[first.index].soft_index];
    SoftBody* other = soft(second) ? &soft_[*slots_[second.index].soft_index] : nullptr;
    if (other) {
        detect_soft_soft(body, *other, trace);
        // Two bodies can rest on each other by their edges alone, and must not be reported apart then.
        if (is_swept(body, *other) && touches_between(body, *other).empty())
            for (const Contact& contact : edge_touches_between(body, *other))
                soft_touches_.push_back({pair.key, contact});
    } else {
        detect_soft_rigid(body, rigid_[second.index], second.index, settings_, trace);
    }
}

/// Leaves a tested pair's contacts to the solvers, or sets them aside if it is not solved.
void World::hand_over_soft_contacts(const Pair& pair, SoftPairTrace* trace) {
    const DispatchCell cell = dispatch(pair);
    if (cell.algorithm == Algorithm::none) return;
    const auto [first, second] = cell.swapped ? std::pair{pair.b, pair.a} : std::pair{pair.a, pair.b};
    SoftBody& body = soft_[*slots_[first.index].soft_index];
    SoftBody* other = soft(second) ? &soft_[*slots_[second.index].soft_index] : nullptr;
    if (is_solved(pair)) {
        if (!other) wake_if_disturbed(rigid_[second.index], second.index, body, settings_.time_step);
        return;
    }
    // The solvers act on whatever the lists hold.
    for (const Contact& contact : touches_in_lists(*this, pair.a, pair.b))
        soft_touches_.push_back({pair.key, contact});
    forget_contacts_with(body, second.index);
    if (other) forget_contacts_with(*other, first.index);
    unlink_candidates(trace);
}

std::vector<Contact> World::soft_contacts(const Pair& pair) const {
    std::vector<Contact> result = touches_in_lists(*this, pair.a, pair.b);
    for (const SoftTouch& touch : soft_touches_)
        if (touch.pair == pair.key) result.push_back(touch.contact);
    return result;
}

void World::test_self_collisions(const StepHooks& hooks) {
    for (SoftBody& body : soft_) {
        if (!body.collision.self) continue;
        const BodyId id = body_in(body.slot);
        detect_soft_soft(body, body, id == hooks.traced_self ? hooks.soft_self : nullptr);
        counts_.contacts += self_contacts(id).size();
    }
}

std::vector<Contact> World::self_contacts(BodyId id) const {
    return soft(id) ? touches_in_lists(*this, id, id) : std::vector<Contact>{};
}

}  // namespace narrowscope
