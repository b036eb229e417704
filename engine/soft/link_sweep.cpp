#include "engine/soft/link_sweep.hpp"

namespace narrowscope {
namespace {

/// Added to every squared length, so that a link whose nodes coincide divides by no zero.
constexpr Real least_length_squared = 1e-200;

}  // namespace

void LinkSweep::add(const SoftLink& link, Real share_of_a, Real share_of_b) {
    const auto [a, b] = link.nodes;
    const bool node_taken = std::max(batch_of_node_[a], batch_of_node_[b]) == batches_.size();
    if (node_taken || batches_.back().count == batch_size) batches_.emplace_back();
    batch_of_node_[a] = batch_of_node_[b] = batches_.size();

    Batch& batch = batches_.back();
    const std::size_t lane = batch.count++;
    batch.nodes[lane] = link.nodes;
    batch.rest_lengths[lane] = link.rest_length;
    batch.shares_of_a[lane] = share_of_a;
    batch.shares_of_b[lane] = share_of_b;
}

LinkSweep::Lanes LinkSweep::lengths_in(const Batch& batch, std::span<const Particle> particles) {
    // Unused lanes measure from node 0 to itself.
    Lanes lengths;
    for (std::size_t lane = 0; lane < batch_size; ++lane) {
        const auto [a, b] = batch.nodes[lane];
        lengths[lane] = length_squared(particles[b].position - particles[a].position);
    }
    for (Real& lane : lengths)
        lane = std::sqrt(lane + least_length_squared);
    return lengths;
}

void LinkSweep::project(std::span<Particle> particles) const {
    for (const Batch& batch : batches_) {
        Lanes excess = lengths_in(batch, particles);
        for (std::size_t lane = 0; lane < batch_size; ++lane)
            excess[lane] = 1 - batch.rest_lengths[lane] / excess[lane];
        for (std::size_t lane = 0; lane < batch.count; ++lane) {
            Vec3& a = particles[batch.nodes[lane][0]].position;
            Vec3& b = particles[batch.nodes[lane][1]].position;
            const Vec3 error = excess[lane] * (b - a);
            a += batch.shares_of_a[lane] * error;
            b -= batch.shares_of_b[lane] * error;
        }
    }
}

Real LinkSweep::mean_strain(std::span<const Particle> particles) const {
    Real sum = 0;
    std::size_t count = 0;
    for (const Batch& batch : batches_) {
        const Lanes lengths = lengths_in(batch, particles);
        for (std::size_t lane = 0; lane < batch.count; ++lane)
            sum += square(lengths[lane] / batch.rest_lengths[lane] - 1);
        count += batch.count;
    }
    return count == 0 ? 0 : std::sqrt(sum / static_cast<Real>(count));
}

}  // namespace narrowscope
