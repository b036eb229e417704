#include "engine/shapes/compound.hpp"

namespace narrowscope {

Compound make_compound(const std::vector<Child>& children) {
    assert(!children.empty());
    CompoundData compound;
    for (const Child& child : children) {
        if (const auto* nested = std::get_if<Compound>(&child.shape)) {
            for (const Child& inner : nested->data->children)
                compound.children.push_back({inner.shape, child.pose * inner.pose});
        } else {
            compound.children.push_back(child);
        }
    }
    std::vector<StaticTree::Item> items;
    for (const Child& child : compound.children)
        items.push_back({bounds_of(child.shape, child.pose), static_cast<std::int32_t>(items.size())});
    compound.tree = build_static_tree(std::move(items));
    compound.bounds = compound.tree.nodes[0].box;
    return {std::make_shared<const CompoundData>(std::move(compound))};
}

}  // namespace narrowscope
