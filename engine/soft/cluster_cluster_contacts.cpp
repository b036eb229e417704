/// Clusters against clusters, of another body or of the same one; see cluster_contacts.hpp.
#include "engine/soft/cluster_contacts.hpp"
#include "engine/soft/cluster_hull.hpp"
#include "engine/soft/clusters.hpp"
#include "engine/soft/surface_contact.hpp"

namespace narrowscope {
namespace {

/// Two clusters within reach of each other. The first is A.
struct NearClusters {
    std::array<std::uint32_t, 2> clusters{};
    Real margin = 0;
    std::size_t step = 0;  ///< Of the traversal.
};

/// The nearest that a node comes to any hull of the other side.
struct CornerGap {
    NearClusters pair;
    std::size_t side = 0;  ///< Which of the pair holds the node.
    Separation gap;        ///< From B to A, whichever that is.
    Real limit = 0;
};

/// One of the two bodies, with what the search has learnt about it.
struct ClusterSide {
    const SoftBody* body;
    ClusterHulls hulls;
    std::vector<CornerGap> corners;

    explicit ClusterSide(const SoftBody& soft) : body(&soft), hulls(soft), corners(soft.nodes.size()) {}
};

Separation with_sides_swapped(Separation gap) {
    std::swap(gap.point_a, gap.point_b);
    gap.normal = -gap.normal;
    return gap;
}

class ClusterClusterSearch {
public:
    ClusterClusterSearch(const SoftBody& a, const SoftBody& b, std::vector<ClusterContact>& contacts,
                         SoftSearch* search)
        : a_(a), b_(b), contacts_(contacts), search_(search) {
        sides_.emplace_back(a);
        if (!is_self()) sides_.emplace_back(b);
    }

    void test_pair(std::uint32_t first, std::uint32_t second) {
        NearClusters pair{{first, second}, a_.margin + b_.margin, search_ ? search_->traversal.steps.size() - 1 : 0};
        SoftCandidate candidate{.element = {ElementKind::cluster, first},
                                .other = SoftElement{ElementKind::cluster, second},
                                .step = pair.step};
        if (const std::optional<CandidateVerdict> excuse = reason_to_skip(first, second))
            return note(candidate, *excuse);

        const Separation gap = side(0).hulls.of(first).separation_from(side(1).hulls.of(second));
        candidate.limit = reach_of_cluster(a_, a_.clusters[first]) + reach_of_cluster(b_, b_.clusters[second]);
        set_gap(candidate, gap);
        if (!(gap.distance <= candidate.limit)) return note(candidate, CandidateVerdict::too_far);
        if (is_self()) {
            const Real at_rest = gap_at_rest(first, second);
            constexpr Real touching_share = 1e-3;
            if (at_rest <= touching_share * pair.margin) return note(candidate, CandidateVerdict::neighbours);
            // A margin wider than the gap at rest would swell the body.
            pair.margin = std::min(pair.margin, at_rest / 2);
            // Clusters that lie side by side are always near, and matter only once the body crumples between them.
            constexpr Real crumpled_share = 0.75;
            candidate.limit = std::min(candidate.limit, crumpled_share * at_rest);
            if (gap.distance > candidate.limit) return note(candidate, CandidateVerdict::too_far);
        }

        const ClusterHull& other = side(1).hulls.of(second);
        for (const Separation& point :
             side(0).hulls.of(first).patch_with(other.shape(), other.pose(), gap, pair.margin))
            test_point(pair, point, candidate);
        measure_corners(pair, 0, gap);
        measure_corners(pair, 1, with_sides_swapped(gap));
    }

    void accept_corners() {
        for (const ClusterSide& body : sides_)
            for (std::uint32_t node = 0; node < body.corners.size(); ++node)
                if (body.corners[node].gap.distance < infinity) accept_corner(node, body.corners[node]);
    }

private:
    [[nodiscard]] bool is_self() const { return &a_ == &b_; }
    ClusterSide& side(std::size_t index) { return index == 0 ? sides_.front() : sides_.back(); }

    [[nodiscard]] std::optional<CandidateVerdict> reason_to_skip(std::uint32_t first, std::uint32_t second) const {
        if (is_self() && std::ranges::binary_search(a_.clusters[first].neighbours, second))
            return CandidateVerdict::neighbours;
        if (is_joined(a_, first, {b_.slot, second}) || is_joined(b_, second, {a_.slot, first}))
            return CandidateVerdict::attached;
        if (is_pinned(a_, a_.clusters[first]) && is_pinned(b_, b_.clusters[second])) return CandidateVerdict::immovable;
        return std::nullopt;
    }

    [[nodiscard]] Real gap_at_rest(std::uint32_t first, std::uint32_t second) const {
        const ClusterHull hull(a_, a_.clusters[first], ClusterHull::At::rest);
        return hull.separation_from(ClusterHull(a_, a_.clusters[second], ClusterHull::At::rest)).distance;
    }

    void test_point(const NearClusters& pair, const Separation& gap, SoftCandidate candidate) {
        set_gap(candidate, gap);
        const std::array<HullPoint, 2> points{side(0).hulls.of(pair.clusters[0]).locate(gap.point_a, -gap.normal),
                                              side(1).hulls.of(pair.clusters[1]).locate(gap.point_b, gap.normal)};
        const bool covered = is_corner(points[0]) || is_corner(points[1]) ||
                             is_at_seam(pair, 0, gap.point_b, gap.distance) ||
                             is_at_seam(pair, 1, gap.point_a, gap.distance);
        if (covered) return note(candidate, CandidateVerdict::covered);
        accept(pair, points, gap.normal, candidate);
    }

    /// Whether the other side's point is nearer to a neighbour of this side's cluster, which may collide in its place.
    bool is_at_seam(NearClusters pair, std::size_t own, const Vec3& point, Real distance) {
        for (const std::uint32_t neighbour : side(own).body->clusters[pair.clusters[own]].neighbours) {
            pair.clusters[own] = neighbour;
            if (side(own).hulls.is_nearer(neighbour, point, distance) &&
                !reason_to_skip(pair.clusters[0], pair.clusters[1]))
                return true;
        }
        return false;
    }

    /// Measures one side's nodes against the other side's hull. `hulls` is their gap with the nodes' side as A.
    void measure_corners(const NearClusters& pair, std::size_t own, const Separation& hulls) {
        const SoftBody& body = *side(own).body;
        const SoftBody& other = *side(1 - own).body;
        const ClusterHull& hull = side(1 - own).hulls.of(pair.clusters[1 - own]);
        const Real hull_reach = reach_of_cluster(other, other.clusters[pair.clusters[1 - own]]);
        for (const std::uint32_t node : body.clusters[pair.clusters[own]].nodes) {
            const Vec3& position = body.nodes[node].position;
            CornerGap& nearest = side(own).corners[node];
            const Real limit = reach_of_corner(body, node) + hull_reach;
            const Real height = dot(position - hulls.point_b, hulls.normal);
            const Real outside_box = gap_between({position, position}, hull.bounds());
            const Real at_least = outside_box > 0 ? std::max(height, outside_box) : height;
            if (at_least > limit || at_least >= nearest.gap.distance) continue;

            Separation gap = with_sides_swapped(hull.separation_from(position));
            // From inside, the shortest way out may lead deeper into the body. The hulls' own normal knows better.
            if (gap.distance <= 0)
                gap = {.distance = height,
                       .normal = hulls.normal,
                       .point_a = position,
                       .point_b = position - height * hulls.normal};
            if (gap.distance <= limit && gap.distance < nearest.gap.distance)
                nearest = {pair, own, own == 0 ? gap : with_sides_swapped(gap), limit};
        }
    }

    void accept_corner(std::uint32_t node, const CornerGap& corner) {
        const Separation& gap = corner.gap;
        const auto [first, second] = corner.pair.clusters;
        SoftCandidate candidate{.element = {ElementKind::cluster, first},
                                .other = SoftElement{ElementKind::cluster, second},
                                .limit = corner.limit,
                                .step = corner.pair.step};
        set_gap(candidate, gap);
        std::array<HullPoint, 2> points{hull_corner(node), hull_corner(node)};
        if (corner.side == 0) {
            candidate.element = {ElementKind::node, node};
            points[1] = side(1).hulls.of(second).locate(gap.point_b, gap.normal);
        } else {
            candidate.other = SoftElement{ElementKind::node, node};
            points[0] = side(0).hulls.of(first).locate(gap.point_a, -gap.normal);
        }
        accept(corner.pair, points, gap.normal, candidate);
    }

    void accept(const NearClusters& pair, const std::array<HullPoint, 2>& points, const Vec3& normal,
                SoftCandidate candidate) {
        if (&contacts_ == &a_.cluster_contacts)
            candidate.contact = SoftElement{ElementKind::cluster_contact, static_cast<std::uint32_t>(contacts_.size())};
        contacts_.push_back({.cluster = pair.clusters[0],
                             .other = {b_.slot, pair.clusters[1]},
                             .on_cluster = points[0],
                             .on_other = points[1],
                             .point = candidate.other_point,
                             .normal = normal,
                             .distance = candidate.distance,
                             .margin = pair.margin,
                             .friction = a_.friction * b_.friction,
                             .hardness = contact_hardness});
        note(candidate, CandidateVerdict::accepted);
    }

    /// A corner's candidate is filed after those of its step, although it is only accepted once the walk is over.
    void note(SoftCandidate candidate, CandidateVerdict verdict) {
        if (!search_) return;
        candidate.verdict = verdict;
        std::vector<SoftCandidate>& filed = search_->candidates;
        filed.insert(std::ranges::upper_bound(filed, candidate.step, {}, &SoftCandidate::step), candidate);
    }

    const SoftBody& a_;
    const SoftBody& b_;
    std::vector<ClusterSide> sides_;  ///< Just one in self collision.
    std::vector<ClusterContact>& contacts_;
    SoftSearch* search_;
};

}  // namespace

void find_cluster_contacts(const SoftBody& soft, const SoftBody& other, std::vector<ClusterContact>& contacts,
                           SoftPairTrace* trace) {
    SoftSearch* record = start_search(trace, SoftSearchKind::cluster_cluster, soft.slot, other.slot);
    ClusterClusterSearch search(soft, other, contacts, record);
    const auto test = [&](std::uint32_t first, std::uint32_t second) { search.test_pair(first, second); };
    soft.cluster_tree.query_pairs(other.cluster_tree, test, traversal_of(record));
    search.accept_corners();
}

}  // namespace narrowscope
