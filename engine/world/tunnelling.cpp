#include "engine/world/tunnelling.hpp"

#include "engine/algorithms/ray_cast.hpp"
#include "engine/narrowphase/pair_query.hpp"
#include "engine/shapes/signed_distance.hpp"
#include "engine/soft/feature_sweep.hpp"

namespace narrowscope {
namespace {

/// The steady move that takes a body from where it started to where it is, in one unit of time.
Collider steady_move(const RigidBody& body, const Pose& start) {
    Quat turn = body.pose.rotation * conjugate(start.rotation);
    if (turn.w < 0) turn = -turn;
    const Vec3 axis{turn.x, turn.y, turn.z};
    const Vec3 spin =
        body.pose.rotation == start.rotation ? Vec3{0} : 2 * std::atan2(length(axis), turn.w) * unit_or(axis, x_axis);
    const Vec3 centre = start.point(body.local_centre);
    return {&body.shape, start, centre, body.centre_of_mass() - centre, spin};
}

Collider moved_on(Collider body, Real time) {
    body.pose = pose_after(body, time);
    body.centre_of_mass += time * body.velocity;
    return body;
}

struct RigidMoves {
    Collider a;
    Collider b;
    Real top_speed = 0;
    Real threshold = 0;

    [[nodiscard]] Separation gap_at(Real time) const {
        return query_pair({*a.shape, pose_after(a, time)}, {*b.shape, pose_after(b, time)},
                          {.search = {.tolerance = tolerance::simulation}})
            .separation;
    }

    /// Conservative advancement skips the stretches where they are apart; where they are close, it takes short steps.
    [[nodiscard]] std::optional<Real> first_time_below(Real distance) const {
        constexpr int most_samples = 2000;
        Real time = 0;
        for (int sample = 0; sample < most_samples && time <= 1; ++sample) {
            const Real gap = gap_at(time).distance;
            if (gap < distance) return time;
            if (gap <= threshold) {
                time += (gap - distance + threshold / 4) / top_speed;
                continue;
            }
            const std::optional<Impact> impact = time_of_impact(moved_on(a, time), moved_on(b, time), 1 - time);
            if (!impact) break;
            time += std::max(impact->time, gap / top_speed);
        }
        return std::nullopt;
    }

    /// How far the point of A that met B ends in front of the plane in which they met, which moves with B.
    [[nodiscard]] Real final_height(Real time, const Separation& met) const {
        const Pose b_then = pose_after(b, time);
        const Vec3 of_a = pose_after(a, 1).point(pose_after(a, time).local_point(met.point_a));
        return dot(b_then.point(pose_after(b, 1).local_point(of_a)) - met.point_a, met.normal);
    }
};

std::optional<Tunnelling> rigid_tunnelling(const World& after, const BodyStart& a, const BodyStart& b) {
    const RigidBody& body_a = *after.rigid(a.id);
    const RigidBody& body_b = *after.rigid(b.id);
    RigidMoves moves{steady_move(body_a, a.pose), steady_move(body_b, b.pose)};
    const Real travel = distance(moves.a.velocity, moves.b.velocity);
    moves.top_speed =
        travel + body_a.radius * length(moves.a.angular_velocity) + body_b.radius * length(moves.b.angular_velocity);
    moves.threshold = contact_threshold(body_a.shape, body_b.shape);
    if (moves.top_speed <= moves.threshold || gap_between(bounds_of(body_a), bounds_of(body_b)) > moves.top_speed)
        return std::nullopt;

    // Bodies that start in contact may sink a little and come back, as they do under continuous detection.
    const Real at_start = moves.gap_at(0).distance;
    const Real sunk =
        at_start > moves.threshold ? -moves.threshold / 20 : std::min(at_start, 0.0) - 5 * moves.threshold;
    const std::optional<Real> time = moves.first_time_below(sunk);
    if (!time) return std::nullopt;
    const Separation met = moves.gap_at(*time);
    const Separation at_end = moves.gap_at(1);
    const bool came_out = at_end.distance > sunk;
    const bool past_the_middle = dot(at_end.normal, met.normal) < -0.5;
    if ((!came_out && !past_the_middle) || moves.final_height(*time, met) >= 0) return std::nullopt;

    const bool a_moved = body_a.top_speed() >= body_b.top_speed();
    const Collider& mover = a_moved ? moves.a : moves.b;
    return Tunnelling{.share = *time,
                      .travel = travel,
                      .point = met.point_b,
                      .mover = a_moved ? a.id : b.id,
                      .from = mover.centre_of_mass,
                      .to = mover.centre_of_mass + mover.velocity,
                      .ends_inside = at_end.distance < 0};
}

/// A point of `owner` whose path crosses one of the soft body's faces.
std::optional<Tunnelling> point_through_faces(const World& after, BodyId owner, const Vec3& from, const Vec3& to,
                                              const BodyStart& start) {
    const SoftBody& body = *after.soft(start.id);
    std::optional<Tunnelling> found;
    body.face_tree.query({glm::min(from, to), glm::max(from, to)}, [&](std::uint32_t face) {
        FeaturePoints first{from};
        FeaturePoints last{to};
        for (std::size_t corner = 0; corner < 3; ++corner) {
            first[corner + 1] = start.nodes[body.faces[face].nodes[corner]];
            last[corner + 1] = body.nodes[body.faces[face].nodes[corner]].position;
        }
        const auto height = [](const FeaturePoints& p) { return dot(p[0] - p[1], cross(p[2] - p[1], p[3] - p[1])); };
        if (found || height(first) * height(last) >= 0) return;
        if (!sweep_features(FeatureKind::node_face, first, last, body.margin / 100)) return;
        const Real share = height(first) / (height(first) - height(last));
        found = Tunnelling{share, distance(to - from, last[1] - first[1]), from + share * (to - from), owner, from, to};
        if (distance(first[1], last[1]) <= distance(from, to)) return;
        found->mover = start.id;
        found->from = first[1];
        found->to = last[1];
    });
    return found;
}

/// A node whose path, as the rigid body sees it, goes in on one side and ends outside.
std::optional<Tunnelling> node_through_shape(const World& after, const BodyStart& soft, const BodyStart& rigid) {
    const RigidBody& body = *after.rigid(rigid.id);
    for (std::size_t node = 0; node < soft.nodes.size(); ++node) {
        const Vec3& now = after.soft(soft.id)->nodes[node].position;
        const Vec3 from = rigid.pose.local_point(soft.nodes[node]);
        const Vec3 to = body.pose.local_point(now);
        const Real travel = distance(from, to);
        if (travel == 0) continue;
        const std::optional<RayHit> hit = cast_ray(body.shape, {}, {from, (to - from) / travel}, travel);
        if (!hit || hit->initial_overlap || signed_distance(body.shape, to).distance <= 0) continue;
        const Real share = hit->distance / travel;
        return Tunnelling{share, travel, glm::mix(soft.nodes[node], now, share), soft.id, soft.nodes[node], now};
    }
    return std::nullopt;
}

/// Looks for a point of `first` that went through `second`.
std::optional<Tunnelling> point_tunnelling(const World& after, const BodyStart& first, const BodyStart& second) {
    if (const RigidBody* rigid = after.rigid(first.id)) {
        if (rigid->radius == 0) return std::nullopt;
        return point_through_faces(after, first.id, first.pose.point(rigid->local_centre), rigid->centre_of_mass(),
                                   second);
    }
    if (after.rigid(second.id)) return node_through_shape(after, first, second);
    for (std::size_t node = 0; node < first.nodes.size(); ++node) {
        const Vec3& now = after.soft(first.id)->nodes[node].position;
        if (auto found = point_through_faces(after, first.id, first.nodes[node], now, second)) return found;
    }
    return std::nullopt;
}

std::size_t pushes_listed_by(const SoftBody* body, std::uint32_t slot) {
    if (!body) return 0;
    std::size_t count = 0;
    const auto add = [&](const auto& contacts) {
        for (const auto& contact : contacts)
            if (contact.body == slot && contact.impulse != Vec3{0}) ++count;
    };
    add(body->rigid_contacts);
    add(body->face_rigid_contacts);
    add(body->face_node_contacts);
    for (const ClusterContact& contact : body->cluster_contacts)
        if (contact.other.slot == slot && contact.impulse != Vec3{0}) ++count;
    return count;
}

}  // namespace

BodyStart::BodyStart(const World& world, BodyId body) : id(body) {
    if (const RigidBody* rigid = world.rigid(id))
        pose = rigid->pose;
    else
        std::ranges::transform(world.soft(id)->nodes, std::back_inserter(nodes), &SoftNode::position);
}

std::optional<Tunnelling> find_tunnelling(const World& after, const BodyStart& a, const BodyStart& b) {
    const Response response = after.admission(a.id, b.id);
    const DispatchCell cell = after.settings().narrowphase.table.at(after.type(a.id), after.type(b.id));
    if (!after.settings().dynamics || response == Response::none || cell.algorithm == Algorithm::none)
        return std::nullopt;
    const auto can_be_stopped = [&](BodyId id) { return after.soft(id) || after.rigid(id)->is_dynamic(); };
    const bool held_apart = response == Response::block && (can_be_stopped(a.id) || can_be_stopped(b.id));
    const Pair* pair = after.find_pair(a.id, b.id);
    const bool touched = pair && pair->touching;
    if (touched && (!held_apart || pair->ignored)) return std::nullopt;
    if (after.rigid(a.id) && after.rigid(b.id)) {
        const bool one_way = held_apart && !after.stops_sweep(a.id, b.id);
        return one_way ? std::nullopt : rigid_tunnelling(after, a, b);
    }

    // A node that slides round a corner cuts it, so only a step that made nothing of the pair counts.
    if (!pair || touched || count_soft_pushes(after, a.id, b.id) > 0) return std::nullopt;
    const std::optional<Tunnelling> found = point_tunnelling(after, a, b);
    return found ? found : point_tunnelling(after, b, a);
}

bool was_stopped(const World& after, BodyId a, BodyId b) {
    const std::uint64_t first = after.info(a).tag;
    const std::uint64_t second = after.info(b).tag;
    return std::ranges::any_of(after.events(), [&](const WorldEvent& event) {
        return event.kind == EventKind::ccd_stop && std::minmax(event.tag_a, event.tag_b) == std::minmax(first, second);
    });
}

std::size_t count_soft_pushes(const World& after, BodyId a, BodyId b) {
    return pushes_listed_by(after.soft(a), b.index) + pushes_listed_by(after.soft(b), a.index);
}

}  // namespace narrowscope
