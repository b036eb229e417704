/// Finite-element bodies, grouped with everything that they can push in this step.
#pragma once

#include "engine/rigid/contact_pair.hpp"
#include "engine/soft/fem/system_part.hpp"
#include "engine/soft/fem/velocity_constraint.hpp"

namespace narrowscope {

/// What a constraint stands for.
struct ConstraintSource {
    SoftBody* owner = nullptr;  ///< Remembers the impulse. Null between rigid bodies, until the islands are formed.
    ConstraintKey key{};
    Vec3* impulse = nullptr;     ///< Where a soft body's list shows the result,
    Contact* support = nullptr;  ///< or else the contact between two rigid bodies.
    /// How much faster than `target` the two must part, with the split velocities included.
    Real escape_speed = 0;
    std::optional<Vec3> settled;  ///< The position solver's impulse, on a contact between bodies of the two models.
};

struct FemIsland {
    std::vector<SystemPart> parts;
    std::vector<VelocityConstraint> constraints;
    std::vector<ConstraintSource> sources;  ///< One for each constraint.
    std::size_t rows = 0;
    Real mass = 0;
};

/// The share of an old overlap that a step removes.
inline constexpr Real fem_contact_hardness = 0.2;

/// Whether the finite-element solver moves this body.
[[nodiscard]] inline bool is_live_fem(const SoftBody& body) {
    return body.model == SoftModel::finite_element && !body.nodes.empty() && !body.diverged;
}

/// Turns the contact lists, anchors and joints into constraints, and groups the bodies that those connect. Contacts
/// between rigid bodies join in, so that a light box on the floor can carry a heavy solid.
[[nodiscard]] std::vector<FemIsland> gather_islands(std::span<SoftBody> soft_bodies, std::span<RigidBody> rigid_bodies,
                                                    std::span<const ContactPair> rigid_pairs,
                                                    const StepSettings& settings);

}  // namespace narrowscope
