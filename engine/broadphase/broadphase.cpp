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
    proxy.in_fixed_tree = false;
    if (std::exchange(proxy.updated_in, -1) == steps_settled_) --leaves_updated_;
    if (proxy.body.valid()) changed_[proxy.body.index] = 0;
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
    proxy.resizes = 0;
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
    if (std::exchange(proxy.updated_in, steps_settled_) != steps_settled_) ++leaves_updated_;
    const bool traced = trace && trace->body == body;
    if (!traced && proxy.leaf != no_node && !proxy.in_fixed_tree && !box.empty() && contains(proxy.box, box))
        return false;
    if (proxy.leaf == no_node || proxy.in_fixed_tree || !overlaps(fat_bounds(body), box)) {
        // New, returning and teleported bodies often stay where they are put, so they get no padding yet.
        const LeafCause cause = proxy.in_fixed_tree ? LeafCause::woken : LeafCause::teleported;
        give_new_leaf(proxy, box, proxy.leaf == no_node ? LeafCause::added : cause, trace);
    } else {
        // A body that keeps going would drag its branch across the scene, so it is still reinserted now and then.
        constexpr int most_resizes = 3;
        bool changed = false;
        const bool stays = moving_.leaf_count() >= large_tree && proxy.resizes < most_resizes;
        run_on_leaf(moving_, proxy, box, stays ? LeafCause::drifted : LeafCause::moved, trace, [&](TreeTrace* steps) {
            changed = moving_.update(proxy.leaf, box, leaf_margin(box, settings), settings.look_ahead * travel, steps,
                                     stays ? DynamicTree::Renewal::resize : DynamicTree::Renewal::reinsert);
        });
        if (!changed) return false;
        proxy.box = moving_.node(proxy.leaf).box;
        proxy.reinserted_in = steps_settled_;
        proxy.resizes = stays ? static_cast<std::uint8_t>(proxy.resizes + 1) : 0;
    }
    changed_[body.index] = 1;
    return true;
}

void Broadphase::settle(BroadphaseTrace* trace) {
    const bool any_migrated = std::exchange(leaves_updated_, 0) < moving_.leaf_count();
    for (Proxy& proxy : std::span(proxies_).first(any_migrated ? proxies_.size() : 0)) {
        if (proxy.updated_in == steps_settled_ || proxy.leaf == no_node || proxy.in_fixed_tree) continue;
        give_new_leaf(proxy, fat_bounds(proxy.body), LeafCause::rested, trace);
    }
    moving_.optimise(1);
    if (any_migrated) fixed_.optimise(1 + static_cast<int>(fixed_.leaf_count() / 100));
    rebuild_if_worn(moving_);
    rebuild_if_worn(fixed_);
    ++steps_settled_;
}

/// An insertion picks its branches by their centres alone, and a resized leaf leaves its neighbours, so boxes swell and
/// neighbours scatter in memory.
void Broadphase::rebuild_if_worn(DynamicTree& tree) {
    if (tree.leaf_count() < large_tree || tree.wear() < 2 * tree.leaf_count()) return;
    tree.rebuild();
    tree.walk([&](NodeIndex at, int) {
        if (!tree.node(at).is_leaf()) return true;
        Proxy& proxy = proxies_[tree.node(at).item];
        proxy.leaf = at;
        proxy.resizes = 0;
        return true;
    });
}

void Broadphase::find_overlaps_of_changed_leaves(std::vector<SlotPair>& found, BroadphaseTrace* trace) const {
    thread_local std::vector<std::pair<NodeIndex, BodyId>> seekers;
    seekers.clear();
    for (std::size_t slot = 0; slot < proxies_.size(); ++slot)
        if (changed_[slot]) seekers.emplace_back(proxies_[slot].leaf, proxies_[slot].body);

    const auto wants_trace = [&] { return trace && trace->partner.valid() && !trace->search; };
    const auto is_traced = [&](SlotPair pair) { return pair == SlotPair::of(trace->body.index, trace->partner.index); };
    // Both searches find the same pairs. Tree against tree shares its upper levels among all the leaves, so it wins
    // once most of them have changed.
    if (4 * seekers.size() > 3 * moving_.leaf_count() + fixed_.leaf_count() / 2) {
        const auto meet = [&](std::uint32_t a, std::uint32_t b) {
            if (changed_[a] || changed_[b]) found.push_back(SlotPair::of(a, b));
        };
        for (const DynamicTree* tree : {&moving_, &fixed_}) {
            TreeTrace steps;
            moving_.query_pairs(*tree, meet, wants_trace() ? &steps : nullptr);
            if (wants_trace() && std::ranges::any_of(found, is_traced))
                trace->search = PairSearch{{}, tree == &fixed_, std::move(steps)};
        }
        return;
    }

    // In the order of their leaves, each search goes much the way that the last one went.
    std::ranges::sort(seekers);
    thread_local std::vector<Aabb> boxes;
    thread_local std::vector<DynamicTree::Overlap> met;
    boxes.clear();
    for (const auto& [leaf, body] : seekers)
        boxes.push_back(fat_bounds(body));
    for (const DynamicTree* tree : {&moving_, &fixed_}) {
        tree->query_together(boxes, met);
        for (const auto [box, other] : met) {
            // A changed leaf meets itself, and two of them meet each other twice.
            const std::uint32_t seeker = seekers[box].second.index;
            if (!changed_[other] || seeker < other) found.push_back(SlotPair::of(seeker, other));
        }
    }

    // The traced box goes down once more, alone, so that its tests are not mixed with those of the others.
    if (!wants_trace() || std::ranges::none_of(found, is_traced)) return;
    const BodyId seeker = std::ranges::find_if(seekers, [&](const auto& entry) {
                              return entry.second == trace->body || entry.second == trace->partner;
                          })->second;
    const bool in_fixed_tree = proxies_[(seeker == trace->body ? trace->partner : trace->body).index].in_fixed_tree;
    trace->search = PairSearch{seeker, in_fixed_tree, {}};
    (in_fixed_tree ? fixed_ : moving_).query_together({&proxies_[seeker.index].box, 1}, met, &trace->search->trace);
}

void Broadphase::find_pairs(const Admission& admit, PairChanges& changes, BroadphaseTrace* trace) {
    thread_local std::vector<SlotPair> lasting;
    lasting.clear();
    const auto has_parted = [&](Pair& pair) {
        if (changed_[pair.a.index] || changed_[pair.b.index]) {
            if (!overlaps(proxies_[pair.a.index].box, proxies_[pair.b.index].box)) return true;
            lasting.push_back(SlotPair::of(pair.a.index, pair.b.index));
        }
        ++pair.age;
        return false;
    };
    cache_.remove_if(has_parted, changes.ended);

    thread_local std::vector<SlotPair> found;
    found.clear();
    find_overlaps_of_changed_leaves(found, trace);
    erase_known(found, lasting);
    const std::size_t begun_before = changes.begun.size();
    for (const SlotPair slots : found) {
        BodyId a = proxies_[slots.lower].body;
        BodyId b = proxies_[slots.higher].body;
        if (proxies_[b.index].rank < proxies_[a.index].rank) std::swap(a, b);
        const Response response = admit(a, b);
        if (response != Response::none)
            changes.begun.push_back({.key = key_of(a, b), .a = a, .b = b, .response = response});
    }
    const std::span newcomers = std::span(changes.begun).subspan(begun_before);
    std::ranges::sort(newcomers, {}, &Pair::key);
    cache_.merge(newcomers);
    if (trace && trace->search && admit(trace->body, trace->partner) == Response::none) trace->search.reset();

    changed_.assign(proxies_.size(), 0);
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
