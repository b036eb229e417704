/// The dispatch table at the cursor: what each cell holds, and which pairs go through it.
#pragma once

#include "app/draw/draw_list.hpp"
#include "app/playback/session.hpp"

namespace narrowscope {

/// A cell: the type of A is its row, and the type of B its column.
struct TypePair {
    ShapeType a = ShapeType::sphere;
    ShapeType b = ShapeType::sphere;

    [[nodiscard]] TypePair mirrored() const { return {b, a}; }
    bool operator==(const TypePair&) const = default;
};

struct CellUse {
    std::size_t pairs = 0;  ///< Of bodies.
    std::size_t parts = 0;  ///< Pairs of parts: the triangles and children that another cell's handler sent here.
    std::vector<ObjectPair> users;  ///< The pairs behind both counts, once each.
};

class DispatchGrid {
public:
    DispatchGrid() = default;
    /// Counts only what the frame has produced so far.
    explicit DispatchGrid(const Session& session);

    [[nodiscard]] const CellUse& at(TypePair cell) const { return cells_[index_of(cell)]; }
    /// The cell and its mirror image together.
    [[nodiscard]] CellUse both_ways(TypePair cell) const;

private:
    [[nodiscard]] static std::size_t index_of(TypePair cell) {
        return static_cast<std::size_t>(cell.a) * shape_type_count + static_cast<std::size_t>(cell.b);
    }

    std::array<CellUse, shape_type_count * shape_type_count> cells_;
};

/// One short word, for a cell.
[[nodiscard]] std::string_view cell_label(Algorithm algorithm);
/// Why the cell holds its handler, or none.
[[nodiscard]] std::string cell_reason(const DispatchTable& table, TypePair cell);

/// The default first and `none` last. Empty where the engine has no handler at all.
[[nodiscard]] std::vector<Algorithm> choices_for(TypePair cell);
/// The edit that gives the cell and its mirror image one of those.
[[nodiscard]] ChangeSettings choose_handler(const Session& session, TypePair cell, Algorithm algorithm);

/// Outlines the bodies of these pairs, and joins each two.
void draw_cell_users(DrawList& list, const Session& session, TypePair cell, std::span<const ObjectPair> users);

}  // namespace narrowscope
