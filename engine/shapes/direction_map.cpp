#include "engine/shapes/direction_map.hpp"

namespace narrowscope {

DirectionMap::DirectionMap(std::span<const Vec3> vertices) : cells_(vertices.size() < 100 ? 8 : 16) {
    for (int side = 0; side < 6; ++side) {
        for (int cell = 0; cell < cells_ * cells_; ++cell) {
            const int axis = side / 2;
            const int row = cell / cells_;
            Vec3 direction;
            direction[axis] = side % 2 == 0 ? 1 : -1;
            direction[(axis + 1) % 3] = (2.0 * row + 1) / cells_ - 1;
            direction[(axis + 2) % 3] = (2.0 * (cell % cells_) + 1) / cells_ - 1;
            std::uint32_t best = 0;
            Real best_reach = -infinity;
            for (std::uint32_t index = 0; index < vertices.size(); ++index) {
                const Real reach = dot(vertices[index], direction);
                if (reach <= best_reach) continue;
                best = index;
                best_reach = reach;
            }
            farthest_.push_back(best);
        }
    }
}

}  // namespace narrowscope
