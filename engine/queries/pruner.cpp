#include "engine/queries/pruner.hpp"

#include <cassert>

namespace narrowscope {
namespace {

/// Calls `visit(leaf, entry)` for each of a tree's entries.
template <typename Visit>
void for_each_entry(const PrunerTree& tree, Visit visit) {
    for (std::int32_t index = 0; index < std::ssize(tree.nodes()); ++index)
        if (tree.node(index).is_leaf())
            for (const PrunerEntry& entry : tree.entries_of(tree.node(index)))
                visit(index, entry);
}

}  // namespace

void Pruner::put(const PrunerEntry& entry, Refit when) {
    if (holds(entry.body) && box_of(entry.body) == entry.box) return;
    edited_ = true;
    if (entry.body.index >= places_.size()) places_.resize(entry.body.index + 1);
    Place& place = places_[entry.body.index];
    if (place.body != entry.body) {
        assert(!place.body.valid());
        place = {.body = entry.body, .in_bucket = static_cast<std::uint32_t>(bucket_.size())};
        bucket_.push_back(entry);
        ++size_;
    } else if (place.leaf >= 0) {
        tree_.move(place.leaf, entry, when);
    } else {
        bucket_[place.in_bucket] = entry;
    }
}

void Pruner::remove(BodyId body) {
    if (!holds(body)) return;
    edited_ = true;
    const Place place = places_[body.index];
    if (place.leaf >= 0) {
        tree_.remove(place.leaf, body);
    } else {
        places_[bucket_.back().body.index].in_bucket = place.in_bucket;
        bucket_[place.in_bucket] = bucket_.back();
        bucket_.pop_back();
    }
    places_[body.index] = {};
    --size_;
}

PrunerTree Pruner::snapshot() const {
    std::vector<PrunerEntry> entries = bucket_;
    entries.reserve(size_);
    for_each_entry(tree_, [&](std::int32_t, const PrunerEntry& entry) { entries.push_back(entry); });
    return PrunerTree(std::move(entries));
}

/// Repeats on the replacement the moves and removals made since its snapshot.
void Pruner::correct(PrunerTree& replacement) const {
    std::vector<std::pair<std::int32_t, BodyId>> listed;
    for_each_entry(replacement,
                   [&](std::int32_t leaf, const PrunerEntry& entry) { listed.emplace_back(leaf, entry.body); });
    for (const auto& [leaf, body] : listed)
        holds(body) ? replacement.move(leaf, {body, box_of(body)}) : replacement.remove(leaf, body);
}

void Pruner::swap_in(PrunerTree replacement) {
    tree_ = std::move(replacement);
    ++trees_built_;
    for_each_entry(tree_, [&](std::int32_t leaf, const PrunerEntry& entry) { places_[entry.body.index].leaf = leaf; });
    // Bodies added after the snapshot stay in the bucket, for the next tree.
    std::erase_if(bucket_, [&](const PrunerEntry& entry) { return places_[entry.body.index].leaf >= 0; });
    for (std::uint32_t index = 0; index < bucket_.size(); ++index)
        places_[bucket_[index].body.index].in_bucket = index;
    rebuild_.reset();
}

void Pruner::commit(PrunerMode mode) {
    const bool outdated = edited_ || rebuild_.has_value();
    if (!outdated || (mode == PrunerMode::incremental && trees_built_ > 0)) return;
    PrunerTree tree = snapshot();
    tree.build_until(tree.total_work());
    swap_in(std::move(tree));
    edited_ = false;
}

void Pruner::step(PrunerMode mode, int rebuild_steps) {
    assert(rebuild_steps > 0);
    tree_.refit();
    commit(mode);
    if (!rebuild_) {
        if (!edited_) return;
        rebuild_ = Rebuild{snapshot()};
        edited_ = false;
    }
    PrunerTree& replacement = rebuild_->tree;
    const auto steps_done = static_cast<std::size_t>(++rebuild_->steps_done);
    replacement.build_until(replacement.total_work() * steps_done / static_cast<std::size_t>(rebuild_steps));
    if (rebuild_->steps_done < rebuild_steps) return;
    correct(replacement);
    swap_in(std::move(replacement));
}

bool Pruner::holds(BodyId body) const {
    return body.index < places_.size() && places_[body.index].body == body;
}

std::int32_t Pruner::leaf_of(BodyId body) const {
    return holds(body) ? places_[body.index].leaf : -1;
}

const Aabb& Pruner::box_of(BodyId body) const {
    assert(holds(body));
    const Place& place = places_[body.index];
    if (place.leaf < 0) return bucket_[place.in_bucket].box;
    const std::span<const PrunerEntry> entries = tree_.entries_of(tree_.node(place.leaf));
    return std::ranges::find(entries, body, &PrunerEntry::body)->box;
}

std::vector<BodyId> Pruner::overlapping(const Aabb& box) const {
    std::vector<BodyId> bodies;
    const auto collect = [&](std::span<const PrunerEntry> entries) {
        for (const PrunerEntry& entry : entries)
            if (overlaps(entry.box, box)) bodies.push_back(entry.body);
    };
    std::vector<std::int32_t> pending;
    if (!tree_.nodes().empty()) pending.push_back(0);
    while (!pending.empty()) {
        const PrunerTree::Node& node = tree_.node(pending.back());
        pending.pop_back();
        if (!overlaps(node.box, box)) continue;
        if (node.is_leaf())
            collect(tree_.entries_of(node));
        else
            for (std::int32_t child = 0; child < node.child_count; ++child)
                pending.push_back(node.first_child + child);
    }
    collect(bucket_);
    return bodies;
}

std::size_t Pruner::memory_bytes() const {
    return tree_.memory_bytes() + (rebuild_ ? rebuild_->tree.memory_bytes() : 0) +
           bucket_.size() * sizeof(PrunerEntry) + places_.size() * sizeof(Place);
}

}  // namespace narrowscope
