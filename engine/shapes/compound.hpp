/// Shapes made of other shapes.
#pragma once

#include "engine/shapes/shape.hpp"
#include "engine/spatial/static_tree.hpp"

#include <vector>

namespace narrowscope {

struct Child {
    Shape shape;
    Pose pose;  ///< In the compound's frame.
};

struct CompoundData {
    std::vector<Child> children;  ///< None is a compound: nested ones are flattened, depth first.
    StaticTree tree;              ///< Over the children's bounds.
    Aabb bounds;
};

/// Needs at least one child.
[[nodiscard]] Compound make_compound(const std::vector<Child>& children);

}  // namespace narrowscope
