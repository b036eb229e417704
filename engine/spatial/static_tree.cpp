#include "engine/spatial/static_tree.hpp"

#include <span>

namespace narrowscope {
namespace {

int widest_axis(std::span<const StaticTree::Item> items) {
    Aabb centres;
    for (const StaticTree::Item& item : items)
        centres.include(item.box.centre());
    const Vec3 spread = centres.half_extents();
    if (spread.x >= spread.y && spread.x >= spread.z) return 0;
    return spread.y >= spread.z ? 1 : 2;
}

std::int32_t build_subtree(StaticTree& tree, std::span<StaticTree::Item> items) {
    const auto index = static_cast<std::int32_t>(tree.nodes.size());
    tree.nodes.emplace_back();
    if (items.size() == 1) {
        tree.nodes[index] = {.box = items[0].box, .item = items[0].index};
        return index;
    }
    const int axis = widest_axis(items);
    const std::size_t half = items.size() / 2;
    // Ties go by index, so the tree is the same with every standard library.
    std::nth_element(items.begin(), items.begin() + half, items.end(), [axis](const auto& a, const auto& b) {
        return std::pair(a.box.min[axis] + a.box.max[axis], a.index) <
               std::pair(b.box.min[axis] + b.box.max[axis], b.index);
    });
    const std::int32_t first = build_subtree(tree, items.first(half));
    const std::int32_t second = build_subtree(tree, items.subspan(half));
    tree.nodes[index] = {.box = merged(tree.nodes[first].box, tree.nodes[second].box), .second = second};
    return index;
}

}  // namespace

StaticTree build_static_tree(std::vector<StaticTree::Item> items) {
    StaticTree tree;
    if (items.empty()) return tree;
    tree.nodes.reserve(2 * items.size() - 1);
    build_subtree(tree, items);
    return tree;
}

}  // namespace narrowscope
