/// A soft body's four contact lists, read as the ordinary contacts of a pair.
///
/// The lists hold all that may touch within the step. Only the entries that touched when they were found count here,
/// unless `all_listed` asks for everything that the solvers will see.
#pragma once

#include "engine/narrowphase/manifold.hpp"
#include "engine/soft/soft_body.hpp"

namespace narrowscope {

/// A soft body rests at its margin, and counts as touching up to this many margins away.
inline constexpr Real touching_margins = 1.5;

/// The soft body is A.
[[nodiscard]] std::vector<Contact> touches_between(const SoftBody& a, const RigidBody& b, std::uint32_t slot_of_b,
                                                   bool all_listed = false);
/// The rigid body is A.
[[nodiscard]] std::vector<Contact> touches_between(const RigidBody& a, std::uint32_t slot_of_a, const SoftBody& b,
                                                   bool all_listed = false);
/// From the lists of both. Pass one body twice for self collision.
[[nodiscard]] std::vector<Contact> touches_between(const SoftBody& a, const SoftBody& b, bool all_listed = false);
/// Where edges lie across each other. No list holds those, so this searches for them, and knows no impulses.
[[nodiscard]] std::vector<Contact> edge_touches_between(const SoftBody& a, const SoftBody& b);

}  // namespace narrowscope
