#include "engine/soft/face_rigid_contact.hpp"

#include "engine/algorithms/gjk_epa.hpp"
#include "engine/narrowphase/midphase.hpp"
#include "engine/shapes/closest_point.hpp"
#include "engine/shapes/signed_distance.hpp"
#include "engine/soft/node_margins.hpp"
#include "engine/soft/soft_pair_trace.hpp"
#include "engine/soft/soft_trees.hpp"

namespace narrowscope {
namespace {

/// Whether a face whose corners keep the margin from a shape with this skin is too small to dip far.
/// For any point c and a point p = Σ wᵢvᵢ of the face, |p - c|² = Σ wᵢ|vᵢ - c|² - Σ wᵢ|vᵢ - p|², and the last sum is at
/// most a third of the longest edge squared.
bool too_small_to_dip(const std::array<Vec3, 3>& corners, Real skin, Real margin) {
    const auto& [a, b, c] = corners;
    const Real spread = std::max({length_squared(b - a), length_squared(c - b), length_squared(a - c)}) / 3;
    return square(skin + margin) - spread >= square(skin + (1 - tolerated_dip) * margin);
}

/// Whether a convex shape is so nearly flat under the face that this cannot dip far, even once it is `closing` nearer.
/// A convex shape's distance is never below its tangent plane at the face's centre, so the dip is at most the corners'
/// excess over that plane. The excess grows as the distance shrinks, at worst in inverse proportion.
bool too_flat_to_dip(const std::array<Vec3, 3>& corners, const Shape& shape, Real margin, Real closing) {
    const Vec3 centre = (corners[0] + corners[1] + corners[2]) / Real{3};
    const PointDistance at_centre = signed_distance(shape, centre);
    const Real nearer = std::max(margin, at_centre.distance - closing) / std::max(margin, at_centre.distance);
    return std::ranges::all_of(corners, [&](const Vec3& corner) {
        const Real on_tangent = at_centre.distance + dot(at_centre.normal, corner - centre);
        return signed_distance(shape, corner).distance - on_tangent <= tolerated_dip * margin * nearer;
    });
}

class FaceRigidSearch {
public:
    FaceRigidSearch(const SoftBody& soft, const RigidBody& rigid, const StepSettings& settings)
        : soft_(soft), rigid_(rigid), time_step_(settings.time_step),
          skin_(is_convex(type_of(rigid.shape)) ? skin_of(rigid.shape) : 0) {}

    /// Sets the contact's geometry if the candidate is accepted.
    SoftCandidate judge(FaceRigidContact& contact) const {
        const SoftFace& face = soft_.faces[contact.face];
        const std::array<Vec3, 3> corners = corners_of(soft_, face);
        SoftCandidate candidate{.element = {ElementKind::face, contact.face}};
        if (const std::optional<CandidateVerdict> verdict = rule_out(face, corners)) {
            candidate.verdict = *verdict;
            return candidate;
        }
        Real travel = 0;
        for (const std::uint32_t node : face.nodes) {
            travel = std::max(travel, distance(soft_.nodes[node].position, soft_.nodes[node].predicted));
            candidate.limit = std::max(candidate.limit, dynamic_margin(soft_, node, rigid_, time_step_));
        }
        const Real closing = travel + time_step_ * rigid_.top_speed();
        measure(corners, closing, candidate, contact.normal);
        if (candidate.distance == infinity) return candidate;

        const Vec3& on_face = candidate.point;
        const Nearest place = nearest_on_triangle(corners[0] - on_face, corners[1] - on_face, corners[2] - on_face);
        contact.weights = {place.weights[0], place.weights[1], place.weights[2]};
        contact.point = candidate.other_point;
        contact.distance = candidate.distance;
        // A fast body that is nearest a corner now may still arrive at the middle of the face.
        const bool slow = closing < tolerated_dip * soft_.margin;
        candidate.verdict =
            slow && is_at_corner(contact.weights) ? CandidateVerdict::covered : CandidateVerdict::accepted;
        if (candidate.distance > candidate.limit) candidate.verdict = CandidateVerdict::too_far;
        return candidate;
    }

private:
    [[nodiscard]] std::optional<CandidateVerdict> rule_out(const SoftFace& face,
                                                           const std::array<Vec3, 3>& corners) const {
        int pinned = 0;
        for (const std::uint32_t node : face.nodes) {
            if (soft_.nodes[node].attached) return CandidateVerdict::attached;
            if (soft_.nodes[node].pinned()) ++pinned;
        }
        if (pinned == 3 && !rigid_.is_dynamic()) return CandidateVerdict::immovable;
        if (too_small_to_dip(corners, skin_, soft_.margin)) return CandidateVerdict::covered;
        return std::nullopt;
    }

    /// Finds the nearest of the parts that the nodes do not look after.
    void measure(const std::array<Vec3, 3>& corners, Real closing, SoftCandidate& candidate, Vec3& normal) const {
        const Shape triangle = Triangle{corners};
        Real limit = candidate.limit;
        const auto measure_part = [&](const PartView&, const PartView& part) {
            const Transform frame(part.pose);
            const std::array local{frame.local_point(corners[0]), frame.local_point(corners[1]),
                                   frame.local_point(corners[2])};
            if (too_flat_to_dip(local, *part.shape, soft_.margin, closing)) {
                candidate.verdict = CandidateVerdict::covered;
                return;
            }
            const Shape face = Triangle{local};
            SearchSettings settings;
            settings.tolerance = tolerance::simulation;
            ConvexCache cache;
            const Separation found = gjk_epa(ConvexPair(face, *part.shape, Transform()), settings, cache);
            if (found.distance >= candidate.distance) return;
            candidate.distance = found.distance;
            candidate.point = frame.point(found.point_a);
            candidate.other_point = frame.point(found.point_b);
            normal = frame.direction(found.normal);
            limit = std::clamp<Real>(found.distance, 0, limit);
        };
        for_each_part_pair({&triangle, {}, {}}, {&rigid_.shape, rigid_.pose, {}}, limit, std::cref(measure_part));
    }

    const SoftBody& soft_;
    const RigidBody& rigid_;
    Real time_step_;
    Real skin_;
};

}  // namespace

void find_face_contacts(const SoftBody& soft, const RigidBody& rigid, std::uint32_t rigid_index,
                        const StepSettings& settings, std::vector<FaceRigidContact>& contacts, SoftPairTrace* trace) {
    // A face's nearest point to a plane is always a node.
    if (!soft.collision.faces || soft.faces.empty() || std::holds_alternative<Plane>(rigid.shape)) return;

    const Aabb box = swept_bounds_of(rigid, settings);
    SoftSearch* search = start_search(trace, SoftSearchKind::face_rigid, soft.slot, rigid_index, box);
    const FaceRigidSearch faces(soft, rigid, settings);
    const auto test_face = [&](std::uint32_t face) {
        FaceRigidContact contact{.face = face, .body = rigid_index, .friction = soft.friction * rigid.friction};
        file_candidate(faces.judge(contact), contact, ElementKind::face_rigid_contact, contacts, search);
    };
    soft.face_tree.query(box, test_face, traversal_of(search));
}

Vec3 velocity_on_face(const SoftBody& soft, std::uint32_t face, const Vec3& weights) {
    const auto [a, b, c] = soft.faces[face].nodes;
    return weights.x * soft.nodes[a].velocity + weights.y * soft.nodes[b].velocity + weights.z * soft.nodes[c].velocity;
}

}  // namespace narrowscope
