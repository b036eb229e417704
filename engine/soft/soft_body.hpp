/// A soft body: point masses and the elements between them, all in world space.
#pragma once

#include "engine/soft/elements.hpp"
#include "engine/soft/node_rigid_contact.hpp"
#include "engine/soft/soft_contacts.hpp"
#include "engine/soft/soft_settings.hpp"
#include "engine/spatial/dynamic_tree.hpp"

#include <optional>
#include <vector>

namespace narrowscope {

struct FemMemory;

/// The directions of the face normals under one node of the cone tree.
struct NormalCone {
    Vec3 axis{0, 1, 0};
    Real half_angle = 0;
};

/// A default one has no nodes, so every phase passes over the unused slots of an array.
struct SoftBody {
    std::vector<SoftNode> nodes;
    std::vector<SoftLink> links;
    std::vector<SoftFace> faces;
    std::vector<SoftTetra> tetras;
    std::vector<Anchor> anchors;
    std::vector<Cluster> clusters;
    std::vector<SoftJoint> joints;
    std::shared_ptr<const RenderMesh> render_mesh;  ///< May be null.

    std::vector<Vec3> rest_positions;
    Real rest_volume = 0;  ///< 0 unless the faces are a closed surface.

    std::uint32_t slot = 0;  ///< In its world: how other soft bodies' contacts and joints name it.
    SoftModel model = SoftModel::position_based;
    SoftMaterial material;
    Elasticity elasticity;
    SoftCollisionSettings collision;
    Real friction = 0.5;
    Real margin = 0;   ///< How far the nodes stay from rigid shapes.
    Real damping = 0;  ///< A rate in 1/s: each step multiplies velocities by exp(-damping h).

    // In each tree, leaf `i` holds all that element `i` may reach in this step.
    DynamicTree node_tree;
    DynamicTree face_tree;
    DynamicTree cluster_tree;
    std::vector<NormalCone> cones;  ///< By node of `face_tree`: together they are the cone tree. Empty unless culling.

    // Of this step.
    std::vector<NodeRigidContact> rigid_contacts;  ///< Grouped by rigid body.
    std::vector<FaceRigidContact> face_rigid_contacts;
    std::vector<FaceNodeContact> face_node_contacts;
    std::vector<ClusterContact> cluster_contacts;
    /// After each substep (position-based: the root-mean-square strain of the structural links) or each
    /// conjugate-gradient iteration (finite-element: the residual as a share of the first).
    std::vector<Real> residuals;

    /// Set when a step would have blown up here. The body then stays as it last was.
    std::optional<SoftElement> diverged;
    /// What the finite-element solver carries from step to step. Immutable, so that copies of a world can share it.
    std::shared_ptr<const FemMemory> fem_memory;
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
