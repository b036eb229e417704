/// Finds where clusters touch rigid bodies and each other.
///
/// The cluster tree names the hulls that may touch within the step, and GJK and EPA give each pair's nearest points.
/// One point would do for a rigid hull, but a cluster's corners move on their own. So each node of a near hull gets a
/// contact too: with the nearest part of the rigid body, or with the nearest hull of the other soft body.
/// The searches change nothing but `contacts`, so they suit triggers and paused scenes too.
#pragma once

#include "engine/soft/soft_body.hpp"
#include "engine/soft/soft_pair_trace.hpp"

namespace narrowscope {

/// Appends the contacts with one rigid body. A cluster that is joined to it has none.
void find_cluster_contacts(const SoftBody& soft, const RigidBody& rigid, std::uint32_t rigid_slot,
                           const StepSettings& settings, std::vector<ClusterContact>& contacts,
                           SoftPairTrace* trace = nullptr);

/// Appends the contacts of `soft`'s clusters with `other`'s; they all belong in `soft`'s list. Pass one body twice for
/// self collision, which skips the clusters that share a node or that touch at rest.
void find_cluster_contacts(const SoftBody& soft, const SoftBody& other, std::vector<ClusterContact>& contacts,
                           SoftPairTrace* trace = nullptr);

/// The velocity of a point of one of the body's hulls.
[[nodiscard]] inline Vec3 velocity_of(const SoftBody& body, const HullPoint& point) {
    Vec3 velocity{0};
    for (std::size_t i = 0; i < point.nodes.size(); ++i)
        velocity += point.weights[i] * body.nodes[point.nodes[i]].velocity;
    return velocity;
}

}  // namespace narrowscope
