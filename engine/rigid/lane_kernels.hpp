/// The contact solver's arithmetic for eight manifolds at once, in single precision, and the data that it works on.
///
/// The formulas are those of contact_constraint.cpp. The program picks the widest vector instructions that the
/// processor has, and each choice gives the same bits. Lanes that are not in use hold zeros.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace narrowscope {

inline constexpr std::size_t lane_count = 8;

using LaneFloats = std::array<float, lane_count>;
using LaneVectors = std::array<LaneFloats, 3>;

/// A linear velocity in the first three places, and an angular one from the fifth.
struct alignas(32) LaneTwist {
    std::array<float, 8> values{};
};

/// One contact of each of a batch's manifolds.
struct alignas(32) LaneContacts {
    std::array<LaneVectors, 2> levers{};  ///< From the centres of mass of A and B.
    std::array<LaneVectors, 3> axes{};    ///< The normal and two tangents.
    LaneVectors aims{};                   ///< Along those: the least speed, and the sliding that friction aims for.
    LaneVectors impulses{};
    LaneVectors before{};     ///< The impulses as the sweep began.
    LaneVectors direction{};  ///< What the last sweep and its extrapolation added to them.
    LaneFloats normal_response{};
    std::array<LaneFloats, 2> couplings{};  ///< The sliding that a unit normal impulse adds.
    LaneFloats normal_mass{};
    LaneFloats tangent_mass{};
    LaneFloats least_motion{};
    LaneFloats push_impulse{};
};

/// One body of each manifold.
struct LaneSide {
    std::array<std::uint32_t, lane_count> twists{};  ///< Indices.
    LaneFloats inverse_mass{};
    std::array<LaneFloats, 6> inverse_inertia{};  ///< xx, yy, zz, xy, xz and yz.
};

/// Manifolds that share no body.
struct alignas(32) LaneBatch {
    std::array<LaneSide, 2> sides;
    LaneFloats friction{};
    std::uint32_t first_contact = 0;
    std::uint32_t contact_count = 0;
};

enum class LanePass : std::uint8_t {
    warm_start,  ///< Works out the masses, and applies the last step's impulses.
    forwards,    ///< Extrapolates the impulses, then solves each normal and its friction.
    backwards,   ///< Solves them in the opposite order, and measures the sweep's change.
    aim_pushes,  ///< Takes the solved velocities out of `least_motion`.
    pushes,
};

/// For each lane, so that no sum depends on the width of the instructions.
struct alignas(32) LaneChange {
    LaneFloats energy{};
    LaneFloats largest_speed{};
};

struct LaneWork {
    std::span<LaneBatch> batches;
    LaneContacts* contacts = nullptr;
    LaneTwist* twists = nullptr;  ///< The pushes for `LanePass::pushes`; otherwise the velocities.
    float carried = 0;            ///< The share of `direction` that `LanePass::forwards` adds.
};

/// Adds to `change` in `backwards` and `pushes`.
using LaneKernel = void (*)(LanePass pass, const LaneWork& work, LaneChange& change);

/// One for each instruction set that this processor has, the widest last.
[[nodiscard]] std::vector<LaneKernel> lane_kernels();
/// The widest, unless it is changed while no step runs.
[[nodiscard]] LaneKernel& chosen_lane_kernel();

}  // namespace narrowscope
