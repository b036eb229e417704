/// The rigid bodies that take part in the soft solver's substeps, with the contacts that hold them up.
#pragma once

#include "engine/rigid/contact_pair.hpp"
#include "engine/soft/coupled_body.hpp"

#include <map>
#include <vector>

namespace narrowscope {

class RigidCoupling {
public:
    /// Starts with the bodies that were given a guess, since even one that has left the cloth must give it back.
    explicit RigidCoupling(std::span<RigidBody> bodies);

    /// The reference stays valid as more bodies join.
    CoupledBody& couple(std::uint32_t index);
    /// Adds the islands of the bodies coupled so far. Without them, a heavy cloth would find a light box on the floor
    /// free to sink.
    void add_supports(std::span<const ContactPair> pairs, const StepSettings& settings);

    void begin_substep(Real share_of_step);
    void end_substep(Real h);
    void finish(Real time_step);

private:
    void add_support(const ContactPair& pair, Contact& contact, const StepSettings& settings);

    std::span<RigidBody> bodies_;
    std::map<std::uint32_t, CoupledBody> coupled_;
    std::vector<ContactConstraint> supports_;
};

}  // namespace narrowscope
