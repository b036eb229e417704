#include "app/document/transforming.hpp"

#include "app/document/soft_building.hpp"

namespace narrowscope {
namespace {

Placement transformed(const Placement& placement, const Transformation& change) {
    return {change.point(placement.position),
            change.turns() ? normalize(change.turn * placement.rotation) : placement.rotation};
}

/// As written, if the body has not moved since.
Placement running_placement(const RigidBody& body, const Placement& written) {
    return body.pose == written.pose() ? written : Placement{body.pose.position, body.pose.rotation};
}

std::optional<Pivot> pivot_of_one(const LiveScene& live, ObjectId id) {
    const BodyId body = live.body_of(id);
    if (const RigidBody* rigid = live.world.rigid(body)) {
        const ShapeType type = live.world.type(body);
        return Pivot{rigid->pose, stretch_of(type), type != ShapeType::plane};
    }
    if (const ObjectDescription* soft = live.description_of(id)) {
        Pose frame = soft->placement.pose();
        if (live.world.frame() > 0) frame.position = live.world.bounds(body).centre();
        return Pivot{frame, Stretch::uniform, true};
    }
    const QueryDescription* query = live.scene().find_query(id);
    if (query == nullptr) return std::nullopt;
    return Pivot{query->placement.pose(), stretch_of(query->shape.type()), query->has_shape()};
}

}  // namespace

Stretch stretch_of(ShapeType type) {
    switch (type) {
    case ShapeType::box:
    case ShapeType::hull:
    case ShapeType::mesh: return Stretch::free;
    case ShapeType::capsule:
    case ShapeType::cylinder:
    case ShapeType::cone:
    case ShapeType::heightfield: return Stretch::upright;
    default: return Stretch::uniform;
    }
}

Result<ShapeDescription> stretched(const ShapeDescription& shape, const Vec3& factors) {
    const Vec3 by = tied_factors(factors, stretch_of(shape.type()));
    if (by == Vec3{1}) return shape;
    if (by == Vec3{by.x}) return scaled(shape, by.x);
    Geometry geometry = shape.geometry();
    const auto stretch = [&]<typename Kind>(Kind& kind) {
        if constexpr (std::is_same_v<Kind, Box>) {
            kind.half_extents *= by;
        } else if constexpr (std::is_base_of_v<MeshSource, Kind>) {
            kind.scale *= by;
        } else if constexpr (std::is_same_v<Kind, HeightfieldGeometry>) {
            std::vector<Real> heights = *kind.heights;
            for (Real& height : heights)
                height *= by.y;
            kind.heights = std::make_shared<const std::vector<Real>>(std::move(heights));
            kind.cell_size *= by.x;
        } else if constexpr (requires { kind.half_height; }) {
            kind.radius *= by.x;
            kind.half_height *= by.y;
        }
    };
    std::visit(stretch, geometry);
    return ShapeDescription::build(std::move(geometry));
}

std::optional<Pivot> pivot_of(const LiveScene& live, std::span<const ObjectId> objects) {
    std::optional<Pivot> last;
    Aabb positions;
    std::size_t count = 0;
    for (const ObjectId id : objects) {
        const std::optional<Pivot> own = pivot_of_one(live, id);
        if (!own) continue;
        last = own;
        positions.include(own->frame.position);
        ++count;
    }
    if (!last || count == 1) return last;
    return Pivot{{positions.centre(), last->frame.rotation}, Stretch::uniform, true};
}

HeldObjects::HeldObjects(const LiveScene& live, std::span<const ObjectId> objects)
    : at_start_(live.world.frame() == 0) {
    for (const ObjectId id : objects) {
        if (const RigidBody* rigid = live.world.rigid(live.body_of(id))) {
            const auto& body = static_cast<const BodyDescription&>(*live.description_of(id));
            bodies_.push_back({body, running_placement(*rigid, body.placement)});
        } else if (const SoftBodyDescription* soft = live.scene().find_soft_body(id)) {
            soft_bodies_.push_back(*soft);
        } else if (const QueryDescription* query = live.scene().find_query(id)) {
            queries_.push_back(*query);
        }
    }
}

Result<std::vector<Edit>> HeldObjects::edits_for(const Transformation& change) {
    std::vector<Edit> edits;
    if (change == last_ || (change.is_identity() && last_.is_identity())) return edits;
    Result<void> done;
    for (const HeldBody& body : bodies_)
        if (done) done = add_edits(edits, body, change);
    for (const SoftBodyDescription& body : soft_bodies_)
        if (done) done = add_edits(edits, body, change);
    for (const QueryDescription& query : queries_)
        if (done) done = add_edits(edits, query, change);
    if (!done) return tl::make_unexpected(done.error());
    last_ = change;
    return edits;
}

std::vector<Edit> HeldObjects::edits_to_hold() const {
    std::vector<Edit> edits;
    for (const HeldBody& body : bodies_) {
        if (body.description.motion != Motion::dynamic) continue;
        edits.emplace_back(MoveObject{body.description.id, transformed(body.now, last_)});
        edits.emplace_back(SetVelocity{body.description.id});
    }
    return edits;
}

Result<void> HeldObjects::add_edits(std::vector<Edit>& edits, const HeldBody& body,
                                    const Transformation& change) const {
    const Placement placement = transformed(body.now, change);
    if (change.factors == last_.factors) {
        edits.emplace_back(MoveObject{body.description.id, placement});
        return {};
    }
    return stretched(body.description.shape, change.factors).map([&](const ShapeDescription& shape) {
        ChangeBody resize{body.description};
        resize.body.shape = shape;
        resize.body.placement = placement;
        edits.emplace_back(std::move(resize));
    });
}

Result<void> HeldObjects::add_edits(std::vector<Edit>& edits, SoftBodyDescription body,
                                    const Transformation& change) const {
    const Placement placement = transformed(body.placement, change);
    const bool has_world_ties = !body.pins.boxes.empty() || !body.joints.empty() || body.velocity != Vec3{0};
    if (!change.scales() && !last_.scales() && !(at_start_ && has_world_ties)) {
        edits.emplace_back(MoveObject{body.id, placement});
        return {};
    }
    // Pin boxes and joints are given in world space, and must go along. A box cannot turn, so its nodes are listed.
    if (change.turns() && !body.pins.boxes.empty()) body.pins = {pinned_nodes(body), {}};
    for (Aabb& box : body.pins.boxes)
        box = {change.point(box.min), change.point(box.max)};
    for (JointDescription& joint : body.joints) {
        joint.point = change.point(joint.point);
        joint.axis = change.turn * joint.axis;
    }
    body.placement = placement;
    body.velocity = change.turn * body.velocity;
    if (change.scales()) {
        Result<SoftSource> source = scaled(body.source, change.factors.x);
        if (!source) return tl::make_unexpected(source.error());
        body.source = std::move(*source);
    }
    edits.emplace_back(ChangeSoftBody{std::move(body)});
    return {};
}

Result<void> HeldObjects::add_edits(std::vector<Edit>& edits, QueryDescription query,
                                    const Transformation& change) const {
    const bool alone = bodies_.size() + soft_bodies_.size() + queries_.size() == 1;
    query.placement = transformed(query.placement, change);
    if (query.is_cast() && !(alone && query.has_shape())) {
        query.direction = change.turn * query.direction;
        query.max_distance *= change.factors.x;
    }
    return stretched(query.shape, query.has_shape() ? change.factors : Vec3{1}).map([&](const ShapeDescription& shape) {
        query.shape = shape;
        edits.emplace_back(ChangeQuery{std::move(query)});
    });
}

}  // namespace narrowscope
