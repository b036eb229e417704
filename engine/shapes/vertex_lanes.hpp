/// A small hull's vertices, laid out so that vector instructions measure several at once.
#pragma once

#include "engine/core/math.hpp"

#include <array>
#include <span>
#include <vector>

namespace narrowscope {

class VertexLanes {
public:
    static constexpr std::size_t lanes = 4;
    /// The last batch repeats the last vertex.
    struct Batch {
        std::array<Real, lanes> x, y, z;
    };
    using Search = std::size_t (*)(std::span<const Batch> batches, Real x, Real y, Real z);
    /// One for each instruction set that this processor has, slowest first. They give the same answers.
    [[nodiscard]] static std::vector<Search> searches();

    VertexLanes() = default;
    explicit VertexLanes(std::span<const Vec3> vertices, Search search = nullptr);

    [[nodiscard]] bool empty() const { return batches_.empty(); }

    /// The index of the first vertex that reaches farthest. `direction` may have any length, and need not be finite.
    [[nodiscard]] std::size_t farthest(const Vec3& direction) const {
        return search_(batches_, direction.x, direction.y, direction.z);
    }

private:
    std::vector<Batch> batches_;
    Search search_ = nullptr;
};

}  // namespace narrowscope
