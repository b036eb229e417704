/// A soft body: point masses and the elements between them, all in world space.
#pragma once

#include "engine/soft/node_rigid_contact.hpp"
#include "engine/spatial/dynamic_tree.hpp"

#include <array>
#include <vector>

namespace narrowscope {

struct SoftNode {
    Vec3 position{0};
    Vec3 predicted{0};  ///< Where the step will leave it: a guess after the prediction, final after the solve.
    Vec3 velocity{0};
    Vec3 normal{0};  ///< Unit, averaged over the faces around it.
    Real mass = 0;
    Real inverse_mass = 0;  ///< 0 pins the node.

    [[nodiscard]] bool pinned() const { return inverse_mass == 0; }
};

enum class LinkKind : std::uint8_t {
    structural,  ///< Along a thread: resists stretching.
    shear,       ///< Across a cell: keeps the threads at right angles.
    bending,     ///< Over a node to the next but one: resists folding.
};

/// Keeps two nodes at a distance.
struct SoftLink {
    std::array<std::uint32_t, 2> nodes{};
    Real rest_length = 0;
    LinkKind kind = LinkKind::structural;
};

struct SoftFace {
    std::array<std::uint32_t, 3> nodes{};  ///< Anticlockwise about the normal.
    Vec3 normal{0};
    Real rest_area = 0;
};

/// The stiffness of each kind of link, from 0 (absent) to 1 (as rigid as the solver can make it).
struct SoftMaterial {
    Real stretch = 1;
    Real shear = 0.02;
    Real bending = 0.02;

    bool operator==(const SoftMaterial&) const = default;
};

/// A default one has no nodes, so every phase passes over the unused slots of an array.
struct SoftBody {
    std::vector<SoftNode> nodes;
    std::vector<SoftLink> links;
    std::vector<SoftFace> faces;
    SoftMaterial material;
    Real friction = 0.5;
    Real margin = 0;   ///< How far the nodes stay from rigid shapes.
    Real damping = 0;  ///< A rate in 1/s: each step multiplies velocities by exp(-damping h).

    DynamicTree node_tree;                         ///< Leaf `i` holds all that node `i` may reach in this step.
    std::vector<NodeRigidContact> rigid_contacts;  ///< Of this step, grouped by rigid body.
};

/// Holds a node where it is.
void pin(SoftBody& body, std::size_t node);
/// Pins the nodes inside `box`, and returns how many those are.
std::size_t pin_inside(SoftBody& body, const Aabb& box);
/// Gives every free node this velocity.
void set_velocity(SoftBody& body, const Vec3& velocity);
/// Carries the whole body, pins included, by the rigid motion that takes `from` to `to`.
void carry(SoftBody& body, const Pose& from, const Pose& to);

/// Recomputes the normals of faces and nodes from the positions.
void refresh_normals(SoftBody& body);
/// Refits the node tree around each node's path from its position to its prediction, with the margin and some slack.
void refit_node_tree(SoftBody& body);

/// Tight bounds of the nodes, without the margin. The broadphase needs `node_tree.bounds()` instead.
[[nodiscard]] Aabb bounds_of(const SoftBody& body);
[[nodiscard]] Vec3 centre_of_mass(const SoftBody& body);
[[nodiscard]] Vec3 momentum_of(const SoftBody& body);
/// Length over rest length, less one: positive when stretched.
[[nodiscard]] Real strain_of(const SoftBody& body, const SoftLink& link);

}  // namespace narrowscope
