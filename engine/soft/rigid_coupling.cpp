#include "engine/soft/rigid_coupling.hpp"

namespace narrowscope {

RigidCoupling::RigidCoupling(std::span<RigidBody> bodies) : bodies_(bodies) {
    for (std::uint32_t index = 0; index < bodies.size(); ++index) {
        const Twist& guess = bodies[index].soft_impulse;
        if (guess.linear != Vec3{0} || guess.angular != Vec3{0}) couple(index);
    }
}

CoupledBody& RigidCoupling::couple(std::uint32_t index) {
    return coupled_.try_emplace(index, bodies_[index]).first->second;
}

void RigidCoupling::add_supports(std::span<const ContactPair> pairs, const StepSettings& settings) {
    std::vector<bool> island_coupled(bodies_.size(), false);
    for (const auto& [index, body] : coupled_)
        if (body.movable()) island_coupled[bodies_[index].island] = true;
    for (const ContactPair& pair : pairs) {
        if (!island_coupled[bodies_[pair.a].island] && !island_coupled[bodies_[pair.b].island]) continue;
        for (Manifold& manifold : pair.manifolds)
            for (Contact& contact : manifold.contacts)
                add_support(pair, contact, settings);
    }
}

void RigidCoupling::add_support(const ContactPair& pair, Contact& contact, const StepSettings& settings) {
    // The contact's stored impulses are already in the velocities, so the sweeps simply carry on from them.
    const ContactTerms terms = terms_of(pair, bodies_);
    ContactConstraint support = make_constraint(contact, bodies_[pair.a], bodies_[pair.b], couple(pair.a).state(),
                                                couple(pair.b).state(), terms, settings);
    if (support.bounces) return;  // Postponed to the next step.
    // A bounce that has just happened must not be taken back.
    const Real speed = support.normal.speed(support.a->velocity, support.b->velocity);
    if (terms.restitution > 0 && support.normal_impulse > 0) support.least_speed = std::max(support.least_speed, speed);
    supports_.push_back(support);
}

void RigidCoupling::begin_substep(Real share_of_step) {
    for (auto& [index, body] : coupled_)
        body.begin_substep(share_of_step);
}

void RigidCoupling::end_substep(Real h) {
    for (ContactConstraint& support : supports_)
        solve_normal(support);
    for (ContactConstraint& support : supports_)
        solve_friction(support);
    for (auto& [index, body] : coupled_)
        body.end_substep(h);
}

void RigidCoupling::finish(Real time_step) {
    for (const ContactConstraint& support : supports_)
        store_impulses(support);
    for (auto& [index, body] : coupled_)
        body.finish(time_step);
}

}  // namespace narrowscope
