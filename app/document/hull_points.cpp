#include "app/document/hull_points.hpp"

#include "engine/shapes/hull.hpp"

namespace narrowscope {

std::vector<Vec3> editable_points(const ShapeDescription& shape) {
    const auto* hull = std::get_if<Hull>(&shape.shape());
    if (hull == nullptr || hull->data->vertices.size() > most_editable_points) return {};
    const MeshSource& source = *shape.source();
    if (!source.file.empty() || source.mesh->vertices.size() > most_editable_points) return hull->data->vertices;
    std::vector<Vec3> points = source.mesh->vertices;
    for (Vec3& point : points)
        point *= source.scale;
    return points;
}

}  // namespace narrowscope
