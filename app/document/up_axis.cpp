#include "app/document/up_axis.hpp"

#include "app/document/transforming.hpp"

namespace narrowscope {

std::optional<UpAxis> up_axis_of(const Scene& scene) {
    const Vec3& gravity = scene.settings.gravity;
    if (gravity == Vec3{0}) return std::nullopt;
    return -gravity.z > std::max(std::abs(gravity.x), std::abs(gravity.y)) ? UpAxis::z : UpAxis::y;
}

std::vector<Edit> edits_to_stand_on(UpAxis up, const LiveScene& live, bool turn_objects) {
    const Scene& scene = live.scene();
    const Quat turn = up == UpAxis::z ? upright_rotation(up) : conjugate(upright_rotation(UpAxis::z));
    // A quarter turn only swaps two coordinates, and doing just that leaves no rounding in them.
    const auto turned = [&](const Vec3& v) {
        return (up == UpAxis::z ? Vec3{v.x, -v.z, v.y} : Vec3{v.x, v.z, -v.y}) + 0.0;
    };

    std::vector<ObjectId> objects;
    for (const BodyId id : live.world.bodies())
        if (turn_objects || live.world.type(id) == ShapeType::plane) objects.push_back(live.object_of(id));
    std::vector<Edit> edits = HeldObjects(live, objects).edits_for({.turn = turn}).value();
    for (Edit& edit : edits) {
        auto* move = std::get_if<MoveObject>(&edit);
        if (const RigidBody* body = move != nullptr ? live.world.rigid(live.body_of(move->id)) : nullptr)
            move->placement.position = turned(body->pose.position);
    }
    for (const ObjectId id : objects) {
        const RigidBody* body = live.world.rigid(live.body_of(id));
        if (body != nullptr && (body->velocity != Vec3{0} || body->angular_velocity != Vec3{0}))
            edits.emplace_back(SetVelocity{id, turned(body->velocity), turned(body->angular_velocity)});
    }
    for (QueryDescription query : turn_objects ? scene.queries : std::vector<QueryDescription>{}) {
        query.placement = {turned(query.placement.position), normalize(turn * query.placement.rotation)};
        query.direction = turned(query.direction);
        edits.emplace_back(ChangeQuery{std::move(query)});
    }
    WorldSettings settings = scene.settings;
    settings.gravity = turned(settings.gravity);
    edits.emplace_back(ChangeSettings{settings});
    return edits;
}

}  // namespace narrowscope
