#include "app/explain/audit/pair_audit.hpp"

#include "app/explain/examination.hpp"
#include "app/explain/wording.hpp"
#include "engine/algorithms/convex_pair.hpp"
#include "engine/narrowphase/midphase.hpp"
#include "engine/shapes/compound.hpp"
#include "engine/shapes/heightfield.hpp"

namespace narrowscope {
namespace {

constexpr Real least_wrong_angle = 10 * pi / 180;
/// A persistent manifold keeps a point's normal while the bodies roll on.
constexpr Real least_wrong_kept_angle = 25 * pi / 180;
/// Engines prefer a face to a slightly shallower edge, and stop their searches early.
constexpr Real depth_share_allowed = 0.1;

Real angle_from(const Vec3& from, const Vec3& to) {
    return to == Vec3{0} ? pi : std::atan2(length(cross(from, to)), dot(from, to));
}

Separation audited_separation(const Shape& a, const Pose& pose_a, const Shape& b, const Pose& pose_b,
                              Real reach = infinity) {
    return query_pair({a, pose_a}, {b, pose_b}, {.search = {.tolerance = tolerance::simulation, .max_distance = reach}})
        .separation;
}

/// From a point to a body; 0 inside a solid.
Real distance_to_body(const Vec3& point, const CapturedBody& body, Real size) {
    const Real radius = 1e-4 * size;
    return std::max(0.0, audited_separation(Sphere{radius}, {point}, body.shape(), body.pose).distance + radius);
}

/// How far a surface rises in front of a normal that leaves it at `point`, as an angle. It is 0 for a face's own
/// normal, and for any normal of an outer edge or corner.
Real rise_in_front(const MeshData& mesh, const Vec3& point, const Vec3& normal, Real reach, Real rounding) {
    std::vector<std::pair<Triangle, Vec3>> near;  // With the offsets of their nearest points.
    Real nearest = infinity;
    mesh.tree.query(Aabb{point, point}.padded(reach), [&](std::int32_t index) {
        const Triangle triangle = mesh.triangle(static_cast<std::size_t>(index));
        const auto& [a, b, c] = triangle.corners;
        near.emplace_back(triangle, nearest_on_triangle(a - point, b - point, c - point).point);
        nearest = std::min(nearest, length(near.back().second));
    });
    Real rise = 0;
    for (const auto& [triangle, offset] : near) {
        if (length(offset) > nearest + rounding) continue;
        const Vec3 face = unit_or(area_normal(triangle.corners[0], triangle.corners[1], triangle.corners[2]), y_axis);
        if (std::abs(dot(face, normal)) >= std::cos(least_wrong_angle)) return 0;
        for (const Vec3& corner : triangle.corners)
            if (const Vec3 along = corner - point - offset; length(along) > 10 * rounding)
                rise = std::max(rise, pi / 2 - angle_from(normalize(along), normal));
    }
    return rise;
}

class ContactAudit {
public:
    ContactAudit(const AuditedPair& pair, std::span<const CapturedContact> reported,
                 std::span<const CapturedContact> earlier)
        : pair_(pair), a_(pair.a), b_(pair.b), reported_(reported), earlier_(earlier), engine_(pair.header.engine),
          ours_(audited_separation(a_.shape(), a_.pose, b_.shape(), b_.pose, reported.empty() ? 0 : infinity)),
          allowed_(pair.allowance() + depth_share_allowed * std::max(0.0, -ours_.distance)) {}

    [[nodiscard]] std::optional<Finding> worst() const {
        if (reported_.empty()) return missed();
        const CapturedContact& deepest = *std::ranges::min_element(reported_, {}, &CapturedContact::distance);
        if (auto found = phantom(deepest)) return found;
        if (auto found = inner_edge()) return found;
        if (auto found = wrong_depth(deepest)) return found;
        return wrong_normal(deepest);
    }

private:
    [[nodiscard]] Finding finding(FindingKind kind, Real severity, const Vec3& point, std::string text) const {
        return {kind, a_.id(), b_.id(), severity, point, std::move(text)};
    }

    [[nodiscard]] std::optional<Finding> missed() const {
        if (ours_.distance >= -pair_.allowance()) return std::nullopt;
        return finding(FindingKind::missed, -ours_.distance / pair_.size(), ours_.point_b,
                       fmt::format("{} has no contact, but Narrowscope finds an overlap of {}.", engine_,
                                   length_text(-ours_.distance)));
    }

    [[nodiscard]] std::optional<Finding> phantom(const CapturedContact& deepest) const {
        if (deepest.distance <= 0 && ours_.distance > allowed_)
            return finding(FindingKind::phantom, ours_.distance / pair_.size(), deepest.point_b,
                           fmt::format("{} has a contact at {}, but Narrowscope finds them {} apart.", engine_,
                                       length_text(deepest.distance), length_text(ours_.distance)));
        for (const CapturedContact& contact : reported_) {
            if (contact.distance > 0) continue;
            // Engines differ on where between the two surfaces the point lies.
            const Real astray = std::max(distance_to_body(contact.point_b, a_, pair_.size()),
                                         distance_to_body(contact.point_b, b_, pair_.size())) +
                                contact.distance;
            if (astray > allowed_ + pair_.tolerance())
                return finding(FindingKind::phantom, astray / pair_.size(), contact.point_b,
                               fmt::format("{} has a contact whose point Narrowscope finds {} off the shapes.", engine_,
                                           length_text(astray)));
        }
        return std::nullopt;
    }

    [[nodiscard]] Real rise_on(const CapturedBody& body, const Vec3& point, const Vec3& normal) const {
        if (!has_parts(type_of(body.shape()))) return 0;
        const Real rounding = 1e-3 * pair_.size() + 1e-6 * length(point);
        const Part part = query_pair({Sphere{rounding}, {point}}, {body.shape(), body.pose}).parts.b;
        const std::optional<PlacedPart> piece = find_part({body.shape(), body.pose}, part);
        if (!piece || part.triangle < 0) return 0;
        const auto* compound = std::get_if<Compound>(&body.shape());
        const MeshData& mesh = *surface_of(
            compound != nullptr ? compound->data->children[static_cast<std::size_t>(part.child)].shape : body.shape());
        return rise_in_front(mesh, piece->pose.local_point(point), conjugate(piece->pose.rotation) * normal,
                             allowed_ + rounding, rounding);
    }

    /// Only a contact that pushes makes a bump.
    [[nodiscard]] std::optional<Finding> inner_edge() const {
        std::optional<Finding> found;
        for (const CapturedContact& contact : reported_) {
            if (contact.normal == Vec3{0} || (contact.impulse ? *contact.impulse <= 0 : contact.distance >= 0))
                continue;
            const Real rise =
                std::max(rise_on(b_, contact.point_b, contact.normal), rise_on(a_, contact.point_a(), -contact.normal));
            if (rise > (found ? found->severity : least_wrong_angle))
                found = finding(
                    FindingKind::inner_edge, rise, contact.point_b,
                    fmt::format("{}'s normal leans {:.0f}° or more into the mesh's next triangle: a ghost bump.",
                                engine_, glm::degrees(rise)));
        }
        return found;
    }

    [[nodiscard]] std::optional<Finding> wrong_depth(const CapturedContact& deepest) const {
        const Real error = std::abs(deepest.distance - ours_.distance);
        if (std::min(deepest.distance, ours_.distance) >= 0 || error <= allowed_) return std::nullopt;
        return finding(FindingKind::wrong_depth, error / pair_.size(), deepest.point_b,
                       fmt::format("{}'s least distance is {}, but Narrowscope's is {}.", engine_,
                                   length_text(deepest.distance), length_text(ours_.distance)));
    }

    /// A normal is right if pushing along it frees some pair of parts about as soon as pushing along theirs does.
    /// That accepts every one of several equally good normals.
    [[nodiscard]] std::optional<Finding> wrong_normal(const CapturedContact& deepest) const {
        if (deepest.distance > 0) return std::nullopt;
        Real least_angle = angle_from(ours_.normal, deepest.normal);
        const Real reach = std::max(0.0, ours_.distance) + allowed_;
        for_each_part_pair(
            {&a_.shape(), a_.pose}, {&b_.shape(), b_.pose}, reach, [&](const PartView& a, const PartView& b) {
                if (least_angle <= least_wrong_angle || deepest.normal == Vec3{0}) return;
                const Separation own = audited_separation(*a.shape, a.pose, *b.shape, b.pose);
                if (own.distance > reach) return;
                least_angle = std::min(least_angle, angle_from(own.normal, deepest.normal));
                if (type_of(*a.shape) == ShapeType::plane || type_of(*b.shape) == ShapeType::plane) return;
                const ConvexPair parts(*a.shape, *b.shape, Transform(relative_to(a.pose, b.pose)));
                if (parts.plane_along(conjugate(a.pose.rotation) * deepest.normal).gap >= own.distance - allowed_)
                    least_angle = 0;
            });
        const bool kept = std::ranges::count(earlier_, deepest.normal, &CapturedContact::normal) > 0;
        if (least_angle <= (kept ? least_wrong_kept_angle : least_wrong_angle)) return std::nullopt;
        return finding(FindingKind::wrong_normal, least_angle, deepest.point_b,
                       deepest.normal == Vec3{0}
                           ? fmt::format("{}'s normal is zero.", engine_)
                           : fmt::format("{}'s normal is {:.0f}° from Narrowscope's.{}", engine_,
                                         glm::degrees(least_angle),
                                         least_angle > 3 ? " Are A and B swapped in the capture?" : ""));
    }

    const AuditedPair& pair_;
    const CapturedBody& a_;
    const CapturedBody& b_;
    std::span<const CapturedContact> reported_;
    std::span<const CapturedContact> earlier_;
    const std::string& engine_;
    Separation ours_;
    Real allowed_;
};

}  // namespace

Real AuditedPair::tolerance() const {
    const Real single_precision = 1e-6 * (length(a.pose.position) + length(b.pose.position));
    return header.tolerance.value_or(tolerance::contact_threshold * size()) + single_precision;
}

std::optional<Finding> audit_contacts(const AuditedPair& pair, std::span<const CapturedContact> reported,
                                      std::span<const CapturedContact> earlier) {
    return ContactAudit(pair, reported, earlier).worst();
}

std::optional<Finding> audit_passage(const AuditedPair& pair, const Pose& a_before, const Pose& b_before) {
    // A margin rounds a corner off, but never hides a whole body.
    const Real allowed = std::min(pair.allowance(), pair.tolerance() + pair.size() / 4);
    const Real travel = distance(pair.a.pose.position - a_before.position, pair.b.pose.position - b_before.position);
    const auto swing = [](const CapturedBody& body, const Pose& before) {
        const Real turn = 2 * std::acos(std::min(1.0, std::abs(dot(before.rotation, body.pose.rotation))));
        return turn < 1e-6 ? 0 : turn * std::min(reach_of(body.shape()), plane_reach);
    };
    const Real speed = travel + swing(pair.a, a_before) + swing(pair.b, b_before);
    if (speed <= 2 * allowed) return std::nullopt;
    const auto at = [&](Real time) {
        const auto between = [time](const Pose& from, const Pose& to) {
            return Pose{mix(from.position, to.position, time), normalize(slerp(from.rotation, to.rotation, time))};
        };
        return audited_separation(pair.a.shape(), between(a_before, pair.a.pose), pair.b.shape(),
                                  between(b_before, pair.b.pose));
    };
    const Separation start = at(0);
    if (start.distance > speed) return std::nullopt;
    const Separation end = at(1);
    // They must have come out on the other side.
    if (start.distance < -allowed || end.distance < -allowed || dot(start.normal, end.normal) >= 0) return std::nullopt;

    constexpr int most_samples = 2000;
    Separation deepest = start;
    Real time = 0;
    for (int sample = 0; time < 1 && sample < most_samples; ++sample) {
        const Separation now = at(time);
        if (now.distance < deepest.distance) deepest = now;
        time += std::max(std::abs(now.distance) * (now.distance > 0 ? 1 : 0.25), pair.size() / 16) / speed;
    }
    if (deepest.distance >= std::min({start.distance, end.distance, 0.0}) - allowed) return std::nullopt;
    return Finding{FindingKind::tunnelled,
                   pair.a.id(),
                   pair.b.id(),
                   1 + std::min(1.0, -deepest.distance / pair.size()),
                   deepest.point_b,
                   fmt::format("{} let them pass through each other: they moved {} in one frame.", pair.header.engine,
                               length_text(std::max(travel, speed - travel)))};
}

}  // namespace narrowscope
