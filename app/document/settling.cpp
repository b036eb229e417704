#include "app/document/settling.hpp"

#include "app/document/limits.hpp"
#include "engine/queries/exact_test.hpp"
#include "engine/shapes/compound.hpp"
#include "engine/shapes/heightfield.hpp"

#include <set>

namespace narrowscope {
namespace {

/// Each is swept on its own, so more would hold up the window.
constexpr std::size_t most_dropped_parts = 200'000;

/// Stops a little beyond `most_dropped_parts`.
void add_convex_parts(const Shape& shape, const Pose& pose, std::vector<PlacedShape>& parts) {
    if (const auto* compound = std::get_if<Compound>(&shape)) {
        for (const Child& child : compound->data->children) {
            const Pose placed{pose.position + pose.rotation * child.pose.position, pose.rotation * child.pose.rotation};
            add_convex_parts(child.shape, placed, parts);
        }
    } else if (const MeshData* surface = surface_of(shape)) {
        for (std::size_t index = 0; index < surface->triangles.size() && parts.size() <= most_dropped_parts; ++index)
            parts.push_back({surface->triangle(index), pose});
    } else {
        parts.push_back({shape, pose});
    }
}

/// A soft body meets others with its nodes, a margin away.
std::vector<PlacedShape> convex_parts_of(const World& world, BodyId id) {
    std::vector<PlacedShape> parts;
    if (const RigidBody* body = world.rigid(id)) {
        add_convex_parts(body->shape, body->pose, parts);
        return parts;
    }
    const SoftBody& body = *world.soft(id);
    for (const SoftNode& node : body.nodes)
        parts.push_back({Sphere{body.margin}, {node.position}});
    return parts;
}

/// How far a convex part can fall before it meets the target: negative if it has to rise, infinite if it never does.
Real fall_onto(const PlacedShape& part, const QueryTarget& target, const Vec3& up, Real reach) {
    constexpr Real least_support = 0.1;  // The cosine of the steepest slope that a body counts as standing on.
    QueryVolume sweep{QueryKind::sweep, part.shape, part.pose, -up, std::max(reach, 0.0)};
    // Something that it touches beside or above it does not hold it up, but may hide what does: step clear, and retry.
    for (int tries = 0; tries < 3; ++tries) {
        const std::vector<ShapeHit> hits = exact_test(sweep, target, {.measure_initial_overlap = true});
        if (hits.empty()) break;
        const ShapeHit& hit = hits.front();
        const Real lowered = dot(part.pose.position - sweep.pose.position, up);
        if (!hit.initial_overlap) return lowered + hit.distance;
        if (const Real support = dot(hit.normal, up); support > least_support) return lowered + hit.distance / support;
        sweep.pose.position += (1e-6 * size_of(part.shape) - hit.distance) * hit.normal;
    }
    return infinity;
}

bool blocks_each_other(const World& world, BodyId a, BodyId b) {
    const Filter& first = world.info(a).filter;
    const Filter& second = world.info(b).filter;
    return std::min(first.response_to(second.channel), second.response_to(first.channel)) == Response::block;
}

/// Drops bodies one after another. The world stays as it is: what has fallen is kept as an offset.
class Dropper {
public:
    Dropper(const World& world, std::span<const BodyId> falling, const Vec3& up) : world_(world), up_(up) {
        for (const BodyId id : falling)
            waiting_.insert(id.index);
    }

    /// Infinite if there is nothing below.
    Real drop(BodyId id, std::span<const PlacedShape> parts) {
        const Aabb box = world_.bounds(id);
        Real fall = infinity;
        for (const BodyId other : world_.bodies()) {
            if (waiting_.contains(other.index) || !is_in_the_way(box, other, fall)) continue;
            if (!blocks_each_other(world_, id, other)) continue;
            const RigidBody* rigid = world_.rigid(other);
            const QueryTarget target =
                rigid != nullptr ? QueryTarget{nullptr, &rigid->shape, rigid->pose} : QueryTarget{world_.soft(other)};
            for (PlacedShape part : parts) {
                part.pose.position += fallen(other) * up_;
                fall = std::min(fall, fall_onto(part, target, up_, std::min(fall, limits::largest)));
            }
        }
        waiting_.erase(id.index);
        if (std::isfinite(fall)) fallen_[id.index] = fall;
        return fall;
    }

private:
    [[nodiscard]] Real fallen(BodyId id) const {
        const auto found = fallen_.find(id.index);
        return found != fallen_.end() ? found->second : 0;
    }

    [[nodiscard]] bool is_in_the_way(const Aabb& box, BodyId other, Real fall) const {
        const Vec3 start = fallen(other) * up_;
        const Vec3 end = start - std::clamp(fall, 0.0, limits::largest) * up_;
        const Aabb path = merged(Aabb{box.min + start, box.max + start}, Aabb{box.min + end, box.max + end});
        return overlaps(path.padded(1e-6 * length(box.half_extents())), world_.bounds(other));
    }

    const World& world_;
    Vec3 up_;
    std::set<std::uint32_t> waiting_;
    std::map<std::uint32_t, Real> fallen_;
};

/// In mid-run a rigid body is also stopped, so that it stays where it is put.
void add_shift(Rearrangement& done, const LiveScene& live, ObjectId id, const Vec3& offset) {
    const bool at_start = live.world.frame() == 0;
    const bool soft = live.world.rigid(live.body_of(id)) == nullptr;
    done.objects.push_back(id);
    if (soft && at_start) {
        SoftBodyDescription body = *live.scene().find_soft_body(id);
        shift(body, offset);
        done.edits.emplace_back(ChangeSoftBody{std::move(body)});
        return;
    }
    Placement placement = placement_now(live, *live.description_of(id));
    placement.position += offset;
    done.edits.emplace_back(MoveObject{id, placement});
    if (!soft && !at_start) done.edits.emplace_back(SetVelocity{id});
}

}  // namespace

Result<Rearrangement> edits_to_drop(const LiveScene& live, std::span<const ObjectId> objects, const Vec3& up) {
    const World& world = live.world;
    std::vector<BodyId> falling;
    for (const ObjectId object : objects)
        if (const BodyId id = live.body_of(object); id.valid() && world.type(id) != ShapeType::plane)
            falling.push_back(id);
    std::stable_sort(falling.begin(), falling.end(),
                     [&](BodyId a, BodyId b) { return dot(world.bounds(a).min, up) < dot(world.bounds(b).min, up); });

    Rearrangement done;
    Dropper dropper(world, falling, up);
    for (const BodyId id : falling) {
        const std::vector<PlacedShape> parts = convex_parts_of(world, id);
        if (parts.size() > most_dropped_parts)
            return failure("\"{}\" has more than {} triangles or nodes, too many to drop", live.name_of(id),
                           most_dropped_parts);
        if (const Real fall = dropper.drop(id, parts); std::isfinite(fall))
            add_shift(done, live, live.object_of(id), -fall * up);
    }
    if (done.edits.empty()) return failure("there is nothing below to land on");
    return done;
}

Result<Rearrangement> edits_to_touch(const LiveScene& live, ObjectId moved, ObjectId target) {
    const RigidBody* a = live.world.rigid(live.body_of(moved));
    const RigidBody* b = live.world.rigid(live.body_of(target));
    if (a == nullptr || b == nullptr || a == b) return failure("moving until touching needs two rigid bodies");
    if (type_of(a->shape) == ShapeType::plane) {
        if (type_of(b->shape) == ShapeType::plane) return failure("two planes have no distance to close");
        return edits_to_touch(live, target, moved);
    }
    // One move closes any gap. Getting out of one part of a concave shape may lead into another, hence the rounds.
    constexpr int most_rounds = 64;
    const Real close_enough = 100 * tolerance::exact * std::min(size_of(a->shape), size_of(b->shape)) +
                              tolerance::rounding * length(a->pose.position);
    Vec3 offset{0};
    for (int round = 0; round < most_rounds; ++round) {
        const Pose pose{a->pose.position + offset, a->pose.rotation};
        const Separation gap = query_pair({a->shape, pose}, {b->shape, b->pose}).separation;
        if (!std::isfinite(gap.distance)) break;
        offset -= gap.distance * gap.normal;
        if (std::abs(gap.distance) > close_enough) continue;
        Rearrangement done;
        add_shift(done, live, moved, offset);
        return done;
    }
    return failure("\"{}\" is wedged in \"{}\": move it out first", live.scene().name_of(moved),
                   live.scene().name_of(target));
}

}  // namespace narrowscope
