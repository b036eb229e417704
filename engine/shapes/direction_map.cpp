#include "engine/shapes/direction_map.hpp"

#include <algorithm>
#include <functional>

namespace narrowscope {
namespace {

using CellCorners = std::array<Vec3, 4>;

/// A little wider than the cell, since rounding may send a direction to its neighbour.
CellCorners corners_of_cell(int side, int row, int column, int cells) {
    constexpr Real spare = 1e-9;
    const int axis = side / 2;
    const auto edge = [&](int cell, bool upper) { return 2 * (upper ? cell + 1 + spare : cell - spare) / cells - 1; };
    CellCorners corners{};
    for (int corner = 0; corner < 4; ++corner) {
        corners[corner][axis] = side % 2 == 0 ? 1 : -1;
        corners[corner][(axis + 1) % 3] = edge(row, corner / 2 == 1);
        corners[corner][(axis + 2) % 3] = edge(column, corner % 2 == 1);
    }
    return corners;
}

/// Reach is linear in the direction. So a vertex that one rival outreaches at all four corners is never the farthest.
void keep_unbeaten(std::span<const Vec3> vertices, std::span<const std::uint32_t> contenders,
                   const CellCorners& corners, std::vector<std::uint32_t>& kept) {
    const auto reaches_of = [&](std::uint32_t index) {
        const Vec3& vertex = vertices[index];
        return std::array{dot(vertex, corners[0]), dot(vertex, corners[1]), dot(vertex, corners[2]),
                          dot(vertex, corners[3])};
    };
    std::array<std::array<Real, 4>, 4> rivals{};  // The reaches of each corner's winner.
    rivals.fill(reaches_of(contenders.front()));
    for (const std::uint32_t index : contenders) {
        const auto reaches = reaches_of(index);
        for (std::size_t corner = 0; corner < 4; ++corner)
            if (reaches[corner] > rivals[corner][corner]) rivals[corner] = reaches;
    }
    const std::size_t start = kept.size();
    for (const std::uint32_t index : contenders) {
        const auto reaches = reaches_of(index);
        const auto beats = [&](const auto& rival) { return std::ranges::equal(rival, reaches, std::greater{}); };
        if ((kept.size() == start || kept.back() != index) && std::ranges::none_of(rivals, beats))
            kept.push_back(index);
    }
}

}  // namespace

DirectionMap::DirectionMap(std::span<const Vec3> vertices) : cells_(1), starts_{0} {
    for (int side = 0; side < 6; ++side) {
        for (std::uint32_t index = 0; index < vertices.size(); ++index)
            candidates_.push_back(index);
        starts_.push_back(static_cast<std::uint32_t>(candidates_.size()));
    }
    // Finer cells would have shorter lists, but a scene's maps would no longer fit the cache.
    constexpr std::size_t finest = 64;
    while (static_cast<std::size_t>(cells_) * cells_ < std::min(vertices.size() / batch, finest * finest))
        halve_cells(vertices);
}

/// A cell's candidates are among those of the cell that it was cut from.
void DirectionMap::halve_cells(std::span<const Vec3> vertices) {
    const int cells = 2 * cells_;
    std::vector<std::uint32_t> starts{0};
    std::vector<std::uint32_t> kept;
    for (int cell = 0; cell < 6 * cells * cells; ++cell) {
        const int side = cell / (cells * cells);
        const int row = cell / cells % cells;
        const int column = cell % cells;
        const int parent = (side * cells_ + row / 2) * cells_ + column / 2;
        keep_unbeaten(vertices, std::span(candidates_).subspan(starts_[parent], starts_[parent + 1] - starts_[parent]),
                      corners_of_cell(side, row, column, cells), kept);
        while (kept.size() % batch != 0)
            kept.push_back(kept.back());
        starts.push_back(static_cast<std::uint32_t>(kept.size()));
    }
    cells_ = cells;
    starts_ = std::move(starts);
    candidates_ = std::move(kept);
}

}  // namespace narrowscope
