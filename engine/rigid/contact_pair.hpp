#pragma once

#include "engine/narrowphase/manifold.hpp"

#include <span>

namespace narrowscope {

/// Two rigid bodies that block each other and have at least one contact. Sleeping pairs count too.
struct ContactPair {
    std::uint32_t a = 0;  ///< Indices into the array of bodies, in the order that the narrowphase saw them.
    std::uint32_t b = 0;
    std::span<Manifold> manifolds;
};

}  // namespace narrowscope
