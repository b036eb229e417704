/// The rigid body that a cluster's nodes resemble most.
#pragma once

#include "engine/soft/elements.hpp"

namespace narrowscope {

/// The rotation R that brings rest offsets r nearest to offsets x, given the sum of mass x rᵀ: that matrix's polar
/// rotation, never a reflection. Where several fit equally well, as for nodes on a line, the one nearest `previous`.
[[nodiscard]] Quat best_fit_rotation(const Mat3& covariance, const Quat& previous);

/// The inverse of an inertia, with no response about an axis that has none.
[[nodiscard]] Mat3 invert_cluster_inertia(const Mat3& inertia);

/// Sets the frame's position and the inverse inertia. `position_of` takes a node's index.
template <typename PositionOf>
void fit_centre_and_inertia(Cluster& cluster, PositionOf position_of) {
    Vec3 moment{0};
    for (std::size_t i = 0; i < cluster.nodes.size(); ++i)
        moment += cluster.masses[i] * position_of(cluster.nodes[i]);
    cluster.frame.position = moment / cluster.mass;

    Mat3 spread{0};
    for (std::size_t i = 0; i < cluster.nodes.size(); ++i) {
        const Vec3 offset = position_of(cluster.nodes[i]) - cluster.frame.position;
        spread += outerProduct(cluster.masses[i] * offset, offset);
    }
    const Mat3 inertia = Mat3{spread[0][0] + spread[1][1] + spread[2][2]} - spread;
    cluster.inverse_inertia = invert_cluster_inertia(inertia);
}

/// Sets the frame's rotation, once its position is fitted.
template <typename PositionOf>
void fit_rotation(Cluster& cluster, PositionOf position_of) {
    Mat3 covariance{0};
    for (std::size_t i = 0; i < cluster.nodes.size(); ++i) {
        const Vec3 offset = position_of(cluster.nodes[i]) - cluster.frame.position;
        covariance += outerProduct(cluster.masses[i] * offset, cluster.rest_offsets[i]);
    }
    cluster.frame.rotation = best_fit_rotation(covariance, cluster.frame.rotation);
}

/// Sets the velocities of the rigid motion that has the nodes' momentum and angular momentum.
template <typename PositionOf, typename VelocityOf>
void fit_velocities(Cluster& cluster, PositionOf position_of, VelocityOf velocity_of) {
    Vec3 momentum{0};
    Vec3 angular_momentum{0};
    for (std::size_t i = 0; i < cluster.nodes.size(); ++i) {
        const Vec3 node_momentum = cluster.masses[i] * velocity_of(cluster.nodes[i]);
        momentum += node_momentum;
        angular_momentum += cross(position_of(cluster.nodes[i]) - cluster.frame.position, node_momentum);
    }
    cluster.velocity = momentum / cluster.mass;
    cluster.angular_velocity = cluster.inverse_inertia * angular_momentum;
}

}  // namespace narrowscope
