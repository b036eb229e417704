/// Clusters: overlapping groups of nodes, each with the rigid frame that fits it best, and the joints between them.
#pragma once

#include "engine/soft/soft_body.hpp"

namespace narrowscope {

/// The most clusters that k-means is asked for.
inline constexpr std::size_t max_cluster_count = 1024;

/// About one for every eight nodes: small enough that a hull follows a curved surface.
[[nodiscard]] std::size_t default_cluster_count(const SoftBody& body);

/// Groups the nodes by k-means, then grows each group by the faces, tetrahedra or links that touch it, so that the
/// hulls leave no gap. Makes at most `count`; 0 asks for the default. Call it on the body at rest: each frame starts
/// with the world's axes. It drops the body's joints.
void build_clusters(SoftBody& body, std::size_t count = 0);
/// The same, with one cluster for each tetrahedron; without those, each face; without those, each link.
void build_element_clusters(SoftBody& body);

/// Refits each cluster's frame, inertia and velocities to its nodes.
void update_clusters(SoftBody& body);
/// Refits the cluster tree around the leaves of the node tree, which must be up to date.
void refit_cluster_tree(SoftBody& body);

/// The cluster whose centre is nearest. The body must have some.
[[nodiscard]] std::uint32_t nearest_cluster(const SoftBody& body, const Vec3& point);

/// Joins a cluster to `other`, whose frame is now `other_frame`: a rigid body's pose or a cluster's frame.
/// `point_or_axis` is in world space; an axis may have any length but 0. A hinge is one joint of each kind.
void add_joint(SoftBody& body, JointKind kind, std::uint32_t cluster, const ClusterOrBody& other,
               const Pose& other_frame, const Vec3& point_or_axis);

/// A joint's point or axis in world space, as one side holds it: pass that side's frame and its `in_cluster` or
/// `in_other`.
[[nodiscard]] inline Vec3 joint_in_world(JointKind kind, const Pose& frame, const Vec3& local) {
    return kind == JointKind::linear ? frame.point(local) : frame.rotation * local;
}

/// What a node of this mass and position adds to the velocity of a joint's point `held`, or to the spin of its cluster,
/// as a matrix to multiply the node's velocity by. The cluster's frame and inertia must be fitted as if nothing were
/// pinned.
[[nodiscard]] Mat3 joint_share(JointKind kind, const Cluster& cluster, Real mass, const Vec3& position,
                               const Vec3& held);

/// Whether one of the body's joints ties that cluster to `other`.
[[nodiscard]] bool is_joined(const SoftBody& body, std::uint32_t cluster, const ClusterOrBody& other);
/// A joined rigid body never sleeps, since the soft body does not.
void wake_joined_bodies(const SoftBody& body, std::span<RigidBody> rigid_bodies);

/// Whether all of the cluster's nodes are pinned.
[[nodiscard]] bool is_pinned(const SoftBody& body, const Cluster& cluster);
/// The margin, and as far as the node may travel in this step. The node tree must be up to date.
[[nodiscard]] Real reach_of_corner(const SoftBody& body, std::uint32_t node);
/// The greatest reach of its nodes.
[[nodiscard]] Real reach_of_cluster(const SoftBody& body, const Cluster& cluster);

/// Whether the body meets rigid bodies, itself and others like it through its clusters.
[[nodiscard]] inline bool collides_by_clusters(const SoftBody& body) {
    return body.collision.mode == SoftCollision::clusters && !body.clusters.empty();
}

}  // namespace narrowscope
