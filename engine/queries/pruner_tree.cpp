#include "engine/queries/pruner_tree.hpp"

#include "engine/shapes/shape.hpp"

#include <cassert>
#include <utility>

namespace narrowscope {
namespace {

std::uint32_t children_for(std::size_t entries) {
    const std::size_t leaves = (entries + PrunerTree::leaf_capacity - 1) / PrunerTree::leaf_capacity;
    return static_cast<std::uint32_t>(std::min(leaves, PrunerTree::most_children));
}

/// How many of the entries go to the first half of the children.
std::uint32_t first_share(std::size_t entries, std::uint32_t children) {
    return static_cast<std::uint32_t>(entries * (children / 2) / children);
}

std::size_t work_below(std::size_t entries, std::uint32_t children = 1) {
    if (children == 1)
        return entries <= PrunerTree::leaf_capacity ? 0 : entries + work_below(entries, children_for(entries));
    const std::size_t first = first_share(entries, children);
    return work_below(first, children / 2) + work_below(entries - first, children - children / 2);
}

/// A plane has no middle, and an empty soft body no place. Neither may choose the axis for the others.
Vec3 sorting_point(const Aabb& box) {
    return !box.empty() && largest_component(box.half_extents()) < plane_reach / 4 ? box.centre() : Vec3{0};
}

int widest_axis_of(std::span<const PrunerEntry> entries) {
    Aabb points;
    for (const PrunerEntry& entry : entries)
        points.include(sorting_point(entry.box));
    return largest_axis(points.half_extents());
}

}  // namespace

PrunerTree::PrunerTree(std::vector<PrunerEntry> entries)
    : entries_(std::move(entries)), total_work_(work_below(entries_.size())) {
    if (!entries_.empty()) add_leaf(-1, 0, static_cast<std::uint32_t>(entries_.size()));
}

void PrunerTree::add_leaf(std::int32_t parent, std::uint32_t first_entry, std::uint32_t entry_count) {
    // The median leaves each half in an order that differs between standard libraries.
    if (entry_count <= leaf_capacity)
        std::ranges::sort(std::span(entries_).subspan(first_entry, entry_count), {}, &PrunerEntry::body);
    Node leaf{.parent = parent, .first_entry = first_entry, .entry_count = entry_count};
    leaf.box = fitted_box(leaf);
    fill_lanes(leaf);
    nodes_.push_back(leaf);
}

/// Cuts the entries in two across their widest axis, and each part again, until there is a part for each child.
void PrunerTree::add_children(std::int32_t parent, std::uint32_t first_entry, std::uint32_t entry_count,
                              std::uint32_t children) {
    if (children == 1) return add_leaf(parent, first_entry, entry_count);
    const std::span entries = std::span(entries_).subspan(first_entry, entry_count);
    const int axis = widest_axis_of(entries);
    const std::uint32_t first = first_share(entry_count, children);
    std::ranges::nth_element(entries, entries.begin() + first, {}, [axis](const PrunerEntry& entry) {
        return std::pair(sorting_point(entry.box)[axis], entry.body.index);
    });
    add_children(parent, first_entry, first, children / 2);
    add_children(parent, first_entry + first, entry_count - first, children - children / 2);
}

void PrunerTree::split(std::int32_t index) {
    const std::uint32_t entry_count = node(index).entry_count;
    edit(index).first_child = static_cast<std::int32_t>(nodes_.size());
    edit(index).child_count = static_cast<std::int32_t>(children_for(entry_count));
    add_children(index, node(index).first_entry, entry_count, children_for(entry_count));
    fill_lanes(edit(index));
    work_done_ += entry_count;
}

void PrunerTree::build_until(std::size_t work) {
    // New nodes are appended, so the array is its own queue.
    for (; work_done_ < std::min(work, total_work_); ++next_to_split_)
        if (node(next_to_split_).entry_count > leaf_capacity) split(next_to_split_);
}

template <typename Visit>
void PrunerTree::for_each_box_below(const Node& around, Visit visit) const {
    for (std::size_t lane = 0; around.is_leaf() && lane < around.entry_count; ++lane)
        visit(lane, entries_[around.first_entry + lane].box);
    for (std::int32_t lane = 0; lane < around.child_count; ++lane)
        visit(static_cast<std::size_t>(lane), node(around.first_child + lane).box);
}

Aabb PrunerTree::fitted_box(const Node& around) const {
    Aabb whole;
    for_each_box_below(around, [&](std::size_t, const Aabb& box) { whole = merged(whole, box); });
    return whole;
}

/// A leaf that is still to be split has more boxes than lanes, and no query looks at it.
void PrunerTree::fill_lanes(Node& around) const {
    around.below = {};
    for_each_box_below(around, [&](std::size_t lane, const Aabb& box) {
        if (lane < most_children) around.below.set(lane, box);
    });
}

/// Returns whether its box changed.
bool PrunerTree::refit_node(std::int32_t index) {
    Node& at = edit(index);
    const Aabb box = fitted_box(at);
    if (box == at.box) return false;
    at.box = box;
    if (at.parent >= 0) edit(at.parent).below.set(static_cast<std::size_t>(index - node(at.parent).first_child), box);
    return true;
}

void PrunerTree::refit_upwards(std::int32_t index) {
    while (index >= 0 && refit_node(index))
        index = node(index).parent;
}

void PrunerTree::refit() {
    for (; last_stale_ >= 0; --last_stale_) {
        Node& at = edit(last_stale_);
        if (std::exchange(at.stale, false) && refit_node(last_stale_) && at.parent >= 0) edit(at.parent).stale = true;
    }
}

PrunerEntry& PrunerTree::entry_of(std::int32_t leaf, BodyId body) {
    const std::span entries = std::span(entries_).subspan(node(leaf).first_entry, node(leaf).entry_count);
    const auto found = std::ranges::find(entries, body, &PrunerEntry::body);
    assert(found != entries.end());
    return *found;
}

void PrunerTree::move(std::int32_t leaf, const PrunerEntry& entry, Refit when) {
    PrunerEntry& held = entry_of(leaf, entry.body) = entry;
    edit(leaf).below.set(static_cast<std::size_t>(&held - entries_of(node(leaf)).data()), entry.box);
    if (when == Refit::now) return refit_upwards(leaf);
    edit(leaf).stale = true;
    last_stale_ = std::max(last_stale_, leaf);
}

void PrunerTree::remove(std::int32_t leaf, BodyId body) {
    entry_of(leaf, body) = entries_of(node(leaf)).back();
    --edit(leaf).entry_count;
    fill_lanes(edit(leaf));
    refit_upwards(leaf);
}

int PrunerTree::depth_of(std::int32_t index) const {
    int depth = 0;
    for (; node(index).parent >= 0; index = node(index).parent)
        ++depth;
    return depth;
}

std::size_t PrunerTree::memory_bytes() const {
    return nodes_.size() * sizeof(Node) + entries_.size() * sizeof(PrunerEntry);
}

}  // namespace narrowscope
