/// The narrowphase over a world's pairs, and the contacts that it leaves.
#include "engine/core/prefetch.hpp"
#include "engine/core/threads.hpp"
#include "engine/world/world.hpp"

namespace narrowscope {
namespace {

struct EarlyTest {
    const Manifold* manifold = nullptr;   ///< If the pair has exactly one.
    std::optional<std::size_t> contacts;  ///< Unset for a pair that waits for its turn.
};

/// A large scene's manifolds do not fit the cache, and waiting for one takes as long as testing it. Its head is fetched
/// first, since that says how many contacts follow.
void prefetch_ahead(const World& world, std::span<const Pair> pairs, std::span<const EarlyTest> tests,
                    std::size_t index) {
    constexpr std::size_t lead = 3;
    if (index + 2 * lead >= tests.size()) return;
    if (const Manifold* later = tests[index + 2 * lead].manifold) prefetch(&later->closest, later->contacts.begin());
    const Manifold* sooner = tests[index + lead].manifold;
    if (sooner == nullptr) return;
    const Pair& pair = pairs[index + lead];
    prefetch(*world.handler(pair));
    const RigidBody& b = *world.rigid(pair.b);
    prefetch(&b, &b.predicted);
    if (!pair.touching) return;
    prefetch(sooner, &sooner->closest);
    prefetch(sooner->contacts.begin(), sooner->contacts.end());
}

}  // namespace

bool default_near_callback(const World& world, const Pair& pair) {
    return !world.settings().dynamics || !world.handler(pair) || world.is_active(pair.a) || world.is_active(pair.b);
}

bool World::is_solved(const Pair& pair) const {
    const auto is_dynamic = [this](BodyId id) { return rigid_[id.index].is_dynamic() || soft(id); };
    return settings_.dynamics && pair.response == Response::block && !pair.ignored &&
           (is_dynamic(pair.a) || is_dynamic(pair.b));
}

/// Threads test the rigid pairs first, which gives what testing each in its turn would: a test reads no other's result,
/// and no pair that the usual callback accepts now is refused later. A caller's own callback is asked in turn.
void World::visit_remaining_pairs(const StepHooks& hooks) {
    const std::span<Pair> remaining = broadphase_.cache().pairs().subspan(pairs_visited_);
    thread_local std::vector<EarlyTest> memory;
    memory.assign(remaining.size(), {});
    const std::span tests = memory;
    const auto* callback = hooks.near_callback.target<decltype(&default_near_callback)>();
    if (callback != nullptr && *callback == default_near_callback) {
        for (std::size_t index = 0; index < remaining.size(); ++index) {
            Pair& pair = remaining[index];
            broadphase_.cache().prefetch_handler_ahead(pairs_visited_ + index);
            const bool holds_soft = !soft_.empty() && (soft(pair.a) || soft(pair.b));
            if (holds_soft || !default_near_callback(*this, pair)) continue;
            const std::vector<Manifold>& manifolds = broadphase_.cache().acquire_handler(pair).manifolds;
            tests[index] = {manifolds.size() == 1 ? manifolds.data() : nullptr, 0};
        }
        parallel_for(remaining.size(), 64, [&](std::size_t index) {
            if (!tests[index].contacts) return;
            prefetch_ahead(*this, remaining, tests, index);
            Pair& pair = remaining[index];
            test_rigid_pair(pair, pair.key == hooks.traced_pair ? hooks.trace : nullptr);
            tests[index].contacts = handler(pair)->contact_count();
        });
    }
    for (const EarlyTest& test : tests)
        visit_next_pair(hooks, test.contacts);
}

void World::visit_next_pair(const StepHooks& hooks, std::optional<std::size_t> known_contacts) {
    Pair& pair = broadphase_.cache().pairs()[pairs_visited_++];
    const bool tested = known_contacts || hooks.near_callback(*this, pair);
    const bool holds_soft = !known_contacts && (soft(pair.a) || soft(pair.b));
    SoftPairTrace* soft_trace = pair.key == hooks.traced_pair ? hooks.soft_pair : nullptr;
    if (tested) {
        ++counts_.pairs_tested;
        if (holds_soft)
            test_soft_pair(pair, soft_trace);
        else if (!known_contacts)
            test_rigid_pair(pair, pair.key == hooks.traced_pair ? hooks.trace : nullptr);
    }
    modify_contacts(pair, hooks);
    if (tested && holds_soft) hand_over_soft_contacts(pair, soft_trace);

    const std::size_t count = known_contacts ? *known_contacts : contact_count(pair);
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
    if ((slots_[pair.a.index].edited || slots_[pair.b.index].edited) && is_solved(pair)) {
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
