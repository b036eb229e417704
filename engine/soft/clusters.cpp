#include "engine/soft/clusters.hpp"

#include "engine/soft/cluster_frame.hpp"
#include "engine/soft/node_margins.hpp"

#include <cassert>

namespace narrowscope {
namespace {

using NodeGroups = std::vector<std::vector<std::uint32_t>>;

void sort_without_repeats(std::vector<std::uint32_t>& indices) {
    std::sort(indices.begin(), indices.end());
    indices.erase(std::unique(indices.begin(), indices.end()), indices.end());
}

/// Each seed is the node farthest from those before it: an even spread, with nothing random.
std::vector<Vec3> spread_seeds(std::span<const SoftNode> nodes, std::size_t count) {
    std::vector<Vec3> seeds;
    std::vector<Real> to_nearest_seed(nodes.size(), infinity);
    while (seeds.size() < count) {
        const auto farthest = std::max_element(to_nearest_seed.begin(), to_nearest_seed.end());
        if (*farthest == 0) break;
        seeds.push_back(nodes[static_cast<std::size_t>(farthest - to_nearest_seed.begin())].position);
        for (std::size_t i = 0; i < nodes.size(); ++i)
            to_nearest_seed[i] = std::min(to_nearest_seed[i], length_squared(nodes[i].position - seeds.back()));
    }
    return seeds;
}

std::uint32_t nearest_mean(std::span<const Vec3> means, const Vec3& point) {
    std::uint32_t nearest = 0;
    Real least = infinity;
    for (std::uint32_t index = 0; index < means.size(); ++index) {
        const Real squared = length_squared(means[index] - point);
        if (squared >= least) continue;
        least = squared;
        nearest = index;
    }
    return nearest;
}

/// Lloyd's algorithm. Returns each node's group.
std::vector<std::uint32_t> k_means(std::span<const SoftNode> nodes, std::size_t count) {
    constexpr int most_rounds = 12;
    std::vector<Vec3> means = spread_seeds(nodes, count);
    std::vector<std::uint32_t> group_of(nodes.size(), 0);
    for (int round = 0; round < most_rounds; ++round) {
        const std::vector<std::uint32_t> before = group_of;
        std::vector<Vec3> sums(means.size(), Vec3{0});
        std::vector<Real> members(means.size(), 0);
        for (std::size_t i = 0; i < nodes.size(); ++i) {
            group_of[i] = nearest_mean(means, nodes[i].position);
            sums[group_of[i]] += nodes[i].position;
            members[group_of[i]] += 1;
        }
        if (group_of == before) break;
        for (std::size_t group = 0; group < means.size(); ++group)
            if (members[group] > 0) means[group] = sums[group] / members[group];
    }
    return group_of;
}

/// Calls `visit(nodes)` for each element of the highest dimension that the body has.
template <typename Visit>
void for_each_cell(const SoftBody& body, Visit visit) {
    if (!body.tetras.empty()) {
        for (const SoftTetra& tetra : body.tetras)
            visit(std::span<const std::uint32_t>(tetra.nodes));
    } else if (!body.faces.empty()) {
        for (const SoftFace& face : body.faces)
            visit(std::span<const std::uint32_t>(face.nodes));
    } else {
        for (const SoftLink& link : body.links)
            if (link.kind == LinkKind::structural) visit(std::span<const std::uint32_t>(link.nodes));
    }
}

void adopt_groups(SoftBody& body, NodeGroups groups) {
    body.clusters.clear();
    body.joints.clear();
    body.cluster_contacts.clear();
    body.cluster_tree = {};

    NodeGroups holders(body.nodes.size());
    for (std::vector<std::uint32_t>& group : groups) {
        sort_without_repeats(group);
        std::erase_if(group, [&](std::uint32_t node) { return body.nodes[node].mass <= 0; });
        if (group.empty()) continue;
        for (const std::uint32_t node : group)
            holders[node].push_back(static_cast<std::uint32_t>(body.clusters.size()));
        body.clusters.emplace_back().nodes = std::move(group);
    }

    for (std::uint32_t index = 0; index < body.clusters.size(); ++index) {
        Cluster& cluster = body.clusters[index];
        for (const std::uint32_t node : cluster.nodes) {
            cluster.masses.push_back(body.nodes[node].mass / static_cast<Real>(holders[node].size()));
            cluster.mass += cluster.masses.back();
            cluster.neighbours.insert(cluster.neighbours.end(), holders[node].begin(), holders[node].end());
        }
        sort_without_repeats(cluster.neighbours);
        std::erase(cluster.neighbours, index);
        fit_centre_and_inertia(cluster, [&](std::uint32_t node) { return body.nodes[node].position; });
        for (const std::uint32_t node : cluster.nodes)
            cluster.rest_offsets.push_back(body.nodes[node].position - cluster.frame.position);
    }
    update_clusters(body);
    refit_node_tree(body);
    refit_cluster_tree(body);
}

}  // namespace

std::size_t default_cluster_count(const SoftBody& body) {
    constexpr std::size_t nodes_per_cluster = 8;
    constexpr std::size_t most_by_default = 256;
    return std::clamp<std::size_t>(body.nodes.size() / nodes_per_cluster, 1, most_by_default);
}

void build_clusters(SoftBody& body, std::size_t count) {
    if (count == 0) count = default_cluster_count(body);
    count = std::min({count, body.nodes.size(), max_cluster_count});
    const std::vector<std::uint32_t> group_of = k_means(body.nodes, count);

    NodeGroups groups(count);
    for (std::uint32_t node = 0; node < body.nodes.size(); ++node)
        groups[group_of[node]].push_back(node);
    for_each_cell(body, [&](std::span<const std::uint32_t> cell) {
        for (const std::uint32_t node : cell)
            groups[group_of[node]].insert(groups[group_of[node]].end(), cell.begin(), cell.end());
    });
    adopt_groups(body, std::move(groups));
}

void build_element_clusters(SoftBody& body) {
    NodeGroups groups;
    for_each_cell(body, [&](std::span<const std::uint32_t> cell) { groups.emplace_back(cell.begin(), cell.end()); });
    adopt_groups(body, std::move(groups));
}

void update_clusters(SoftBody& body) {
    const auto position_of = [&](std::uint32_t node) { return body.nodes[node].position; };
    for (Cluster& cluster : body.clusters) {
        fit_centre_and_inertia(cluster, position_of);
        fit_rotation(cluster, position_of);
        fit_velocities(cluster, position_of, [&](std::uint32_t node) { return body.nodes[node].velocity; });
        const bool held = std::ranges::any_of(cluster.nodes, [&](std::uint32_t i) { return body.nodes[i].pinned(); });
        cluster.inverse_mass = held ? 0 : 1 / cluster.mass;
        if (held) cluster.inverse_inertia = Mat3{0};
    }
}

void refit_cluster_tree(SoftBody& body) {
    if (body.clusters.empty()) return;
    std::vector<Aabb> boxes(body.clusters.size());
    for (std::size_t index = 0; index < boxes.size(); ++index)
        for (const std::uint32_t node : body.clusters[index].nodes)
            boxes[index] = merged(boxes[index], body.node_tree.node(static_cast<NodeIndex>(node)).box);
    if (body.cluster_tree.leaf_count() == boxes.size()) {
        body.cluster_tree.refit(boxes);
    } else {
        body.cluster_tree = DynamicTree(boxes);
    }
}

std::uint32_t nearest_cluster(const SoftBody& body, const Vec3& point) {
    assert(!body.clusters.empty());
    std::vector<Vec3> centres;
    centres.reserve(body.clusters.size());
    for (const Cluster& cluster : body.clusters)
        centres.push_back(cluster.frame.position);
    return nearest_mean(centres, point);
}

void add_joint(SoftBody& body, JointKind kind, std::uint32_t cluster, const ClusterOrBody& other,
               const Pose& other_frame, const Vec3& point_or_axis) {
    assert(cluster < body.clusters.size());
    const auto seen_from = [&](const Pose& frame) {
        if (kind == JointKind::linear) return frame.local_point(point_or_axis);
        return conjugate(frame.rotation) * unit_or(point_or_axis, y_axis);
    };
    body.joints.push_back({kind, cluster, other, seen_from(body.clusters[cluster].frame), seen_from(other_frame)});
}

Mat3 joint_share(JointKind kind, const Cluster& cluster, Real mass, const Vec3& position, const Vec3& held) {
    const Mat3 spin = mass * cluster.inverse_inertia * cross_matrix(position - cluster.frame.position);
    if (kind == JointKind::angular) return spin;
    return Mat3{mass / cluster.mass} - cross_matrix(held - cluster.frame.position) * spin;
}

bool is_joined(const SoftBody& body, std::uint32_t cluster, const ClusterOrBody& other) {
    return std::ranges::any_of(
        body.joints, [&](const SoftJoint& joint) { return joint.cluster == cluster && joint.other == other; });
}

void wake_joined_bodies(const SoftBody& body, std::span<RigidBody> rigid_bodies) {
    for (const SoftJoint& joint : body.joints)
        if (joint.other.is_rigid() && rigid_bodies[joint.other.slot].is_dynamic()) wake(rigid_bodies[joint.other.slot]);
}

bool is_pinned(const SoftBody& body, const Cluster& cluster) {
    return std::ranges::all_of(cluster.nodes, [&](std::uint32_t node) { return body.nodes[node].pinned(); });
}

Real reach_of_corner(const SoftBody& body, std::uint32_t node) {
    return static_margin(body, node) + distance(body.nodes[node].position, body.nodes[node].predicted);
}

Real reach_of_cluster(const SoftBody& body, const Cluster& cluster) {
    Real reach = 0;
    for (const std::uint32_t node : cluster.nodes)
        reach = std::max(reach, reach_of_corner(body, node));
    return reach;
}

}  // namespace narrowscope
