#include "engine/world/contact_rules.hpp"

#include <algorithm>

namespace narrowscope {

bool one_way_lets_pass(std::span<const Contact> contacts, const Vec3& solid_side, bool was_passing) {
    constexpr Real cosine_of_steepest_landing = 0.5;
    const Contact& deepest = *std::ranges::min_element(contacts, {}, &Contact::distance);
    // Halfway through, the shortest way out turns to the solid side. The body must not be lifted out along it.
    if (was_passing && deepest.distance < 0) return true;
    return dot(deepest.normal, solid_side) < cosine_of_steepest_landing;
}

}  // namespace narrowscope
