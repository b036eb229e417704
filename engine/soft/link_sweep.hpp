/// One Gauss-Seidel sweep over links, each of which moves its two nodes towards its rest length.
///
/// The links are taken in batches within which no two share a node. The result is that of taking them one by one, but
/// the processor can work out a batch's square roots side by side.
#pragma once

#include "engine/core/recycled_vector.hpp"
#include "engine/soft/elements.hpp"
#include "engine/soft/particle.hpp"

#include <span>

namespace narrowscope {

class LinkSweep {
public:
    LinkSweep(std::size_t node_count, std::size_t expected_links) {
        batch_of_node_.resize(node_count);
        batches_.reserve(expected_links / batch_size);
    }

    /// The shares say how much of the link's error moving each end removes.
    void add(const SoftLink& link, Real share_of_a, Real share_of_b);

    void project(std::span<Particle> particles) const;
    /// The root mean square; 0 without links.
    [[nodiscard]] Real mean_strain(std::span<const Particle> particles) const;

private:
    static constexpr std::size_t batch_size = 16;
    using Lanes = std::array<Real, batch_size>;

    struct Batch {
        std::size_t count = 0;
        std::array<std::array<std::uint32_t, 2>, batch_size> nodes{};
        Lanes rest_lengths{};
        Lanes shares_of_a{};
        Lanes shares_of_b{};
    };

    [[nodiscard]] static Lanes lengths_in(const Batch& batch, std::span<const Particle> particles);

    RecycledVector<Batch> batches_;
    RecycledVector<std::size_t> batch_of_node_;  ///< The last that holds it, counted from 1.
};

}  // namespace narrowscope
