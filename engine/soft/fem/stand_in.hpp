/// A finite-element body as position-based bodies feel it during their substeps.
///
/// A taut cloth answers a push within one substep, far too quickly for the two solvers to trade pushes once a step. So
/// the position solver meets a stand-in, and the finite-element solver then takes the impulses as loads. The stand-in
/// recoils as a rigid body would, unless something else holds the solid up: then it keeps its course.
#pragma once

#include "engine/soft/particle.hpp"
#include "engine/soft/soft_body.hpp"

#include <span>

namespace narrowscope {

class FemStandIn {
public:
    explicit FemStandIn(const SoftBody& body);

    [[nodiscard]] std::uint32_t slot() const { return body_->slot; }
    [[nodiscard]] std::span<Particle> particles() { return particles_; }

    void begin_substep(const Vec3& gravity, Real h);
    /// Turns what the contacts did to single particles into a rigid motion with the same momentum.
    void end_substep(Real h);

private:
    const SoftBody* body_;
    bool recoils_;
    Cluster whole_;
    std::vector<Particle> particles_;
};

/// One for each live finite-element body that has a contact or a joint with a live position-based one.
[[nodiscard]] std::vector<FemStandIn> make_stand_ins(std::span<const SoftBody> soft_bodies);

}  // namespace narrowscope
