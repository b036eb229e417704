/// Which algorithm handles which pair of shape types.
#pragma once

#include "engine/algorithms/separation.hpp"
#include "engine/shapes/shape.hpp"

#include <vector>

namespace narrowscope {

struct DispatchCell {
    Algorithm algorithm = Algorithm::none;
    bool swapped = false;  ///< The handler takes the two shapes in the other order.

    bool operator==(const DispatchCell&) const = default;
};

class DispatchTable {
public:
    /// The default handlers for rigid shapes. The world fills the soft cells.
    DispatchTable();

    [[nodiscard]] DispatchCell at(ShapeType a, ShapeType b) const {
        return cells_[static_cast<std::size_t>(a)][static_cast<std::size_t>(b)];
    }

    /// Sets a cell and its mirror image. The algorithm must apply to the two types.
    void assign(ShapeType a, ShapeType b, Algorithm algorithm);

    bool operator==(const DispatchTable&) const = default;

private:
    std::array<std::array<DispatchCell, shape_type_count>, shape_type_count> cells_{};
};

/// Whether the algorithm can answer for the two types, in either order.
[[nodiscard]] bool applies(Algorithm algorithm, ShapeType a, ShapeType b);

/// The cell that runs the algorithm on the two types in this order.
[[nodiscard]] DispatchCell cell_for(Algorithm algorithm, ShapeType a, ShapeType b);

/// The algorithms that apply and also yield contacts, so that a cell may hold them. The default comes first.
[[nodiscard]] std::vector<Algorithm> handlers_for(ShapeType a, ShapeType b);

}  // namespace narrowscope
