/// A sparse symmetric matrix of 3 x 3 blocks, with a row for each node.
#pragma once

#include "engine/core/math.hpp"

#include <array>
#include <cstdint>
#include <span>
#include <vector>

namespace narrowscope {

/// Which blocks above the diagonal exist: one for each pair of nodes that share an element.
struct BlockPattern {
    using Edge = std::array<std::uint32_t, 2>;

    BlockPattern() = default;
    /// The edges may repeat, and run either way.
    BlockPattern(std::size_t rows, std::vector<Edge> edges);

    /// The index of an edge's block.
    [[nodiscard]] std::uint32_t find(std::uint32_t a, std::uint32_t b) const;

    std::vector<std::uint32_t> row_starts;  ///< Into `columns`, with one more for the end.
    std::vector<std::uint32_t> columns;
};

struct BlockMatrix {
    const BlockPattern* pattern = nullptr;  ///< Null if there is only the diagonal.
    std::vector<Mat3> diagonal;
    std::vector<Mat3> upper;

    void multiply(std::span<const Vec3> vector, std::span<Vec3> product) const;

    /// Roughly solves `matrix * solution = right` by a Gauss-Seidel sweep in each direction. That is a symmetric
    /// operator, as conjugate gradients need. A row whose inverse diagonal is zero stays zero.
    void relax(std::span<const Mat3> inverse_diagonal, std::span<const Vec3> right, std::span<Vec3> solution) const;
};

}  // namespace narrowscope
