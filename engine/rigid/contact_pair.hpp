#pragma once

#include "engine/narrowphase/manifold.hpp"

#include <span>

namespace narrowscope {

/// How the solvers treat a pair's contacts in one step. Contact modification may change it.
struct ContactTerms {
    Real friction = 0;
    Real restitution = 0;
    Vec3 surface_velocity{0};  ///< Friction drives A's velocity against B's to this, as a belt would. In world axes.
    bool ignored = false;      ///< The contacts are reported, but not solved.
};

/// Two rigid bodies that block each other and have at least one contact. Sleeping pairs count too.
struct ContactPair {
    std::uint32_t a = 0;  ///< Indices into the array of bodies, in the order that the narrowphase saw them.
    std::uint32_t b = 0;
    std::span<Manifold> manifolds;
    const ContactTerms* modified = nullptr;  ///< Null for the usual terms.
};

}  // namespace narrowscope
