#include "engine/soft/face_node_contact.hpp"

#include "engine/shapes/closest_point.hpp"
#include "engine/soft/soft_pair_trace.hpp"
#include "engine/soft/soft_trees.hpp"

namespace narrowscope {
namespace {

/// Contacts are kept a little beyond the two margins, since links can drag a node off its predicted path.
constexpr Real watched_margins = 1.5;
/// Shares of the distance at rest between a node and a face of one body: what they keep, and where they get a contact.
constexpr Real kept_share_of_rest = 0.5;
constexpr Real watched_share_of_rest = 0.75;

Vec3 predicted_path(const SoftNode& node) {
    return node.predicted - node.position;
}

class FaceNodeSearch {
public:
    FaceNodeSearch(const SoftBody& body, const SoftBody& other, std::vector<FaceNodeContact>& contacts,
                   SoftSearch* search)
        : body_(body), other_(other), contacts_(contacts), search_(search) {}

    void operator()(std::uint32_t node, std::uint32_t face) const {
        // A trace wants the exact distance even of a pair that a bound rules out; the verdict is the same.
        if (!search_ && is_surely_too_far(node, other_.faces[face])) return;
        FaceNodeContact contact{.node = node,
                                .body = other_.slot,
                                .face = face,
                                .margin = body_.margin + other_.margin,
                                .friction = body_.friction * other_.friction};
        SoftCandidate candidate{.element = {ElementKind::node, node}, .other = SoftElement{ElementKind::face, face}};
        candidate.verdict = judge(contact, candidate);
        file_candidate(candidate, contact, ElementKind::face_node_contact, contacts_, search_);
    }

private:
    [[nodiscard]] bool is_self() const { return &body_ == &other_; }

    /// Most candidates are a node's neighbours in its own sheet, which the gap towards the face's centre rules out.
    [[nodiscard]] bool is_surely_too_far(std::uint32_t node, const SoftFace& face) const {
        const Vec3& from = body_.nodes[node].position;
        const auto [a, b, c] = corners_of(other_, face);
        const Vec3 towards = (a - from) + (b - from) + (c - from);
        const Real gap = std::min({dot(a - from, towards), dot(b - from, towards), dot(c - from, towards)});
        if (gap <= 0) return false;
        const Real squared_gap = (1 - tolerance::flat) * square(gap) / length_squared(towards);
        const auto was_as_near = [&](std::uint32_t corner) {
            const Vec3 at_rest = body_.rest_positions[corner] - body_.rest_positions[node];
            return square(watched_share_of_rest) * length_squared(at_rest) < squared_gap;
        };
        if (is_self() && std::ranges::any_of(face.nodes, was_as_near)) return true;
        return squared_gap > square(reach(body_.nodes[node], face));
    }

    CandidateVerdict judge(FaceNodeContact& contact, SoftCandidate& candidate) const {
        const SoftNode& node = body_.nodes[contact.node];
        const SoftFace& face = other_.faces[contact.face];
        if (is_self() && std::ranges::find(face.nodes, contact.node) != face.nodes.end())
            return CandidateVerdict::neighbours;
        if (!body_.tetras.empty() && node.area == 0) return CandidateVerdict::covered;  // It is under the surface.
        const auto is_pinned = [&](std::uint32_t corner) { return other_.nodes[corner].pinned(); };
        if (node.pinned() && std::ranges::all_of(face.nodes, is_pinned)) return CandidateVerdict::immovable;

        const auto [a, b, c] = corners_of(other_, face);
        const Nearest nearest = nearest_on_triangle(a - node.position, b - node.position, c - node.position);
        candidate.distance = length(nearest.point);
        candidate.point = node.position;
        candidate.other_point = node.position + nearest.point;
        candidate.limit = reach(node, face);
        if (is_self() && candidate.distance <= candidate.limit) {
            const Real at_rest = distance_at_rest(contact.node, face);
            contact.margin = std::min(contact.margin, kept_share_of_rest * at_rest);
            candidate.limit = std::min(candidate.limit, watched_share_of_rest * at_rest);
        }
        if (!(candidate.distance < candidate.limit)) return CandidateVerdict::too_far;

        contact.weights = {nearest.weights[0], nearest.weights[1], nearest.weights[2]};
        contact.point = candidate.other_point;
        contact.distance = candidate.distance;
        const bool on_face = contact.distance <= tolerance::flat * contact.margin;
        contact.normal = on_face ? parting_direction(node, face) : -nearest.point / contact.distance;
        return CandidateVerdict::accepted;
    }

    /// The margins, and the predicted travel. Two parts that fall together need no contact, so only their relative
    /// motion counts.
    [[nodiscard]] Real reach(const SoftNode& node, const SoftFace& face) const {
        Real squared = 0;
        for (const std::uint32_t corner : face.nodes)
            squared = std::max(squared, length_squared(predicted_path(node) - predicted_path(other_.nodes[corner])));
        return watched_margins * (body_.margin + other_.margin) + std::sqrt(squared);
    }

    [[nodiscard]] Real distance_at_rest(std::uint32_t node, const SoftFace& face) const {
        const std::vector<Vec3>& rest = body_.rest_positions;
        const auto [a, b, c] = face.nodes;
        return length(nearest_on_triangle(rest[a] - rest[node], rest[b] - rest[node], rest[c] - rest[node]).point);
    }

    /// For a node exactly on a face. Closed bodies part outwards; of two sheets, the later one goes in front.
    [[nodiscard]] Vec3 parting_direction(const SoftNode& node, const SoftFace& face) const {
        const Vec3 out_of_other = other_.rest_volume > 0 ? face.normal : Vec3{0};
        const Vec3 out_of_body = body_.rest_volume > 0 ? node.normal : Vec3{0};
        return unit_or(out_of_other - out_of_body, body_.slot < other_.slot ? -face.normal : face.normal);
    }

    const SoftBody& body_;
    const SoftBody& other_;
    std::vector<FaceNodeContact>& contacts_;
    SoftSearch* search_;
};

/// The cone tree yields pairs of faces. Each node speaks through one of its faces, so it meets another face once.
void find_contacts_in_folds(const SoftBody& body, std::vector<FaceNodeContact>& contacts, SoftPairTrace* trace) {
    std::vector<std::uint32_t> face_of_node(body.nodes.size());
    for (std::uint32_t face = 0; face < body.faces.size(); ++face)
        for (const std::uint32_t node : body.faces[face].nodes)
            face_of_node[node] = face;

    SoftSearch* search = start_search(trace, SoftSearchKind::cones, body.slot, body.slot);
    const FaceNodeSearch test(body, body, contacts, search);
    const auto test_corners = [&](std::uint32_t owner, std::uint32_t face) {
        const Aabb& face_box = body.face_tree.node(static_cast<NodeIndex>(face)).box;
        for (const std::uint32_t node : body.faces[owner].nodes)
            if (face_of_node[node] == owner &&
                overlaps(body.node_tree.node(static_cast<NodeIndex>(node)).box, face_box))
                test(node, face);
    };
    const auto test_both_ways = [&](std::uint32_t first, std::uint32_t second) {
        test_corners(first, second);
        test_corners(second, first);
    };
    query_folded_pairs(body, test_both_ways, traversal_of(search));
}

}  // namespace

void find_face_node_contacts(const SoftBody& body, const SoftBody& other, std::vector<FaceNodeContact>& contacts,
                             SoftPairTrace* trace) {
    if (other.faces.empty()) return;
    SoftSearch* search = start_search(trace, SoftSearchKind::face_node, body.slot, other.slot);
    body.node_tree.query_pairs(other.face_tree, FaceNodeSearch(body, other, contacts, search), traversal_of(search));
}

void find_self_contacts(const SoftBody& body, std::vector<FaceNodeContact>& contacts, SoftPairTrace* trace) {
    if (body.cones.empty()) {
        find_face_node_contacts(body, body, contacts, trace);
    } else {
        find_contacts_in_folds(body, contacts, trace);
    }
}

}  // namespace narrowscope
