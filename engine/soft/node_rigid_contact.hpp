/// A soft body's node against a rigid body's signed distance.
#pragma once

#include "engine/rigid/rigid_body.hpp"

#include <vector>

namespace narrowscope {

struct SoftBody;
struct SoftPairTrace;

/// A node that touches a rigid body, or may do so within the step. The surface is taken to be its tangent plane.
/// The body is B: `node position = point + distance * normal`.
struct NodeRigidContact {
    std::uint32_t node = 0;
    std::uint32_t body = 0;  ///< Index into the array of rigid bodies.
    Vec3 point{0};           ///< The nearest point of the body's surface when detected, in world space.
    Vec3 normal{0, 1, 0};
    Real distance = 0;  ///< From the surface; the node touches when this is down to the soft body's margin.
    Real friction = 0;

    // The solver's coefficients for one substep; Bullet calls them c0 to c4.
    Mat3 impulse_per_displacement{0};   ///< The impulse that moves the node against the body by a given amount.
    Vec3 lever_arm{0};                  ///< From the body's centre of mass to the node.
    Real displacement_per_impulse = 0;  ///< Of the node alone.
    Real sliding_kept = 1;              ///< 0 while the node sticks.
    Real hardness = 0;                  ///< Share of an old penetration removed per substep.

    Vec3 impulse{0};  ///< On the node over the whole step, in N s; zero if it never touched.
};

/// Where a rigid body may be during the step. A pair with a soft body exists when this meets its node tree.
[[nodiscard]] Aabb swept_bounds_of(const RigidBody& body, const StepSettings& settings);

/// Appends the contacts with one rigid body, whose index is `rigid_index`. Changes nothing else, so it suits
/// triggers and paused scenes too.
void find_node_contacts(const SoftBody& soft, const RigidBody& rigid, std::uint32_t rigid_index,
                        const StepSettings& settings, std::vector<NodeRigidContact>& contacts,
                        SoftPairTrace* trace = nullptr);

}  // namespace narrowscope
