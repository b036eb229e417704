/// A cube map of directions. Each cell lists the few vertices that can be the farthest in a direction through it.
#pragma once

#include "engine/core/math.hpp"

#include <array>
#include <cstdint>
#include <span>
#include <vector>

namespace narrowscope {

class DirectionMap {
public:
    /// A list repeats its last vertex up to a multiple of this, so that the length of a search is easy to predict.
    static constexpr std::size_t batch = 4;

    DirectionMap() = default;
    explicit DirectionMap(std::span<const Vec3> vertices);

    [[nodiscard]] bool empty() const { return candidates_.empty(); }

    /// `direction` may have any length, and need not be finite. The indices ascend.
    [[nodiscard]] std::span<const std::uint32_t> candidates(const Vec3& direction) const {
        const std::array along{direction.x, direction.y, direction.z, direction.x, direction.y};
        const Vec3 size = abs(direction);
        const Real level = std::max(size.x, size.y);
        int axis = size.y > size.x ? 1 : 0;
        axis += (2 - axis) * static_cast<int>(size.z > level);
        const Real middle = cells_ / 2.0;
        const Real scale = middle / std::max(level, size.z);
        const auto cell = [&](Real part) {
            return static_cast<int>(std::min(cells_ - 0.5, std::abs(part * scale + middle)));
        };
        const int side = 2 * axis + (along[axis] < 0 ? 1 : 0);
        const int index = (side * cells_ + cell(along[axis + 1])) * cells_ + cell(along[axis + 2]);
        return {candidates_.data() + starts_[index], candidates_.data() + starts_[index + 1]};
    }

private:
    void halve_cells(std::span<const Vec3> vertices);

    int cells_ = 0;                      ///< Along each edge of the cube.
    std::vector<std::uint32_t> starts_;  ///< Of each cell's list, and one for the end.
    std::vector<std::uint32_t> candidates_;
};

}  // namespace narrowscope
