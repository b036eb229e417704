#include "engine/broadphase/broadphase.hpp"

namespace narrowscope {
namespace {

Real leaf_margin(const Aabb& box, const BroadphaseSettings& settings) {
    const Vec3 half = box.half_extents();
    const bool unbounded = largest_component(half) >= plane_reach / 4;
    return unbounded ? 0 : settings.margin * (half.x + half.y + half.z) / 3;
}

/// Runs `operate(tree trace)`, and records it if the body is the traced one.
template <typename Operate>
void run_on_leaf(const DynamicTree& tree, const Proxy& proxy, const Aabb& box, LeafCause cause, BroadphaseTrace* trace,
                 Operate operate) {
    if (!trace || trace->body != proxy.body) {
        operate(nullptr);
        return;
    }
    TreeOperation operation{.cause = cause, .in_fixed_tree = proxy.in_fixed_tree, .box = box, .before = tree};
    operate(&operation.trace);
    operation.leaf = proxy.leaf;
    operation.after = tree;
    trace->operations.push_back(std::move(operation));
}

}  // namespace

void Broadphase::add(BodyId body) {
    if (body.index >= proxies_.size()) proxies_.resize(body.index + 1);
    assert(proxies_[body.index].leaf == no_node);
    proxies_[body.index] = Proxy{.body = body, .rank = next_rank_++};
    changed_.resize(proxies_.size());
}

void Broadphase::remove_leaf(Proxy& proxy) {
    if (proxy.leaf != no_node) (proxy.in_fixed_tree ? fixed_ : moving_).remove(proxy.leaf);
    proxy.leaf = no_node;
    proxy.box = {};
    proxy.in_fixed_tree = proxy.updated = false;
    if (proxy.body.valid()) changed_[proxy.body.index] = false;
}

void Broadphase::give_new_leaf(Proxy& proxy, const Aabb& box, LeafCause cause, BroadphaseTrace* trace) {
    if (proxy.leaf != no_node) {
        DynamicTree& from = proxy.in_fixed_tree ? fixed_ : moving_;
        run_on_leaf(from, proxy, fat_bounds(proxy.body), cause, trace,
                    [&](TreeTrace* steps) { from.remove(proxy.leaf, steps); });
    }
    proxy.in_fixed_tree = cause == LeafCause::rested;
    DynamicTree& to = proxy.in_fixed_tree ? fixed_ : moving_;
    run_on_leaf(to, proxy, box, cause, trace,
                [&](TreeTrace* steps) { proxy.leaf = to.insert(box, proxy.body.index, steps); });
    proxy.box = box;
    proxy.inserted_in = steps_settled_;
}

void Broadphase::withdraw(BodyId body, PairChanges& changes) {
    remove_leaf(proxies_[body.index]);
    cache_.remove_if([&](const Pair& pair) { return pair.holds(body); }, changes.ended);
}

void Broadphase::withdraw_all(PairChanges& changes) {
    for (Proxy& proxy : proxies_)
        remove_leaf(proxy);
    cache_.remove_if([](const Pair&) { return true; }, changes.ended);
}

bool Broadphase::update(BodyId body, const Aabb& box, const Vec3& travel, const BroadphaseSettings& settings,
                        BroadphaseTrace* trace) {
    Proxy& proxy = proxies_[body.index];
    proxy.updated = true;
    const bool traced = trace && trace->body == body;
    if (!traced && proxy.leaf != no_node && !proxy.in_fixed_tree && !box.empty() && contains(proxy.box, box))
        return false;
    bool changed = true;
    if (proxy.leaf == no_node || proxy.in_fixed_tree || !overlaps(fat_bounds(body), box)) {
        // New, returning and teleported bodies often stay where they are put, so they get no padding yet.
        const LeafCause cause = proxy.in_fixed_tree ? LeafCause::woken : LeafCause::teleported;
        give_new_leaf(proxy, box, proxy.leaf == no_node ? LeafCause::added : cause, trace);
    } else {
        run_on_leaf(moving_, proxy, box, LeafCause::moved, trace, [&](TreeTrace* steps) {
            changed = moving_.update(proxy.leaf, box, leaf_margin(box, settings), settings.look_ahead * travel, steps);
        });
        proxy.box = moving_.node(proxy.leaf).box;
        if (changed) proxy.reinserted_in = steps_settled_;
    }
    if (changed) changed_[body.index] = true;
    return changed;
}

void Broadphase::settle(BroadphaseTrace* trace) {
    bool any_migrated = false;
    for (Proxy& proxy : proxies_) {
        if (std::exchange(proxy.updated, false) || proxy.leaf == no_node || proxy.in_fixed_tree) continue;
        give_new_leaf(proxy, fat_bounds(proxy.body), LeafCause::rested, trace);
        any_migrated = true;
    }
    moving_.optimise(1);
    if (any_migrated) fixed_.optimise(1 + static_cast<int>(fixed_.leaf_count() / 100));
    rebuild_if_worn(moving_);
    rebuild_if_worn(fixed_);
    ++steps_settled_;
}

/// Each insertion picks its branches by their centres alone, so boxes swell and neighbours scatter in memory. A small
/// tree is quick to search in any shape, and easier to follow if it changes a leaf at a time.
void Broadphase::rebuild_if_worn(DynamicTree& tree) {
    constexpr std::size_t large = 500;
    if (tree.leaf_count() < large || 3 * tree.insertions() < 2 * tree.leaf_count()) return;
    tree.rebuild();
    tree.walk([&](NodeIndex at, int) {
        if (tree.node(at).is_leaf()) proxies_[tree.node(at).item].leaf = at;
        return true;
    });
}

void Broadphase::find_overlaps_of_changed_leaves(std::vector<Pair>& found, BroadphaseTrace* trace) const {
    const auto consider = [&](std::uint32_t first_slot, std::uint32_t second_slot) {
        if (first_slot == second_slot || !(changed_[first_slot] || changed_[second_slot])) return;
        const Proxy* a = &proxies_[first_slot];
        const Proxy* b = &proxies_[second_slot];
        if (b->rank < a->rank) std::swap(a, b);
        found.push_back({.key = key_of(a->body, b->body), .a = a->body, .b = b->body});
    };

    const auto search = [&](BodyId seeker, const DynamicTree& tree) {
        const bool traced = trace && trace->partner.valid() && !trace->search;
        const std::size_t known = found.size();
        TreeTrace steps;
        if (seeker.valid()) {
            const auto meet = [&](std::uint32_t other) { consider(seeker.index, other); };
            tree.query(fat_bounds(seeker), meet, traced ? &steps : nullptr);
        } else {
            moving_.query_pairs(tree, consider, traced ? &steps : nullptr);
        }
        const auto is_traced = [&](const Pair& pair) { return pair.holds(trace->body) && pair.holds(trace->partner); };
        if (traced && std::ranges::any_of(std::span(found).subspan(known), is_traced))
            trace->search = PairSearch{seeker, &tree == &fixed_, std::move(steps)};
    };

    thread_local std::vector<std::pair<NodeIndex, BodyId>> seekers;
    seekers.clear();
    for (std::size_t slot = 0; slot < proxies_.size(); ++slot)
        if (changed_[slot]) seekers.emplace_back(proxies_[slot].leaf, proxies_[slot].body);
    // Both searches find the same pairs. Tree against tree shares its upper levels among all the leaves, so it wins
    // once a good part of them have changed.
    if (4 * seekers.size() > moving_.leaf_count() + fixed_.leaf_count() / 2) {
        search({}, moving_);
        search({}, fixed_);
        return;
    }
    // In the order of their leaves, each search goes much the way that the last one went.
    std::ranges::sort(seekers);
    for (const auto& [leaf, body] : seekers) {
        search(body, moving_);
        search(body, fixed_);
    }
}

void Broadphase::find_pairs(const Admission& admit, PairChanges& changes, BroadphaseTrace* trace) {
    const auto has_parted = [&](Pair& pair) {
        const bool changed = changed_[pair.a.index] || changed_[pair.b.index];
        if (changed && !overlaps(proxies_[pair.a.index].box, proxies_[pair.b.index].box)) return true;
        ++pair.age;
        return false;
    };
    cache_.remove_if(has_parted, changes.ended);

    thread_local std::vector<Pair> found;
    found.clear();
    find_overlaps_of_changed_leaves(found, trace);
    cache_.keep_newcomers(found);
    for (Pair& pair : found)
        pair.response = admit(pair.a, pair.b);
    std::erase_if(found, [](const Pair& pair) { return pair.response == Response::none; });
    cache_.merge(found);
    changes.begun.insert(changes.begun.end(), found.begin(), found.end());
    if (trace && trace->search && admit(trace->body, trace->partner) == Response::none) trace->search.reset();

    changed_.assign(proxies_.size(), false);
}

PairKey Broadphase::key_of(BodyId a, BodyId b) const {
    const auto [earlier, later] = std::minmax(proxies_[a.index].rank, proxies_[b.index].rank);
    return PairKey{earlier} << 32U | later;
}

std::size_t Broadphase::memory_bytes() const {
    // Each tree keeps room for the most leaves that it has held, and a branch for each.
    return proxies_.size() * (sizeof(Proxy) + 4 * sizeof(DynamicTree::Node)) + cache_.memory_bytes();
}

}  // namespace narrowscope
