/// A draw list sorted into the arrays that the shaders read, in the camera's space (see shaders/common.glsl).
#pragma once

#include "app/draw/camera.hpp"
#include "app/draw/draw_list.hpp"

#include <map>

namespace narrowscope {

struct Instance {
    glm::vec3 position;
    glm::vec4 rotation;
    glm::vec4 scale;
    Colour colour;
    Colour edge;
};

/// Names a model: the type, and the shared data of a hull or a surface.
using ModelKey = std::pair<ShapeType, const void*>;

struct SolidBatch {
    Shape shape;
    std::vector<Instance> instances;
};

struct TriangleVertex {
    glm::vec3 position;
    glm::vec3 normal;
    Colour colour;
};

/// Two texels of a buffer texture, from which the shader makes a quad. Software drivers draw instances far slower.
struct Stroke {
    glm::vec3 from;
    Colour colour;
    glm::vec3 to;
    std::uint16_t width = 0;  ///< In 256ths of a pixel.
    std::uint16_t kind = 0;   ///< As shaders/stroke.frag lists them.
};
static_assert(sizeof(Stroke) == 32);

struct SurfaceBatches {
    std::map<ModelKey, SolidBatch> solids;
    std::vector<TriangleVertex> triangles;
};

struct Batches {
    SurfaceBatches opaque;
    SurfaceBatches translucent;
    std::vector<DrawSolid> planes;  ///< Still in world space.
    std::vector<Stroke> strokes;    ///< Those that solids hide completely come first.
    std::size_t first_showing_through = 0;
    Aabb casters;  ///< Around the opaque surfaces.
};

/// Uses the memory of the batches that it replaces.
void make_batches(const DrawList& list, const Camera& camera, bool dark, Batches& batches);

}  // namespace narrowscope
