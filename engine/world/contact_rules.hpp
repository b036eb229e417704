/// Ready-made contact modification. The rules are data, so a saved scene and a replay have them too.
#pragma once

#include "engine/rigid/contact_pair.hpp"

#include <optional>

namespace narrowscope {

/// They act on blocking pairs in which a body has `filter_flag::modify_contacts`. Vectors are in the body's frame.
struct ContactRules {
    /// The body is solid only to what meets it from this side. Any length but zero.
    std::optional<Vec3> one_way;
    /// Friction acts as if the body's surface moved at this velocity.
    std::optional<Vec3> conveyor;

    bool operator==(const ContactRules&) const = default;
};

/// Whether a one-way body ignores a pair's contacts, of which there is at least one. `solid_side` is a unit vector in
/// world axes, reversed if the one-way body is A. `was_passing` is the last step's answer.
[[nodiscard]] bool one_way_lets_pass(std::span<const Contact> contacts, const Vec3& solid_side, bool was_passing);

}  // namespace narrowscope
