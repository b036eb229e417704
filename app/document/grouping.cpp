#include "app/document/grouping.hpp"

#include "engine/shapes/mass.hpp"

namespace narrowscope {
namespace {

Placement placed_within(const Placement& outer, const Placement& inner) {
    const Pose frame = outer.pose();
    return {frame.position + frame.rotation * inner.position, frame.rotation * inner.pose().rotation};
}

/// A compound among the parts gives up its children, so that grouping never deepens the nesting.
Result<ShapeDescription> compound_of(std::span<const BodyDescription> parts, const Vec3& origin) {
    std::vector<ChildDescription> children;
    for (const BodyDescription& part : parts) {
        const Placement placement{part.placement.position - origin, part.placement.rotation};
        const auto* compound = std::get_if<CompoundGeometry>(&part.shape.geometry());
        if (compound == nullptr) {
            children.push_back({part.shape, placement});
            continue;
        }
        for (const ChildDescription& child : *compound->children)
            children.push_back({child.shape, placed_within(placement, child.placement)});
    }
    return ShapeDescription::build(CompoundGeometry{std::make_shared<const std::vector<ChildDescription>>(children)});
}

Result<BodyDescription> joined(const LiveScene& live, std::span<const BodyDescription> parts) {
    BodyDescription whole = parts.front();
    Real mass = 0;
    Vec3 middle{0};
    Vec3 momentum{0};
    for (const BodyDescription& part : parts) {
        if (part.shape.type() == ShapeType::plane)
            return failure("\"{}\" is a plane, which is infinite, so it cannot be part of a compound", part.name);
        mass += part.mass;
        middle += part.placement.position / static_cast<Real>(parts.size());
        momentum += part.mass * live.world.rigid(live.body_of(part.id))->velocity;
        if (part.motion == Motion::fixed) whole.motion = Motion::fixed;
    }
    return compound_of(parts, middle).map([&](const ShapeDescription& shape) {
        whole.name = unique_name(live.scene(), "compound");
        whole.shape = shape;
        whole.placement = {middle};
        whole.mass = mass;
        whole.velocity = momentum / mass;
        whole.angular_velocity = Vec3{0};
        whole.unknown_keys.clear();
        return whole;
    });
}

void hand_over_ties(const Scene& scene, const Scene& parts, const BodyDescription& whole, std::vector<Edit>& edits) {
    const auto hand_over = [&](ObjectId& id) {
        if (parts.find_body(id) != nullptr) id = whole.id;
    };
    for (const SoftBodyDescription& before : scene.soft_bodies) {
        SoftBodyDescription body = before;
        for (AnchorDescription& anchor : body.anchors) {
            if (const BodyDescription* part = parts.find_body(anchor.body); part != nullptr && anchor.point)
                anchor.point = placed_within(part->placement, {*anchor.point}).position - whole.placement.position;
            hand_over(anchor.body);
        }
        std::ranges::for_each(body.joints, hand_over, &JointDescription::body);
        if (body != before) edits.emplace_back(ChangeSoftBody{std::move(body)});
    }
    for (const QueryDescription& before : scene.queries) {
        QueryDescription query = before;
        if (std::erase_if(query.ignored, [&](ObjectId id) { return parts.find_body(id) != nullptr; }) > 0)
            query.ignored.push_back(whole.id);
        hand_over(query.cached);
        if (query.ignored != before.ignored || query.cached != before.cached)
            edits.emplace_back(ChangeQuery{std::move(query)});
    }
}

void add_children_as_bodies(const BodyDescription& whole, const RigidBody& running, Scene& pieces) {
    const std::vector<ChildDescription>& children = *std::get<CompoundGeometry>(whole.shape.geometry()).children;
    std::vector<MassProperties> masses;
    Real volume = 0;
    for (const ChildDescription& child : children)
        volume += masses.emplace_back(mass_properties(child.shape.shape())).volume;
    const bool all_solid = std::ranges::all_of(masses, [](const MassProperties& each) { return each.volume > 0; });
    for (std::size_t index = 0; index < children.size(); ++index) {
        BodyDescription& body = pieces.bodies.emplace_back(whole);
        body.id = {};
        body.name = name_of(children[index].shape.type());
        body.shape = children[index].shape;
        body.placement = placed_within(whole.placement, children[index].placement);
        body.mass *= all_solid ? masses[index].volume / volume : 1 / static_cast<Real>(children.size());
        const Vec3 centre = placed_within(body.placement, {masses[index].centre}).position;
        body.velocity = running.velocity + cross(running.angular_velocity, centre - running.centre_of_mass());
        body.angular_velocity = running.angular_velocity;
        if (is_surface(body.shape.type())) body.motion = Motion::fixed;
    }
}

}  // namespace

Result<Rearrangement> edits_to_group(const LiveScene& live, std::span<const ObjectId> objects, const IdSource& new_id) {
    const Scene parts = excerpt_of(live, objects, OutsideTies::cut);
    if (parts.bodies.size() < 2 || !parts.soft_bodies.empty() || !parts.queries.empty())
        return failure("a compound is made of two or more rigid bodies, and nothing else");
    return joined(live, parts.bodies).map([&](BodyDescription whole) {
        whole.id = new_id();
        Rearrangement done{{AddBody{whole}}, {whole.id}};
        hand_over_ties(live.scene(), parts, whole, done.edits);
        for (auto part = parts.bodies.rbegin(); part != parts.bodies.rend(); ++part)
            done.edits.emplace_back(RemoveObject{part->id});
        return done;
    });
}

Result<Rearrangement> edits_to_ungroup(const LiveScene& live, std::span<const ObjectId> objects,
                                       const IdSource& new_id) {
    const Scene chosen = excerpt_of(live, objects, OutsideTies::cut);
    Scene pieces;
    std::vector<Edit> removals;
    for (const BodyDescription& body : chosen.bodies) {
        if (body.shape.type() != ShapeType::compound) continue;
        add_children_as_bodies(body, *live.world.rigid(live.body_of(body.id)), pieces);
        removals.emplace_back(RemoveObject{body.id});
    }
    if (removals.empty()) return failure("only a compound can be taken apart");
    Rearrangement done = edits_to_insert(live.scene(), std::move(pieces), new_id);
    done.edits.insert(done.edits.begin(), removals.begin(), removals.end());
    return done;
}

}  // namespace narrowscope
