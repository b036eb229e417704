#include "engine/shapes/heightfield.hpp"

namespace narrowscope {

Heightfield make_heightfield(const std::vector<Real>& heights, std::size_t columns, Real cell_size) {
    const std::size_t rows = heights.size() / columns;
    assert(rows >= 2 && columns >= 2 && rows * columns == heights.size());
    const auto centred = [&](std::size_t index, std::size_t count) {
        return (static_cast<Real>(index) - static_cast<Real>(count - 1) / 2) * cell_size;
    };
    std::vector<Vec3> vertices;
    std::vector<TriangleIndices> triangles;
    for (std::size_t row = 0; row < rows; ++row) {
        for (std::size_t column = 0; column < columns; ++column) {
            const auto here = static_cast<std::uint32_t>(vertices.size());
            const auto below = static_cast<std::uint32_t>(here + columns);
            vertices.emplace_back(centred(column, columns), heights[here], centred(row, rows));
            if (row + 1 == rows || column + 1 == columns) continue;
            triangles.push_back({here, below, here + 1});
            triangles.push_back({here + 1, below, below + 1});
        }
    }
    return {std::make_shared<const HeightfieldData>(
        HeightfieldData{rows, columns, cell_size, make_surface(std::move(vertices), std::move(triangles))})};
}

const MeshData* surface_of(const Shape& shape) {
    if (const auto* mesh = std::get_if<Mesh>(&shape)) return mesh->data.get();
    if (const auto* heightfield = std::get_if<Heightfield>(&shape)) return &heightfield->data->surface;
    return nullptr;
}

}  // namespace narrowscope
