/// How a node-rigid contact's five coefficients follow from the masses, the lever arm and the time step.
#pragma once

#include "app/explain/soft/elements.hpp"

namespace narrowscope {

struct DerivationStep {
    std::string bullet_name;  ///< "c0" to "c4"; empty for a quantity on the way to them.
    std::string name;         ///< For a coefficient, its field in `NodeRigidContact`.
    std::string meaning;
    std::string working;  ///< The formula, then the same with this contact's numbers.
    std::string result;   ///< With its unit. A matrix takes three lines.
};

struct ContactDerivation {
    Real h = 0;          ///< The interval that the solver works in: a substep, or a whole finite-element step.
    Mat3 response{0};    ///< K: the change of relative velocity per impulse, from the bodies as the frame began.
    std::string remark;  ///< Whose numbers these are.
    std::vector<DerivationStep> steps;  ///< Each uses only those before it.
};

/// `world` must be just after its solve. The results are the solver's own wherever it needed them.
[[nodiscard]] ContactDerivation derive_coefficients(const World& world, const SoftBody& body,
                                                    const NodeRigidContact& contact);

}  // namespace narrowscope
