/// Contacts that persist from step to step.
#pragma once

#include "engine/algorithms/convex_cache.hpp"
#include "engine/algorithms/separation.hpp"
#include "engine/core/fixed_vector.hpp"
#include "engine/core/ids.hpp"

namespace narrowscope {

/// `point_a = point_b + distance * normal`, in world space.
struct Contact {
    Vec3 point_a{0};
    Vec3 point_b{0};
    Vec3 normal{0, 1, 0};  ///< Unit, on B, pointing towards A.
    Real distance = 0;     ///< Negative when penetrating; never above the contact threshold.

    Real normal_impulse = 0;    ///< The solver's last result, and its next start, in N s.
    Vec3 friction_impulse{0};   ///< On A, in world space.
    Vec3 relative_velocity{0};  ///< Of A's material against B's, here.

    Vec3 anchor_a{0};  ///< The point in the frame of A's part, where it stays as the bodies move.
    Vec3 anchor_b{0};
    std::uint32_t feature = 0;  ///< Names the corners and edges that made the point; 0 if unknown.
    std::uint32_t age = 0;      ///< Steps survived.
    std::uint32_t serial = 0;   ///< Tells the point from all others in its manifold, for as long as it lives.
};

inline constexpr std::size_t manifold_capacity = 4;

/// The contacts between one convex part of A and one of B.
struct Manifold {
    PartPair parts;
    ConvexCache cache;
    std::uint32_t next_serial = 1;
    Pose patch_pose;      ///< B's part in the frame of A's, when the patch was last clipped.
    Vec3 normal_in_b{0};  ///< The patch's normal in the frame of B's part.
    Separation closest;   ///< What the parts' last test answered, in world space.
    FixedVector<Contact, manifold_capacity> contacts;
};

enum class ManifoldMode : std::uint8_t {
    full_patch,  ///< Clips a whole patch, and reuses it while the pair barely moves, as PhysX's PCM does.
    one_point,   ///< Adds one point a step, as Bullet does.
};

}  // namespace narrowscope
