#include "engine/queries/pruner_tree.hpp"

#include "engine/shapes/shape.hpp"

#include <cassert>

namespace narrowscope {
namespace {

std::size_t work_to_split(std::size_t entries) {
    if (entries <= PrunerTree::leaf_capacity) return 0;
    return entries + work_to_split(entries / 2) + work_to_split(entries - entries / 2);
}

/// A plane has no middle, and an empty soft body no place. Neither may choose the axis for the others.
Vec3 sorting_point(const Aabb& box) {
    return !box.empty() && largest_component(box.half_extents()) < plane_reach / 4 ? box.centre() : Vec3{0};
}

int widest_axis_of(std::span<const PrunerEntry> entries) {
    Aabb points;
    for (const PrunerEntry& entry : entries)
        points.include(sorting_point(entry.box));
    const Vec3 spread = points.half_extents();
    if (spread.x >= spread.y && spread.x >= spread.z) return 0;
    return spread.y >= spread.z ? 1 : 2;
}

}  // namespace

PrunerTree::PrunerTree(std::vector<PrunerEntry> entries)
    : entries_(std::move(entries)), total_work_(work_to_split(entries_.size())) {
    if (!entries_.empty()) add_leaf(-1, 0, static_cast<std::uint32_t>(entries_.size()));
}

void PrunerTree::add_leaf(std::int32_t parent, std::uint32_t first_entry, std::uint32_t entry_count) {
    // The median leaves each half in an order that differs between standard libraries.
    if (entry_count <= leaf_capacity)
        std::ranges::sort(std::span(entries_).subspan(first_entry, entry_count), {}, &PrunerEntry::body);
    Node leaf{.parent = parent, .first_entry = first_entry, .entry_count = entry_count};
    leaf.box = fitted_box(leaf);
    nodes_.push_back(leaf);
}

void PrunerTree::split(std::int32_t index) {
    const Node whole = node(index);
    const std::span entries = std::span(entries_).subspan(whole.first_entry, whole.entry_count);
    const int axis = widest_axis_of(entries);
    const std::uint32_t half = whole.entry_count / 2;
    std::ranges::nth_element(entries, entries.begin() + half, {}, [axis](const PrunerEntry& entry) {
        return std::pair(sorting_point(entry.box)[axis], entry.body.index);
    });
    edit(index).first_child = static_cast<std::int32_t>(nodes_.size());
    add_leaf(index, whole.first_entry, half);
    add_leaf(index, whole.first_entry + half, whole.entry_count - half);
    work_done_ += whole.entry_count;
}

void PrunerTree::build_until(std::size_t work) {
    // New nodes are appended, so the array is its own queue.
    for (; work_done_ < std::min(work, total_work_); ++next_to_split_)
        if (node(next_to_split_).entry_count > leaf_capacity) split(next_to_split_);
}

Aabb PrunerTree::fitted_box(const Node& around) const {
    if (!around.is_leaf()) return merged(node(around.first_child).box, node(around.first_child + 1).box);
    Aabb box;
    for (const PrunerEntry& entry : entries_of(around))
        box = merged(box, entry.box);
    return box;
}

void PrunerTree::refit_upwards(std::int32_t index) {
    for (; index >= 0; index = node(index).parent) {
        const Aabb box = fitted_box(node(index));
        if (box == node(index).box) return;
        edit(index).box = box;
    }
}

PrunerEntry& PrunerTree::entry_of(std::int32_t leaf, BodyId body) {
    const std::span entries = std::span(entries_).subspan(node(leaf).first_entry, node(leaf).entry_count);
    const auto found = std::ranges::find(entries, body, &PrunerEntry::body);
    assert(found != entries.end());
    return *found;
}

void PrunerTree::move(std::int32_t leaf, const PrunerEntry& entry) {
    entry_of(leaf, entry.body) = entry;
    refit_upwards(leaf);
}

void PrunerTree::remove(std::int32_t leaf, BodyId body) {
    entry_of(leaf, body) = entries_of(node(leaf)).back();
    --edit(leaf).entry_count;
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
