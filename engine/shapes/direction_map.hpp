/// A cube map that names, for any direction, a vertex that is farthest in nearly that direction.
#pragma once

#include "engine/core/math.hpp"

#include <array>
#include <cstdint>
#include <span>
#include <vector>

namespace narrowscope {

class DirectionMap {
public:
    DirectionMap() = default;
    explicit DirectionMap(std::span<const Vec3> vertices);

    [[nodiscard]] bool empty() const { return farthest_.empty(); }

    /// `direction` may have any length, and need not be finite.
    [[nodiscard]] std::uint32_t near(const Vec3& direction) const {
        const std::array along{direction.x, direction.y, direction.z, direction.x, direction.y};
        const std::array size{std::abs(direction.x), std::abs(direction.y), std::abs(direction.z)};
        int axis = size[1] > size[0] ? 1 : 0;
        axis += (2 - axis) * static_cast<int>(size[2] > size[axis]);
        const Real scale = cells_ / (2 * size[axis]);
        const auto cell = [&](Real part) {
            return static_cast<int>(std::min(cells_ - 0.5, std::max(0.0, part * scale + cells_ / 2.0)));
        };
        const int side = 2 * axis + (along[axis] < 0 ? 1 : 0);
        return farthest_[(side * cells_ + cell(along[axis + 1])) * cells_ + cell(along[axis + 2])];
    }

private:
    int cells_ = 0;  ///< Along each edge of the cube.
    std::vector<std::uint32_t> farthest_;
};

}  // namespace narrowscope
