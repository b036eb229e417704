/// Shapes as triangles and edges to draw.
#pragma once

#include "engine/shapes/shape.hpp"

#include <vector>

namespace narrowscope {

/// `w` is +1 or -1 on a capsule's two halves, and otherwise 0.
using ModelPoint = glm::vec4;

struct ModelVertex {
    ModelPoint point;
    glm::vec3 normal;
};

struct Model {
    std::vector<ModelVertex> triangles;  ///< Three vertices each, counter-clockwise from outside.
    std::vector<std::array<ModelPoint, 2>> edges;
    bool closed = true;  ///< Its inside is never seen.
};

/// Spheres, boxes, capsules, cylinders and cones come at unit size, so that one model serves each type.
/// Empty for planes, triangles and compounds.
[[nodiscard]] Model model_of(const Shape& shape);

/// Brings a model to its shape's size: a point goes to `point.xyz * scale.xyz + (0, point.w * scale.w, 0)`.
[[nodiscard]] glm::dvec4 model_scale(const Shape& shape);

}  // namespace narrowscope
