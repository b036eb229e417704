#include "app/document/soft_editing.hpp"

#include "app/document/soft_building.hpp"
#include "engine/soft/anchors.hpp"
#include "engine/soft/clusters.hpp"

namespace narrowscope {
namespace {

struct SavedTies {
    BodyId owner;
    std::vector<Anchor> anchors;
    std::vector<SoftJoint> joints;
};

bool is_tied_to(const SoftBody& body, std::uint32_t slot) {
    return std::any_of(body.anchors.begin(), body.anchors.end(), [&](const Anchor& a) { return a.body == slot; }) ||
           std::any_of(body.joints.begin(), body.joints.end(),
                       [&](const SoftJoint& j) { return j.other.slot == slot; });
}

bool must_start_again(const SoftBodyDescription& before, const SoftBodyDescription& after) {
    return after.source != before.source || after.placement != before.placement || after.velocity != before.velocity ||
           after.pins != before.pins || after.joints != before.joints || after.clusters != before.clusters;
}

void start_again(World& world, const Scene& before, const SoftBodyDescription& after, const BodyInfo& info) {
    world.replace(world.find(after.id.value), soft_body_from(after), info);
    tie_all(world, after);
    for (const SoftBodyDescription& owner : before.soft_bodies)
        for (const JointDescription& joint : owner.joints)
            if (owner.id != after.id && joint.body == after.id) tie_joint(world, owner, joint);
}

/// Takes the masses from a new body, so that many changes leave no rounding behind.
void set_total_mass(SoftBody& body, const SoftBodyDescription& before, const SoftBodyDescription& after) {
    const SoftBody fresh = after.source.make_body(after.placement.pose(), after.mass);
    for (std::size_t index = 0; index < body.nodes.size(); ++index) {
        SoftNode& node = body.nodes[index];
        node.mass = fresh.nodes[index].mass;
        if (!node.pinned()) node.inverse_mass = fresh.nodes[index].inverse_mass;
    }
    for (Cluster& cluster : body.clusters)
        for (Real& share : cluster.masses)
            share *= after.mass / before.mass;
    update_clusters(body);
}

/// An anchor that is unchanged keeps the point at which it was tied.
void change_anchors(World& world, const SoftBodyDescription& before, const SoftBodyDescription& after) {
    if (before.anchors == after.anchors) return;
    const auto lacks = [](const SoftBodyDescription& body, const AnchorDescription& anchor) {
        return std::find(body.anchors.begin(), body.anchors.end(), anchor) == body.anchors.end();
    };
    for (const AnchorDescription& anchor : before.anchors)
        if (lacks(after, anchor)) tie_anchor(world, after.id, {anchor.node});
    for (const AnchorDescription& anchor : after.anchors)
        if (lacks(before, anchor)) tie_anchor(world, after.id, anchor);
}

}  // namespace

void keeping_ties_to(World& world, BodyId id, const std::function<void()>& replace) {
    std::vector<SavedTies> saved;
    for (const BodyId owner : world.bodies())
        if (const SoftBody* body = world.soft(owner); body != nullptr && owner != id && is_tied_to(*body, id.index))
            saved.push_back({owner, body->anchors, body->joints});
    replace();
    for (SavedTies& ties : saved) {
        world.edit_soft(ties.owner, [&](SoftBody& body) {
            body.anchors = std::move(ties.anchors);
            body.joints = std::move(ties.joints);
            for (const Anchor& anchor : body.anchors)
                body.nodes[anchor.node].attached = true;
        });
    }
}

void change_soft_body(World& world, const Scene& before, const SoftBodyDescription& after, const BodyInfo& info) {
    const SoftBodyDescription& old = *before.find_soft_body(after.id);
    if (must_start_again(old, after)) return start_again(world, before, after, info);

    const BodyId id = world.find(after.id.value);
    SoftBody body = *world.soft(id);
    if (after.mass != old.mass) set_total_mass(body, old, after);
    apply_settings(body, after);
    keeping_ties_to(world, id, [&] { world.replace(id, std::move(body), info); });
    change_anchors(world, old, after);
    if (after.held != old.held) set_held_node(world, old, after.held);
}

void set_held_node(World& world, const SoftBodyDescription& description, const std::optional<HeldNode>& held) {
    const std::optional<HeldNode>& old = description.held;
    const bool lets_go = old && !(held && held->node == old->node) && !is_pinned_by(description, old->node);
    world.edit_soft(world.find(description.id.value), [&](SoftBody& body) {
        if (lets_go) unpin(body, old->node);
        if (held) hold(body, *held);
        update_clusters(body);
    });
}

void set_pinned(World& world, const SoftBodyDescription& description, std::uint32_t node, bool pinned) {
    if (description.held && description.held->node == node) return;  // The hand keeps it until it lets go.
    world.edit_soft(world.find(description.id.value), [&](SoftBody& body) {
        pinned ? pin(body, node) : unpin(body, node);
        update_clusters(body);
    });
}

}  // namespace narrowscope
