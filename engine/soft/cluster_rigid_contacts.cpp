/// Clusters against a rigid body; see cluster_contacts.hpp.
#include "engine/narrowphase/midphase.hpp"
#include "engine/shapes/signed_distance.hpp"
#include "engine/soft/cluster_contacts.hpp"
#include "engine/soft/cluster_hull.hpp"
#include "engine/soft/clusters.hpp"
#include "engine/soft/surface_contact.hpp"

namespace narrowscope {
namespace {

class ClusterRigidSearch {
public:
    ClusterRigidSearch(const SoftBody& soft, const RigidBody& rigid, std::uint32_t rigid_slot, Real time_step,
                       std::vector<ClusterContact>& contacts, SoftSearch* search)
        : soft_(soft), rigid_(rigid), other_{rigid_slot}, frame_(rigid.pose),
          rigid_travel_(time_step * rigid.top_speed()), contacts_(contacts), search_(search), hulls_(soft),
          node_done_(soft.nodes.size(), false) {
        for (const SoftJoint& joint : soft.joints) {
            if (joint.other != other_) continue;
            for (const std::uint32_t node : soft.clusters[joint.cluster].nodes)
                node_done_[node] = true;
        }
    }

    void test_cluster(std::uint32_t index) {
        const Cluster& cluster = soft_.clusters[index];
        SoftCandidate candidate{.element = {ElementKind::cluster, index},
                                .limit = reach_of_cluster(soft_, cluster) + rigid_travel_};
        if (is_joined(soft_, index, other_)) return note(candidate, CandidateVerdict::attached);
        if (is_pinned(soft_, cluster) && !rigid_.is_dynamic()) return note(candidate, CandidateVerdict::immovable);

        const ClusterHull& hull = hulls_.of(index);
        bool measured = false;
        bool near = false;
        const auto test = [&](const PartView&, const PartView& part) {
            measured = true;
            near = test_part(hull, part, candidate) || near;
        };
        for_each_part_pair({&hull.shape(), hull.pose(), {}}, {&rigid_.shape, rigid_.pose, {}}, candidate.limit, test);
        if (!measured) note(candidate, CandidateVerdict::too_far);
        if (!near) return;
        for (const std::uint32_t node : cluster.nodes)
            test_corner(index, node);
    }

private:
    /// Returns whether the part is within reach.
    bool test_part(const ClusterHull& hull, const PartView& part, SoftCandidate candidate) {
        const std::uint32_t cluster = candidate.element.index;
        const Separation nearest = hull.separation_from(*part.shape, part.pose);
        if (!(nearest.distance <= candidate.limit)) {
            set_gap(candidate, nearest);
            note(candidate, CandidateVerdict::too_far);
            return false;
        }
        for (const Separation& gap : hull.patch_with(*part.shape, part.pose, nearest, soft_.margin)) {
            set_gap(candidate, gap);
            const HullPoint point = hull.locate(gap.point_a, -gap.normal);
            if (is_corner(point) || is_at_seam(cluster, gap)) {
                note(candidate, CandidateVerdict::covered);
            } else {
                accept(cluster, point, gap.normal, candidate);
            }
        }
        return true;
    }

    /// The edge of the next triangle along a flat mesh, or of the next hull, would trip whatever slides towards it.
    bool is_at_seam(std::uint32_t cluster, const Separation& gap) {
        if (gap.distance <= 0) return false;
        if (has_parts(type_of(rigid_.shape))) {
            const Real nearest = signed_distance(rigid_.shape, frame_.local_point(gap.point_a), gap.distance).distance;
            if (nearest < clearly_nearer_share * gap.distance) return true;
        }
        return std::ranges::any_of(soft_.clusters[cluster].neighbours, [&](std::uint32_t neighbour) {
            return !is_joined(soft_, neighbour, other_) && hulls_.is_nearer(neighbour, gap.point_b, gap.distance);
        });
    }

    void test_corner(std::uint32_t cluster, std::uint32_t index) {
        const SoftNode& node = soft_.nodes[index];
        if (node_done_[index] || node.attached || (node.pinned() && !rigid_.is_dynamic())) return;
        node_done_[index] = true;
        const Real limit = reach_of_corner(soft_, index) + rigid_travel_;
        const PointDistance nearest = signed_distance(rigid_.shape, frame_.local_point(node.position), limit);
        if (!(nearest.distance <= limit)) return;
        const Vec3 normal = frame_.direction(nearest.normal);
        accept(cluster, hull_corner(index), normal,
               {.element = {ElementKind::node, index},
                .distance = nearest.distance,
                .limit = limit,
                .point = node.position,
                .other_point = node.position - nearest.distance * normal});
    }

    void accept(std::uint32_t cluster, const HullPoint& point, const Vec3& normal, SoftCandidate candidate) {
        if (&contacts_ == &soft_.cluster_contacts)
            candidate.contact = SoftElement{ElementKind::cluster_contact, static_cast<std::uint32_t>(contacts_.size())};
        contacts_.push_back({.cluster = cluster,
                             .other = other_,
                             .on_cluster = point,
                             .on_other = {},
                             .point = candidate.other_point,
                             .normal = normal,
                             .distance = candidate.distance,
                             .margin = soft_.margin,
                             .friction = soft_.friction * rigid_.friction,
                             .hardness = contact_hardness});
        note(candidate, CandidateVerdict::accepted);
    }

    void note(SoftCandidate candidate, CandidateVerdict verdict) {
        candidate.verdict = verdict;
        if (search_) search_->add(candidate);
    }

    const SoftBody& soft_;
    const RigidBody& rigid_;
    ClusterOrBody other_;
    Transform frame_;
    Real rigid_travel_;
    std::vector<ClusterContact>& contacts_;
    SoftSearch* search_;
    ClusterHulls hulls_;
    std::vector<bool> node_done_;  ///< Clusters overlap, but a node needs only one contact.
};

}  // namespace

void find_cluster_contacts(const SoftBody& soft, const RigidBody& rigid, std::uint32_t rigid_slot,
                           const StepSettings& settings, std::vector<ClusterContact>& contacts, SoftPairTrace* trace) {
    const Aabb swept = swept_bounds_of(rigid, settings);
    SoftSearch* record = start_search(trace, SoftSearchKind::cluster_rigid, soft.slot, rigid_slot, swept);
    ClusterRigidSearch search(soft, rigid, rigid_slot, settings.time_step, contacts, record);
    const auto test = [&](std::uint32_t cluster) { search.test_cluster(cluster); };
    soft.cluster_tree.query(swept, test, traversal_of(record));
}

}  // namespace narrowscope
