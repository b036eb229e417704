#include "engine/soft/fem/block_matrix.hpp"

#include <numeric>

namespace narrowscope {

BlockPattern::BlockPattern(std::size_t rows, std::vector<Edge> edges) : row_starts(rows + 1, 0) {
    for (Edge& edge : edges)
        if (edge[0] > edge[1]) std::swap(edge[0], edge[1]);
    std::ranges::sort(edges);
    edges.erase(std::unique(edges.begin(), edges.end()), edges.end());
    for (const auto& [row, column] : edges) {
        ++row_starts[row + 1];
        columns.push_back(column);
    }
    std::partial_sum(row_starts.begin(), row_starts.end(), row_starts.begin());
}

std::uint32_t BlockPattern::find(std::uint32_t a, std::uint32_t b) const {
    const std::uint32_t row = std::min(a, b);
    const auto found =
        std::lower_bound(columns.begin() + row_starts[row], columns.begin() + row_starts[row + 1], std::max(a, b));
    return static_cast<std::uint32_t>(found - columns.begin());
}

void BlockMatrix::multiply(std::span<const Vec3> vector, std::span<Vec3> product) const {
    for (std::size_t row = 0; row < diagonal.size(); ++row)
        product[row] = diagonal[row] * vector[row];
    if (!pattern) return;
    for (std::size_t row = 0; row < diagonal.size(); ++row) {
        const Vec3 own = vector[row];
        Vec3 sum = product[row];
        for (std::uint32_t block = pattern->row_starts[row]; block < pattern->row_starts[row + 1]; ++block) {
            const std::uint32_t column = pattern->columns[block];
            sum += upper[block] * vector[column];
            product[column] += own * upper[block];  // The transposed block, below the diagonal.
        }
        product[row] = sum;
    }
}

void BlockMatrix::relax(std::span<const Mat3> inverse_diagonal, std::span<const Vec3> right,
                        std::span<Vec3> solution) const {
    std::ranges::copy(right, solution.begin());
    for (std::size_t row = 0; row < diagonal.size(); ++row) {
        const Vec3 own = inverse_diagonal[row] * solution[row];
        solution[row] = own;
        if (!pattern) continue;
        for (std::uint32_t block = pattern->row_starts[row]; block < pattern->row_starts[row + 1]; ++block)
            solution[pattern->columns[block]] -= own * upper[block];
    }
    if (!pattern) return;
    for (std::size_t row = diagonal.size(); row-- > 0;) {
        Vec3 sum{0};
        for (std::uint32_t block = pattern->row_starts[row + 1]; block-- > pattern->row_starts[row];)
            sum += upper[block] * solution[pattern->columns[block]];
        solution[row] -= inverse_diagonal[row] * sum;
    }
}

}  // namespace narrowscope
