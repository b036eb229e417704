#include "app/document/live_scene.hpp"

#include "app/document/soft_building.hpp"
#include "app/document/soft_editing.hpp"
#include "engine/core/overloaded.hpp"

namespace narrowscope {
namespace {

RigidBody rigid_body_from(const BodyDescription& description) {
    RigidBody body;
    set_shape(body, description.shape.shape());
    body.pose = description.placement.pose();
    body.motion = description.motion;
    if (body.motion != Motion::fixed) {
        body.velocity = description.velocity;
        body.angular_velocity = description.angular_velocity;
    }
    body.mass = description.mass;
    body.friction = description.friction;
    body.restitution = description.restitution;
    body.linear_damping = description.linear_damping;
    body.angular_damping = description.angular_damping;
    body.ccd = description.ccd;
    return body;
}

BodyInfo info_from(const ObjectDescription& description, Motion motion = Motion::dynamic) {
    return {
        .filter = description.filter.resolved(motion), .tag = description.id.value, .rules = description.filter.rules};
}

void add_to(World& world, const BodyDescription& body) {
    world.add(rigid_body_from(body), info_from(body, body.motion));
}

void add_to(World& world, const SoftBodyDescription& body) {
    world.add(soft_body_from(body), info_from(body));
}

void change_in(World& world, const BodyDescription& before, const BodyDescription& after) {
    const BodyId id = world.find(after.id.value);
    const RigidBody& running = *world.rigid(id);
    RigidBody body = rigid_body_from(after);
    if (after.placement.position == before.placement.position) body.pose.position = running.pose.position;
    if (after.placement.rotation == before.placement.rotation) body.pose.rotation = running.pose.rotation;
    if (before.motion != Motion::fixed && after.motion != Motion::fixed) {
        if (after.velocity == before.velocity) body.velocity = running.velocity;
        if (after.angular_velocity == before.angular_velocity) body.angular_velocity = running.angular_velocity;
    }
    keeping_ties_to(world, id, [&] { world.replace(id, std::move(body), info_from(after, after.motion)); });
}

void move_in(World& world, const Scene& before, const MoveObject& move) {
    const BodyId id = world.find(move.id.value);
    if (const SoftBodyDescription* soft = before.find_soft_body(move.id)) {
        SoftBody body = *world.soft(id);
        carry(body, soft->placement.pose(), move.placement.pose());
        keeping_ties_to(world, id, [&] { world.replace(id, std::move(body), info_from(*soft)); });
    } else if (id.valid()) {
        world.set_pose(id, move.placement.pose());
    }
}

void set_velocity_in(World& world, const SetVelocity& set) {
    const BodyId id = world.find(set.id.value);
    if (world.rigid(id)->motion != Motion::fixed) world.set_velocity(id, set.velocity, set.angular_velocity);
}

void exclude_in(World& world, const ExcludePair& exclude) {
    world.set_excluded(world.find(exclude.pair.a.value), world.find(exclude.pair.b.value), exclude.excluded);
}

void set_joint_in(World& world, Robot robot, const SetJoint& set) {
    robot.links[set.joint].joint.value = set.value;
    const std::vector<Pose> poses = robot.link_poses();
    for (std::size_t link = 0; link < poses.size(); ++link)
        if (const ObjectId body = robot.links[link].body; body.valid())
            world.set_pose(world.find(body.value), Placement{poses[link].position, poses[link].rotation}.pose());
}

void edit_world(World& world, const Scene& before, const Edit& edit) {
    const auto soft = [&](ObjectId id) -> const SoftBodyDescription& { return *before.find_soft_body(id); };
    std::visit(
        Overloaded{
            [&](const AddBody& add) { add_to(world, add.body); },
            [&](const AddSoftBody& add) {
                add_to(world, add.body);
                tie_all(world, add.body);
            },
            [&](const ChangeBody& change) { change_in(world, *before.find_body(change.body.id), change.body); },
            [&](const ChangeSoftBody& change) { change_soft_body(world, before, change.body, info_from(change.body)); },
            [&](const MoveObject& move) { move_in(world, before, move); },
            [&](const SetVelocity& set) { set_velocity_in(world, set); },
            [&](const PullBody& pull) {
                world.set_pulled(PulledBody{world.find(pull.id.value), {pull.point, pull.target}});
            },
            [&](const ReleaseBody& release) {
                if (world.pulled() && world.pulled()->body == world.find(release.id.value)) world.set_pulled({});
            },
            [&](const RemoveObject& remove) {
                if (const BodyId id = world.find(remove.id.value); id.valid()) world.remove(id);
            },
            [&](const SetJoint& set) { set_joint_in(world, *before.robot, set); }, [](const AddQuery&) {},
            [](const ChangeQuery&) {}, [&](const ChangeSettings& change) { world.set_settings(change.settings); },
            [&](const NameChannels&) {}, [&](const ExcludePair& exclude) { exclude_in(world, exclude); },
            [&](const HoldNode& hold) {
                set_held_node(world, soft(hold.id), HeldNode{hold.node, hold.position});
            },
            [&](const ReleaseNode& release) { set_held_node(world, soft(release.id), std::nullopt); },
            [&](const PinNode& pin) { set_pinned(world, soft(pin.id), pin.node, pin.pinned); },
            [&](const AnchorNode& tie) { tie_anchor(world, tie.id, tie.anchor); }},
        edit);
    world.commit_pruners();
}

}  // namespace

void LiveScene::Catalogue::index() {
    places.clear();
    for (const BodyDescription& body : scene.bodies)
        places.emplace(body.id, places.size());
    for (const SoftBodyDescription& body : scene.soft_bodies)
        places.emplace(body.id, places.size());
}

LiveScene::LiveScene(Scene scene) : world(scene.settings), catalogue_(std::make_shared<Catalogue>()) {
    for (const BodyDescription& body : scene.bodies)
        add_to(world, body);
    for (const SoftBodyDescription& body : scene.soft_bodies)
        add_to(world, body);
    for (const SoftBodyDescription& body : scene.soft_bodies)
        tie_all(world, body);
    world.commit_pruners();
    for (const ExcludedPair& pair : scene.excluded_pairs)
        exclude_in(world, {pair});
    catalogue_->scene = std::move(scene);
    catalogue_->index();
}

BodyId LiveScene::body_of(ObjectId object) const {
    return world.find(object.value);
}

ObjectId LiveScene::object_of(BodyId body) const {
    return world.contains(body) ? ObjectId{static_cast<std::uint32_t>(world.info(body).tag)} : ObjectId{};
}

const ObjectDescription* LiveScene::description_of(ObjectId object) const {
    const auto found = catalogue_->places.find(object);
    if (found == catalogue_->places.end()) return nullptr;
    const std::size_t rigid_count = scene().bodies.size();
    if (found->second < rigid_count) return &scene().bodies[found->second];
    return &scene().soft_bodies[found->second - rigid_count];
}

const ObjectDescription* LiveScene::description_of(BodyId body) const {
    return description_of(object_of(body));
}

std::string_view LiveScene::name_of(BodyId body) const {
    const ObjectDescription* description = description_of(body);
    return description != nullptr ? std::string_view(description->name) : std::string_view();
}

void LiveScene::apply(const Edit& edit) {
    assert(world.between_steps());
    edit_world(world, scene(), edit);
    if (catalogue_.use_count() > 1) catalogue_ = std::make_shared<Catalogue>(*catalogue_);
    apply_edit(catalogue_->scene, edit);
    if (const auto* add = std::get_if<AddBody>(&edit)) {
        // Only the soft bodies' places move, so a pile of new bodies need not index the others again for each.
        catalogue_->places.emplace(add->body.id, scene().bodies.size() - 1);
        for (const SoftBodyDescription& body : scene().soft_bodies)
            ++catalogue_->places[body.id];
    }
    if (catalogue_->places.size() != world.bodies().size()) catalogue_->index();
}

void LiveScene::apply(std::span<const Input> inputs) {
    for (const Input& input : inputs)
        apply(input.edit);
}

LiveScene replay(const Document& document, std::int64_t steps) {
    LiveScene live(document.scene);
    while (live.world.frame() < steps) {
        live.world.step();
        live.apply(inputs_at(document, live.world.frame()));
    }
    return live;
}

}  // namespace narrowscope
