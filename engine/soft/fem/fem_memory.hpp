/// What the finite-element solver carries from one step to the next.
#pragma once

#include "engine/soft/fem/block_matrix.hpp"
#include "engine/soft/soft_body.hpp"

namespace narrowscope {

/// Where each element's stiffness goes in the body's matrix. It never changes.
struct FemLayout {
    explicit FemLayout(const SoftBody& body);

    BlockPattern pattern;
    std::vector<std::array<std::uint32_t, 6>> tetra_blocks;  ///< In the order of `tetra_edge_corners`.
};

/// Names a constraint across steps: its list, then the indices of what it joins.
using ConstraintKey = std::array<std::uint32_t, 4>;

struct RememberedImpulse {
    ConstraintKey key{};
    Vec3 impulse{0};
};

struct FemMemory {
    std::shared_ptr<const FemLayout> layout;
    std::vector<RememberedImpulse> impulses;  ///< Sorted by key. The next step starts from them.
    bool held_up = false;                     ///< Whether anything but a position-based body bore much of its weight.

    /// `fallback` if the constraint carried no load in the last step.
    [[nodiscard]] Vec3 impulse_of(const ConstraintKey& key, const Vec3& fallback) const;
};

}  // namespace narrowscope
