#include "app/document/soft_building.hpp"

#include "engine/soft/anchors.hpp"
#include "engine/soft/clusters.hpp"

namespace narrowscope {
namespace {

/// Clusters remember a rest shape, so a body that is already bent lends them its own.
void ensure_clusters(SoftBody& body, std::optional<int> count = {}) {
    if (!body.clusters.empty()) return;
    const std::vector<SoftNode> running = body.nodes;
    for (std::size_t node = 0; node < running.size(); ++node)
        body.nodes[node].position = body.rest_positions[node];
    if (count == cluster_per_element)
        build_element_clusters(body);
    else
        build_clusters(body, static_cast<std::size_t>(count.value_or(0)));
    body.nodes = running;
    update_clusters(body);
    refit_node_tree(body);
    refit_cluster_tree(body);
}

std::uint32_t chosen_cluster(const SoftBody& body, std::optional<std::uint32_t> written, const Vec3& point,
                             std::optional<std::uint32_t> taken) {
    if (written && *written < body.clusters.size()) return *written;
    std::uint32_t nearest = 0;
    Real least = infinity;
    for (std::uint32_t cluster = 0; cluster < body.clusters.size(); ++cluster) {
        const Real gap = distance(body.clusters[cluster].frame.position, point);
        if (cluster == taken || gap >= least) continue;
        least = gap;
        nearest = cluster;
    }
    return nearest;
}

void apply_pins(SoftBody& body, const Pins& pins) {
    for (const std::uint32_t node : pins.nodes)
        pin(body, node);
    for (const Aabb& box : pins.boxes)
        pin_inside(body, box);
}

}  // namespace

SoftBody soft_body_from(const SoftBodyDescription& description) {
    SoftBody body = description.source.make_body(description.placement.pose(), description.mass);
    apply_pins(body, description.pins);
    if (description.held) hold(body, *description.held);
    set_velocity(body, description.velocity);
    apply_settings(body, description);
    return body;
}

void apply_settings(SoftBody& body, const SoftBodyDescription& description) {
    body.model = description.model;
    body.material = description.material;
    body.elasticity = description.elasticity;
    body.collision = description.collision;
    body.friction = description.friction;
    body.damping = description.damping;
    const Aabb rest = description.source.bounds();
    body.margin = description.margin.value_or(0.01 * largest_component(rest.max - rest.min));
    body.fem_memory.reset();
    body.diverged.reset();
    if (description.clusters || body.collision.mode == SoftCollision::clusters)
        ensure_clusters(body, description.clusters);
    refit_node_tree(body);
}

void hold(SoftBody& body, const HeldNode& held) {
    pin(body, held.node);
    body.nodes[held.node].position = body.nodes[held.node].predicted = held.position;
    refresh_normals(body);
    refit_node_tree(body);
}

std::vector<std::uint32_t> pinned_nodes(const SoftBodyDescription& description) {
    SoftBody body = description.source.make_body(description.placement.pose(), 1);
    apply_pins(body, description.pins);
    std::vector<std::uint32_t> pinned;
    for (std::uint32_t node = 0; node < body.nodes.size(); ++node)
        if (body.nodes[node].pinned()) pinned.push_back(node);
    return pinned;
}

bool is_pinned_by(const SoftBodyDescription& description, std::uint32_t node) {
    const Pins& pins = description.pins;
    const std::vector<std::uint32_t> nodes = pins.boxes.empty() ? pins.nodes : pinned_nodes(description);
    return std::find(nodes.begin(), nodes.end(), node) != nodes.end();
}

std::size_t cluster_count(const SoftBodyDescription& description) {
    SoftBody body = soft_body_from(description);
    ensure_clusters(body);
    return body.clusters.size();
}

void tie_all(World& world, const SoftBodyDescription& owner) {
    for (const AnchorDescription& anchor : owner.anchors)
        tie_anchor(world, owner.id, anchor);
    for (const JointDescription& joint : owner.joints)
        tie_joint(world, owner, joint);
}

void tie_anchor(World& world, ObjectId owner, const AnchorDescription& anchor) {
    const BodyId rigid = world.find(anchor.body.value);
    world.edit_soft(world.find(owner.value), [&](SoftBody& body) {
        if (!anchor.body.valid()) return remove_anchor(body, anchor.node);
        add_anchor(body, anchor.node, *world.rigid(rigid), rigid.index, anchor.influence);
        if (anchor.point) body.anchors.back().point_in_body = *anchor.point;
    });
}

void tie_joint(World& world, const SoftBodyDescription& owner, const JointDescription& joint) {
    const BodyId id = world.find(owner.id.value);
    const BodyId other_id = joint.body.valid() ? world.find(joint.body.value) : id;
    for (const BodyId side : {id, other_id})
        if (world.soft(side) != nullptr) world.edit_soft(side, [](SoftBody& body) { ensure_clusters(body); });

    const bool to_itself = other_id == id;
    const std::uint32_t cluster =
        chosen_cluster(*world.soft(id), joint.cluster, joint.point, to_itself ? joint.other_cluster : std::nullopt);
    ClusterOrBody other{other_id.index};
    const SoftBody* other_soft = world.soft(other_id);
    if (other_soft != nullptr)
        other.cluster = chosen_cluster(*other_soft, joint.other_cluster, joint.point,
                                       to_itself ? std::optional(cluster) : std::nullopt);
    const Pose frame = other_soft != nullptr ? other_soft->clusters[other.cluster].frame : world.rigid(other_id)->pose;
    world.edit_soft(id, [&](SoftBody& body) {
        add_joint(body, joint.kind, cluster, other, frame, joint.kind == JointKind::linear ? joint.point : joint.axis);
    });
}

}  // namespace narrowscope
