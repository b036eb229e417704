/// The edges of two soft bodies that lie across each other, where no node is over a face: two crossed bars, or ropes.
///
/// The continuous pass would stop them too, but a stiff position-based body turns a dent that is made after its solve
/// into speed. So the position solver holds them apart in its substeps. Two sheets bend instead, and need none of this.
#pragma once

#include "engine/soft/continuous_pass.hpp"
#include "engine/soft/feature_sweep.hpp"
#include "engine/soft/particle.hpp"

#include <map>

namespace narrowscope {

struct EdgeContact {
    std::array<std::uint32_t, 4> nodes{};  ///< The two ends of A's edge, then those of B's.
    FeatureGap gap;                        ///< When detected.
    Real margin = 0;                       ///< They touch when the gap is down to this.
    Real friction = 0;
};

/// All that may touch within the step. Pass one body twice for self collision.
[[nodiscard]] std::vector<EdgeContact> find_edge_contacts(const SoftBody& a, const SoftBody& b);

class EdgeConstraint {
public:
    EdgeConstraint(const EdgeContact& contact, std::span<Particle> a, std::span<Particle> b);

    void solve(Real h);

private:
    std::array<Particle*, 4> ends_;
    Vec3 normal_;
    Real margin_;
    Real friction_;
};

/// For the pairs in which both are position-based. `particles` is by slot.
[[nodiscard]] std::vector<EdgeConstraint>
make_edge_constraints(std::span<const SoftBody> bodies, std::span<const SoftBodyPair> pairs,
                      const std::map<std::uint32_t, std::span<Particle>>& particles);

}  // namespace narrowscope
