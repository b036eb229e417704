#include "engine/soft/edge_contact.hpp"

#include "engine/soft/surface_contact.hpp"
#include "engine/soft/swept_surface.hpp"

namespace narrowscope {
namespace {

/// Edges are watched a little beyond the two margins, since links can drag them off their predicted paths.
constexpr Real watched_edge_margins = 1.5;

bool is_plain_sheet(const SoftBody& body) {
    return body.tetras.empty() && !body.faces.empty();
}

bool is_between_ends(const FeatureGap& gap) {
    return std::ranges::find(gap.weights, 0) == gap.weights.end();
}

/// Sets the contact's gap, and returns whether the solver needs it.
bool measure_edges(const SoftBody& a, const SoftBody& b, EdgeContact& contact) {
    const auto [p, q, r, s] = contact.nodes;
    const FeaturePoints start{a.nodes[p].position, a.nodes[q].position, b.nodes[r].position, b.nodes[s].position};
    const FeaturePoints end{a.nodes[p].predicted, a.nodes[q].predicted, b.nodes[r].predicted, b.nodes[s].predicted};
    Real travel = 0;
    for (const std::size_t own : {0U, 1U})
        for (const std::size_t other : {2U, 3U})
            travel = std::max(travel, distance(end[own] - start[own], end[other] - start[other]));

    contact.gap = nearest_features(FeatureKind::edge_edge, start);
    const Real watched = watched_edge_margins * contact.margin;
    const Real apart = length(contact.gap.offset);
    // Edges that touch exactly have no sides to keep to.
    if (apart > watched + travel || apart <= tolerance::flat * contact.margin) return false;
    if (&a == &b) {
        const std::vector<Vec3>& rest = a.rest_positions;
        const FeatureGap at_rest = nearest_features(FeatureKind::edge_edge, {rest[p], rest[q], rest[r], rest[s]});
        if (length(at_rest.offset) < watched || apart > watched_edge_margins * length(at_rest.offset) / 2) return false;
    }
    // Where the nearest point is an end, a face-node contact looks after it.
    return a.faces.empty() || b.faces.empty() || is_between_ends(contact.gap) ||
           is_between_ends(nearest_features(FeatureKind::edge_edge, end));
}

}  // namespace

std::vector<EdgeContact> find_edge_contacts(const SoftBody& a, const SoftBody& b) {
    if (is_plain_sheet(a) && is_plain_sheet(b)) return {};
    const Vec3 drift = a.nodes.front().predicted - a.nodes.front().position;
    const auto surface_around = [&](const SoftBody& body) {
        SweptSurface surface(body);
        surface.refit(drift, watched_edge_margins * body.margin);
        return surface;
    };
    const SweptSurface first = surface_around(a);
    const std::optional<SweptSurface> other = &a == &b ? std::nullopt : std::optional(surface_around(b));
    const SweptSurface& second = other ? *other : first;

    std::vector<EdgeContact> contacts;
    const auto test_edges = [&](const std::array<std::uint32_t, 4>& nodes) {
        EdgeContact contact{nodes, {}, a.margin + b.margin, a.friction * b.friction};
        if (measure_edges(a, b, contact)) contacts.push_back(contact);
    };
    first.tree.query_pairs(second.tree, [&](std::uint32_t i, std::uint32_t j) {
        for_each_near_edge_pair(first, i, second, j, test_edges);
    });
    return contacts;
}

EdgeConstraint::EdgeConstraint(const EdgeContact& contact, std::span<Particle> a, std::span<Particle> b)
    : ends_{&a[contact.nodes[0]], &a[contact.nodes[1]], &b[contact.nodes[2]], &b[contact.nodes[3]]},
      normal_(normalize(contact.gap.offset)), margin_(contact.margin), friction_(contact.friction) {}

void EdgeConstraint::solve(Real h) {
    const FeatureGap gap =
        nearest_features(FeatureKind::edge_edge, {ends_[0]->start, ends_[1]->start, ends_[2]->start, ends_[3]->start});
    // An edge that has been pressed through the other belongs on the side that it came from.
    const bool through = is_between_ends(gap) && dot(gap.offset, normal_) < 0;
    normal_ = unit_or(through ? -gap.offset : gap.offset, normal_);

    Vec3 displacement{0};
    Real response = 0;
    Real lightest = 0;
    for (std::size_t end = 0; end < 4; ++end) {
        displacement += gap.weights[end] * (ends_[end]->position - ends_[end]->start);
        response += square(gap.weights[end]) * ends_[end]->inverse_mass;
        lightest = std::max(lightest, ends_[end]->inverse_mass);
    }
    const Real depth = depth_to_remove(
        {.normal = normal_, .gap = dot(gap.offset, normal_) - margin_, .displacement = displacement}, h);
    // Next to a pin, the free ends have too little leverage.
    if (depth <= 0 || response <= 0.01 * lightest) return;

    const Vec3 sliding = displacement - dot(displacement, normal_) * normal_;
    const Real undone = length(sliding) > friction_ * depth ? friction_ * depth / length(sliding) : 1;
    const Vec3 push = (depth * normal_ - undone * sliding) / response;
    for (std::size_t end = 0; end < 4; ++end)
        ends_[end]->position += gap.weights[end] * ends_[end]->inverse_mass * push;
}

std::vector<EdgeConstraint> make_edge_constraints(std::span<const SoftBody> bodies, std::span<const SoftBodyPair> pairs,
                                                  const std::map<std::uint32_t, std::span<Particle>>& particles) {
    const auto is_solved_here = [&](const SoftBody& body) {
        return body.model == SoftModel::position_based && particles.contains(body.slot);
    };
    std::vector<EdgeConstraint> constraints;
    for (const auto& [first, second] : pairs) {
        const SoftBody& a = *std::ranges::find(bodies, first, &SoftBody::slot);
        const SoftBody& b = *std::ranges::find(bodies, second, &SoftBody::slot);
        if (!is_solved_here(a) || !is_solved_here(b)) continue;
        for (const EdgeContact& contact : find_edge_contacts(a, b))
            constraints.emplace_back(contact, particles.at(first), particles.at(second));
    }
    return constraints;
}

}  // namespace narrowscope
