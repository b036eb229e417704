#include "app/document/edit.hpp"

#include "app/document/checks.hpp"
#include "app/document/limits.hpp"
#include "app/document/range_check.hpp"
#include "app/document/soft_building.hpp"
#include "engine/core/overloaded.hpp"

namespace narrowscope {
namespace {

Result<void> check_present(const ObjectDescription* object) {
    if (object == nullptr) return failure("the scene has no such body");
    return {};
}

Result<void> check_present(const Scene& scene, ObjectId id) {
    if (!scene.contains(id)) return failure("the scene has no such body or query");
    return {};
}

template <typename Description>
Result<void> check_name(const Scene& scene, const Description& object) {
    if (!object.name.empty() && scene.name_of(object.id) == object.name) return {};
    const ObjectId holder = scene.id_named(object.name);
    if (holder.valid() && holder != object.id) return failure("name: \"{}\" is already taken", object.name);
    return {};
}

Result<void> check_newcomer(const Scene& scene, const ObjectDescription& object) {
    if (!object.id.valid() || scene.contains(object.id)) return failure("a new body needs an id of its own");
    if (scene.bodies.size() + scene.soft_bodies.size() >= limits::objects)
        return failure("a scene holds at most {} bodies", limits::objects);
    return check_name(scene, object);
}

/// Other bodies' joints may name clusters that the changed body no longer has.
Result<void> check_joints_to(const Scene& scene, const SoftBodyDescription& body) {
    for (const SoftBodyDescription& owner : scene.soft_bodies) {
        if (owner.id == body.id) continue;
        for (const JointDescription& joint : owner.joints)
            if (joint.body == body.id && joint.other_cluster && *joint.other_cluster >= cluster_count(body))
                return failure("clusters: a joint of \"{}\" needs cluster {}", owner.name, *joint.other_cluster);
    }
    return {};
}

Result<void> check_soft_body_in(const Scene& scene, const SoftBodyDescription& body) {
    if (Result<void> valid = check_soft_body(body); !valid) return valid;
    if (Result<void> valid = check_ties(scene, body); !valid) return valid;
    if (Result<void> valid = check_joints_to(scene, body); !valid) return valid;
    const SoftBodyDescription* replaced = scene.find_soft_body(body.id);
    const std::size_t others = scene.soft_node_count() - (replaced != nullptr ? replaced->node_count() : 0);
    if (others + body.node_count() <= limits::scene_nodes) return {};
    return failure("a scene holds at most {} soft-body nodes", limits::scene_nodes);
}

Result<void> check_in(const Scene& scene, const AddBody& add) {
    return check_newcomer(scene, add.body).and_then([&] { return check_body(add.body); });
}

Result<void> check_in(const Scene& scene, const AddSoftBody& add) {
    return check_newcomer(scene, add.body).and_then([&] { return check_soft_body_in(scene, add.body); });
}

Result<void> check_may_move(const Scene& scene, ObjectId id) {
    if (!scene.robot || !scene.robot->link_of(id)) return {};
    return failure("{} is a link, so only the robot's joints move it: use the sliders in the Robot tab",
                   scene.name_of(id));
}

Result<void> check_in(const Scene& scene, const SetJoint& set) {
    if (!scene.robot) return failure("the scene has no robot");
    if (Result<void> valid = check_joint_value(*scene.robot, set.joint, set.value); !valid) return valid;
    Robot robot = *scene.robot;
    robot.links[set.joint].joint.value = set.value;
    RangeCheck check;
    for (const Pose& pose : robot.link_poses())
        check.vector("a link's position", pose.position);
    return check.result();
}

Result<void> check_in(const Scene& scene, const ChangeBody& change) {
    const BodyDescription* before = scene.find_body(change.body.id);
    if (before != nullptr && (before->placement != change.body.placement || change.body.motion == Motion::dynamic))
        if (Result<void> free = check_may_move(scene, before->id); !free) return free;
    return check_present(scene.find_body(change.body.id))
        .and_then([&] { return check_name(scene, change.body); })
        .and_then([&] { return check_body(change.body); });
}

Result<void> check_in(const Scene& scene, const ChangeSoftBody& change) {
    return check_present(scene.find_soft_body(change.body.id))
        .and_then([&] { return check_name(scene, change.body); })
        .and_then([&] { return check_soft_body_in(scene, change.body); });
}

Result<void> check_in(const Scene& scene, const MoveObject& move) {
    return check_present(scene, move.id).and_then([&] { return check_may_move(scene, move.id); }).and_then([&] {
        return check_placement(move.placement);
    });
}

Result<void> check_in(const Scene& scene, const SetVelocity& set) {
    if (scene.find_body(set.id) == nullptr) return failure("the scene has no such rigid body");
    if (Result<void> free = check_may_move(scene, set.id); !free) return free;
    return RangeCheck().vector("velocity", set.velocity).vector("angular_velocity", set.angular_velocity).result();
}

Result<void> check_in(const Scene& scene, const PullBody& pull) {
    if (scene.find_body(pull.id) == nullptr) return failure("the scene has no such rigid body");
    return RangeCheck().vector("point", pull.point).vector("target", pull.target).result();
}

Result<void> check_in(const Scene& scene, const ReleaseBody& release) {
    return check_in(scene, PullBody{release.id});
}

Result<void> check_in(const Scene& scene, const RemoveObject& remove) {
    return check_present(scene, remove.id);
}

Result<void> check_in(const Scene& /*scene*/, const ChangeSettings& change) {
    return check_settings(change.settings);
}

Result<void> check_node_in(const Scene& scene, ObjectId id, std::uint32_t node) {
    const SoftBodyDescription* body = scene.find_soft_body(id);
    if (body == nullptr) return failure("the scene has no such soft body");
    return check_node(*body, node);
}

Result<void> check_in(const Scene& scene, const HoldNode& hold) {
    return check_node_in(scene, hold.id, hold.node).and_then([&] {
        return RangeCheck().vector("position", hold.position).result();
    });
}

Result<void> check_in(const Scene& scene, const ReleaseNode& release) {
    return check_node_in(scene, release.id, 0);
}

Result<void> check_in(const Scene& scene, const PinNode& pin) {
    return check_node_in(scene, pin.id, pin.node);
}

Result<void> check_in(const Scene& scene, const AnchorNode& tie) {
    const AnchorDescription& anchor = tie.anchor;
    if (Result<void> valid = check_node_in(scene, tie.id, anchor.node); !valid) return valid;
    RangeCheck check;
    if (anchor.body.valid() && scene.find_body(anchor.body) == nullptr)
        check.fail("body", "an anchor needs a rigid body");
    return check.vector("point", anchor.point.value_or(Vec3{0})).between("influence", anchor.influence, 0, 1).result();
}

Result<void> check_in(const Scene& /*scene*/, const NameChannels& channels) {
    const std::span names(channels.names);
    for (std::size_t place = 0; place < names.size(); ++place)
        if (Result<void> valid = check_channel_name(names[place], names.first(place)); !valid) return valid;
    return {};
}

Result<void> check_in(const Scene& scene, const ExcludePair& exclude) {
    if (exclude.pair.a == exclude.pair.b) return failure("an excluded pair needs two different bodies");
    if (exclude.excluded && scene.excluded_pairs.size() >= limits::excluded_pairs)
        return failure("a scene excludes at most {} pairs", limits::excluded_pairs);
    for (const ObjectId id : {exclude.pair.a, exclude.pair.b})
        if (scene.find_body(id) == nullptr && scene.find_soft_body(id) == nullptr) return check_present(nullptr);
    return {};
}

void set_exclusion(Scene& scene, const ExcludePair& exclude) {
    std::erase(scene.excluded_pairs, exclude.pair);
    if (exclude.excluded) scene.excluded_pairs.push_back(exclude.pair);
}

Result<void> check_query_in(const Scene& scene, const QueryDescription& query) {
    if (std::ranges::any_of(query.ignored, [&](ObjectId id) { return scene.find(id) == nullptr; }))
        return failure("filter.ignore: the scene has no such body");
    if (query.cached.valid() && scene.find(query.cached) == nullptr)
        return failure("cached: the scene has no such body");
    return check_name(scene, query).and_then([&] { return check_query(query); });
}

Result<void> check_in(const Scene& scene, const AddQuery& add) {
    if (!add.query.id.valid() || scene.contains(add.query.id)) return failure("a new query needs an id of its own");
    if (scene.queries.size() >= limits::queries) return failure("a scene holds at most {} queries", limits::queries);
    return check_query_in(scene, add.query);
}

Result<void> check_in(const Scene& scene, const ChangeQuery& change) {
    if (scene.find_query(change.query.id) == nullptr) return failure("the scene has no such query");
    return check_query_in(scene, change.query);
}

void set_pin(SoftBodyDescription& body, const PinNode& pin) {
    // A box cannot leave out one node, so its nodes are listed instead.
    if (!pin.pinned && !body.pins.boxes.empty() && is_pinned_by(body, pin.node)) body.pins = {pinned_nodes(body), {}};
    std::erase(body.pins.nodes, pin.node);
    if (pin.pinned) body.pins.nodes.push_back(pin.node);
}

void set_anchor(SoftBodyDescription& body, const AnchorDescription& anchor) {
    std::erase_if(body.anchors, [&](const AnchorDescription& old) { return old.node == anchor.node; });
    if (anchor.body.valid()) body.anchors.push_back(anchor);
}

void remove_object(Scene& scene, ObjectId id) {
    const auto is_removed = [&](const auto& object) { return object.id == id; };
    const auto is_tied_to_it = [&](const auto& tie) { return tie.body == id; };
    std::erase_if(scene.bodies, is_removed);
    std::erase_if(scene.soft_bodies, is_removed);
    std::erase_if(scene.excluded_pairs, [&](const ExcludedPair& pair) { return pair.holds(id); });
    for (SoftBodyDescription& body : scene.soft_bodies) {
        std::erase_if(body.anchors, is_tied_to_it);
        std::erase_if(body.joints, is_tied_to_it);
    }
    if (const auto link = scene.robot ? scene.robot->link_of(id) : std::nullopt) scene.robot->links[*link].body = {};
    std::erase_if(scene.queries, is_removed);
    for (QueryDescription& query : scene.queries) {
        std::erase(query.ignored, id);
        if (query.cached == id) query.cached = {};
    }
}

/// The scene's own look-ups are for reading; this file is the one place that writes through them.
template <typename Description>
Description& writable(const Description* found) {
    assert(found != nullptr);
    return const_cast<Description&>(*found);
}

Placement& placement_of(Scene& scene, ObjectId id) {
    const QueryDescription* query = scene.find_query(id);
    return query != nullptr ? writable(query).placement : writable(scene.find(id)).placement;
}

}  // namespace

Result<void> check_edit(const Scene& scene, const Edit& edit) {
    return std::visit([&](const auto& kind) { return check_in(scene, kind); }, edit);
}

Result<void> check_edits(const Scene& scene, std::span<const Edit> edits) {
    if (edits.size() == 1) return check_edit(scene, edits.front());
    Scene trial = scene;
    for (const Edit& edit : edits) {
        if (Result<void> valid = check_edit(trial, edit); !valid) return valid;
        apply_edit(trial, edit);
    }
    return {};
}

void apply_edit(Scene& scene, const Edit& edit) {
    const auto soft = [&](ObjectId id) -> SoftBodyDescription& { return writable(scene.find_soft_body(id)); };
    std::visit(
        Overloaded{[&](const AddBody& add) { scene.bodies.push_back(add.body); },
                   [&](const AddSoftBody& add) { scene.soft_bodies.push_back(add.body); },
                   [&](const ChangeBody& change) { writable(scene.find_body(change.body.id)) = change.body; },
                   [&](const ChangeSoftBody& change) { soft(change.body.id) = change.body; },
                   [&](const MoveObject& move) { placement_of(scene, move.id) = move.placement; },
                   [&](const AddQuery& add) { scene.queries.push_back(add.query); },
                   [&](const ChangeQuery& change) { writable(scene.find_query(change.query.id)) = change.query; },
                   [&](const SetVelocity& set) {
                       BodyDescription& body = writable(scene.find_body(set.id));
                       body.velocity = set.velocity;
                       body.angular_velocity = set.angular_velocity;
                   },
                   [&](const SetJoint& set) {
                       scene.robot->links[set.joint].joint.value = set.value;
                       place_links(scene);
                   },
                   [](const PullBody&) {}, [](const ReleaseBody&) {},
                   [&](const RemoveObject& remove) { remove_object(scene, remove.id); },
                   [&](const ChangeSettings& change) { scene.settings = change.settings; },
                   [&](const NameChannels& channels) { scene.channels = channels.names; },
                   [&](const ExcludePair& exclude) { set_exclusion(scene, exclude); },
                   [&](const HoldNode& hold) {
                       soft(hold.id).held = HeldNode{hold.node, hold.position};
                   },
                   [&](const ReleaseNode& release) { soft(release.id).held.reset(); },
                   [&](const PinNode& pin) { set_pin(soft(pin.id), pin); },
                   [&](const AnchorNode& tie) { set_anchor(soft(tie.id), tie.anchor); }},
        edit);
}

}  // namespace narrowscope
