#include "app/document/edit.hpp"

#include "app/document/checks.hpp"
#include "app/document/limits.hpp"
#include "app/document/range_check.hpp"
#include "engine/core/overloaded.hpp"

namespace narrowscope {
namespace {

Result<void> check_present(const ObjectDescription* object) {
    if (object == nullptr) return failure("the scene has no such body");
    return {};
}

Result<void> check_name(const Scene& scene, const ObjectDescription& object) {
    const ObjectDescription* holder = scene.find_named(object.name);
    if (holder != nullptr && holder->id != object.id) return failure("name: \"{}\" is already taken", object.name);
    return {};
}

Result<void> check_newcomer(const Scene& scene, const ObjectDescription& object) {
    if (!object.id.valid() || scene.find(object.id) != nullptr) return failure("a new body needs an id of its own");
    if (scene.bodies.size() + scene.soft_bodies.size() >= limits::objects)
        return failure("a scene holds at most {} bodies", limits::objects);
    return check_name(scene, object);
}

Result<void> check_soft_body_in(const Scene& scene, const SoftBodyDescription& body) {
    if (Result<void> valid = check_soft_body(body); !valid) return valid;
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

Result<void> check_in(const Scene& scene, const ChangeBody& change) {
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
    return check_present(scene.find(move.id)).and_then([&] { return check_placement(move.placement); });
}

Result<void> check_in(const Scene& scene, const SetVelocity& set) {
    if (scene.find_body(set.id) == nullptr) return failure("the scene has no such rigid body");
    return RangeCheck().vector("velocity", set.velocity).vector("angular_velocity", set.angular_velocity).result();
}

Result<void> check_in(const Scene& scene, const RemoveObject& remove) {
    return check_present(scene.find(remove.id));
}

Result<void> check_in(const Scene& /*scene*/, const ChangeSettings& change) {
    return check_settings(change.settings);
}

/// The scene's own look-ups are for reading; this file is the one place that writes through them.
template <typename Description>
Description& writable(const Description* found) {
    assert(found != nullptr);
    return const_cast<Description&>(*found);
}

}  // namespace

Result<void> check_edit(const Scene& scene, const Edit& edit) {
    return std::visit([&](const auto& kind) { return check_in(scene, kind); }, edit);
}

void apply_edit(Scene& scene, const Edit& edit) {
    std::visit(
        Overloaded{[&](const AddBody& add) { scene.bodies.push_back(add.body); },
                   [&](const AddSoftBody& add) { scene.soft_bodies.push_back(add.body); },
                   [&](const ChangeBody& change) { writable(scene.find_body(change.body.id)) = change.body; },
                   [&](const ChangeSoftBody& change) { writable(scene.find_soft_body(change.body.id)) = change.body; },
                   [&](const MoveObject& move) { writable(scene.find(move.id)).placement = move.placement; },
                   [&](const SetVelocity& set) {
                       BodyDescription& body = writable(scene.find_body(set.id));
                       body.velocity = set.velocity;
                       body.angular_velocity = set.angular_velocity;
                   },
                   [&](const RemoveObject& remove) {
                       const auto is_removed = [&](const ObjectDescription& object) { return object.id == remove.id; };
                       std::erase_if(scene.bodies, is_removed);
                       std::erase_if(scene.soft_bodies, is_removed);
                   },
                   [&](const ChangeSettings& change) { scene.settings = change.settings; }},
        edit);
}

}  // namespace narrowscope
