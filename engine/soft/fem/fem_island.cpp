#include "engine/soft/fem/fem_island.hpp"

#include "engine/rigid/contact_constraint.hpp"
#include "engine/soft/cluster_frame.hpp"
#include "engine/soft/cluster_hull.hpp"
#include "engine/soft/clusters.hpp"

#include <map>
#include <numeric>
#include <utility>

namespace narrowscope {
namespace {

/// Overlap that is left alone, as a share of the margin, so that a body at rest needs no split velocities.
constexpr Real fem_allowed_overlap = 0.1;
constexpr Real fastest_split = 1;  // m/s
/// The share of the gap at an anchor or a joint that a step closes.
constexpr Real tie_hardness = 0.7;
/// A point that is all but on a pinned corner could only be moved by flinging the free corners away.
constexpr Real least_free_leverage = 0.05;
/// Of the margin between bodies of the two models, the share that this solver will not let them lose.
constexpr Real guarded_share = 0.25;
constexpr std::uint32_t support_list = 0xFF;

ConstraintKey key_of(ElementKind list, std::uint32_t first, std::uint32_t second = 0, std::uint32_t third = 0) {
    return {static_cast<std::uint32_t>(list), first, second, third};
}

/// A corner goes by its node, since the cluster that finds it may change from step to step.
ConstraintKey key_of_cluster_contact(const ClusterContact& contact) {
    constexpr std::uint32_t any = 0xFFFFFFFF;
    constexpr ElementKind list = ElementKind::cluster_contact;
    const ClusterOrBody& other = contact.other;
    if (is_corner(contact.on_cluster)) return key_of(list, contact.on_cluster.nodes[0], other.slot, any);
    if (other.is_rigid()) return key_of(list, contact.cluster, other.slot, any - 1);
    if (is_corner(contact.on_other)) return key_of(list, any, other.slot, contact.on_other.nodes[0]);
    return key_of(list, contact.cluster, other.slot, other.cluster);
}

/// Builds one constraint at a time: `add_...` appends terms to the draft, and `finish_...` files it.
class ConstraintGatherer {
public:
    ConstraintGatherer(std::span<SoftBody> soft_bodies, std::span<RigidBody> rigid_bodies, Real h)
        : rigid_bodies_(rigid_bodies), h_(h), part_of_slot_(rigid_bodies.size(), none) {
        for (SoftBody& body : soft_bodies) {
            if (body.nodes.empty()) continue;
            soft_by_slot_[body.slot] = &body;
            if (is_live_fem(body)) part_of(body);
        }
    }

    void gather_rigid_contacts(SoftBody& body) {
        for (NodeRigidContact& contact : body.rigid_contacts) {
            add_node(body, contact.node, Mat3{1});
            add_rigid_point(contact.body, body.nodes[contact.node].position, -1);
            finish_contact(body, key_of(ElementKind::node_rigid_contact, contact.node, contact.body), contact,
                           body.margin);
        }
        for (FaceRigidContact& contact : body.face_rigid_contacts) {
            add_face_point(body, contact.face, contact.weights);
            add_rigid_point(contact.body, contact.point + contact.distance * contact.normal, -1);
            finish_contact(body, key_of(ElementKind::face_rigid_contact, contact.face, contact.body), contact,
                           body.margin);
        }
    }

    void gather_face_node_contacts(SoftBody& body) {
        for (FaceNodeContact& contact : body.face_node_contacts) {
            SoftBody* other = partner(body, contact.body);
            if (!other) continue;
            add_node(body, contact.node, Mat3{1});
            add_face_point(*other, contact.face, -contact.weights);
            finish_contact(body, key_of(ElementKind::face_node_contact, contact.node, contact.body, contact.face),
                           contact, contact.margin);
        }
    }

    void gather_cluster_contacts(SoftBody& body) {
        std::map<ConstraintKey, std::uint32_t> uses;
        for (ClusterContact& contact : body.cluster_contacts) {
            const ClusterOrBody& other = contact.other;
            if (other.is_rigid() ? !is_live_fem(body) : !partner(body, other.slot)) continue;
            add_hull_point(body, contact.on_cluster, 1);
            if (other.is_rigid()) {
                add_rigid_point(other.slot, contact.point + contact.distance * contact.normal, -1);
            } else {
                add_hull_point(*partner(body, other.slot), contact.on_other, -1);
            }
            // The points of one patch go by their order, in the bits above the list's.
            ConstraintKey key = key_of_cluster_contact(contact);
            const std::uint32_t earlier = uses[key]++;
            key[0] += earlier << 8;
            finish_contact(body, key, contact, contact.margin);
        }
    }

    void gather_anchors(SoftBody& body) {
        for (Anchor& anchor : body.anchors) {
            if (anchor.influence == 0) continue;
            const Vec3 point = rigid_bodies_[anchor.body].pose.point(anchor.point_in_body);
            add_node(body, anchor.node, Mat3{1});
            add_rigid_point(anchor.body, point, -1);
            finish_tie({&body, key_of(ElementKind::anchor, anchor.node, anchor.body), &anchor.impulse},
                       anchor.influence * (point - body.nodes[anchor.node].position));
        }
    }

    void gather_joints(SoftBody& body) {
        for (std::uint32_t index = 0; index < body.joints.size(); ++index) {
            SoftJoint& joint = body.joints[index];
            if (joint.other.is_rigid() ? is_live_fem(body) : partner(body, joint.other.slot) != nullptr)
                gather_joint(body, joint, key_of(ElementKind::joint, index));
        }
    }

    void gather_supports(std::span<const ContactPair> pairs) {
        std::vector<bool> island_touched(rigid_bodies_.size(), false);
        for (const SystemPart& part : parts_)
            if (part.rigid) island_touched[part.rigid->island] = true;
        const auto touched = [&](std::uint32_t slot) {
            return rigid_bodies_[slot].is_simulated() && island_touched[rigid_bodies_[slot].island];
        };
        for (const ContactPair& pair : pairs) {
            if (!touched(pair.a) && !touched(pair.b)) continue;
            std::uint32_t count = 0;
            for (Manifold& manifold : pair.manifolds)
                for (Contact& contact : manifold.contacts)
                    gather_support(pair, contact, count++);
        }
    }

    std::vector<FemIsland> into_islands();

private:
    static constexpr std::uint32_t none = 0xFFFFFFFF;

    /// The soft body in `slot`, if this solver is the one to keep it and `body` apart.
    SoftBody* partner(const SoftBody& body, std::uint32_t slot) const {
        const auto found = soft_by_slot_.find(slot);
        return found != soft_by_slot_.end() && (is_live_fem(body) || is_live_fem(*found->second)) ? found->second
                                                                                                  : nullptr;
    }

    template <typename MakePart>
    std::uint32_t part_in(std::uint32_t slot, MakePart&& make_part) {
        if (slot >= part_of_slot_.size()) part_of_slot_.resize(slot + 1, none);
        if (part_of_slot_[slot] == none) {
            part_of_slot_[slot] = static_cast<std::uint32_t>(parts_.size());
            parts_.push_back(make_part());
        }
        return part_of_slot_[slot];
    }

    std::uint32_t part_of(SoftBody& body) {
        return part_in(body.slot, [&] { return soft_part(body, h_); });
    }

    void add_node(SoftBody& body, std::uint32_t node, const Mat3& jacobian) {
        if (body.diverged || body.nodes[node].pinned() || jacobian == Mat3{0}) return;
        draft_.terms.push_back({part_of(body), node, jacobian});
    }

    void add_face_point(SoftBody& body, std::uint32_t face, const Vec3& weights) {
        for (int corner = 0; corner < 3; ++corner)
            add_node(body, body.faces[face].nodes[static_cast<std::size_t>(corner)], Mat3{weights[corner]});
    }

    void add_hull_point(SoftBody& body, const HullPoint& point, Real sign) {
        for (std::size_t corner = 0; corner < point.nodes.size(); ++corner)
            add_node(body, point.nodes[corner], Mat3{sign * point.weights[corner]});
    }

    /// Adds `linear * velocity + angular * angular velocity`.
    void add_rigid_motion(std::uint32_t slot, const Mat3& linear, const Mat3& angular) {
        RigidBody& body = rigid_bodies_[slot];
        if (!body.is_simulated()) {
            draft_.target -= linear * body.twist().linear + angular * body.twist().angular;
            return;
        }
        const std::uint32_t part = part_in(slot, [&] { return rigid_part(body); });
        draft_.terms.push_back({part, 0, linear});
        draft_.terms.push_back({part, 1, angular});
    }

    void add_rigid_point(std::uint32_t slot, const Vec3& point, Real sign) {
        add_rigid_motion(slot, Mat3{sign}, -sign * cross_matrix(point - rigid_bodies_[slot].centre_of_mass()));
    }

    /// Adds `weight` times the velocity of a joint's point, or the spin of its axis. Returns that point or axis.
    Vec3 add_joint_end(const ClusterOrBody& end, JointKind kind, const Vec3& local, const Mat3& weight) {
        if (end.is_rigid()) {
            const RigidBody& rigid = rigid_bodies_[end.slot];
            const Vec3 held = joint_in_world(kind, rigid.pose, local);
            if (kind == JointKind::linear)
                add_rigid_motion(end.slot, weight, -weight * cross_matrix(held - rigid.centre_of_mass()));
            else
                add_rigid_motion(end.slot, Mat3{0}, weight);
            return held;
        }
        SoftBody& body = *soft_by_slot_.at(end.slot);
        Cluster cluster = body.clusters[end.cluster];
        const auto position_of = [&](std::uint32_t node) { return body.nodes[node].position; };
        fit_centre_and_inertia(cluster, position_of);
        fit_rotation(cluster, position_of);
        const Vec3 held = joint_in_world(kind, cluster.frame, local);
        for (std::size_t member = 0; member < cluster.nodes.size(); ++member) {
            const std::uint32_t node = cluster.nodes[member];
            add_node(body, node, weight * joint_share(kind, cluster, cluster.masses[member], position_of(node), held));
        }
        return held;
    }

    void gather_joint(SoftBody& body, SoftJoint& joint, const ConstraintKey& key) {
        const bool linear = joint.kind == JointKind::linear;
        // Turning about an angular joint's axis is free.
        const Vec3 axis = body.clusters[joint.cluster].frame.rotation * joint.in_cluster;
        const Mat3 held = linear ? Mat3{1} : Mat3{1} - outerProduct(axis, axis);
        const Vec3 own = add_joint_end({body.slot, joint.cluster}, joint.kind, joint.in_cluster, held);
        const Vec3 other = add_joint_end(joint.other, joint.kind, joint.in_other, -held);
        finish_tie({&body, key, &joint.impulse}, linear ? other - own : held * cross(own, other));
    }

    void gather_support(const ContactPair& pair, Contact& contact, std::uint32_t index) {
        const RigidBody& a = rigid_bodies_[pair.a];
        const RigidBody& b = rigid_bodies_[pair.b];
        Vec3 point = (contact.point_a + contact.point_b) / Real{2};
        if (!b.is_simulated()) point = contact.point_a;
        if (!a.is_simulated()) point = contact.point_b;
        add_rigid_point(pair.a, point, 1);
        add_rigid_point(pair.b, point, -1);

        // Neither a bounce nor an approach that the rigid solver has allowed is taken back.
        const Vec3 relative = a.twist().at(point - a.centre_of_mass()) - b.twist().at(point - b.centre_of_mass());
        const Real speed = dot(relative, contact.normal);
        const Real closing = -std::max<Real>(contact.distance, 0) / h_;
        const ContactTerms terms = terms_of(pair, rigid_bodies_);
        const bool kept = terms.restitution > 0 && (contact.normal_impulse > 0 || speed < closing);
        draft_.target += (kept ? speed : closing) * contact.normal;
        draft_.target += terms.surface_velocity - dot(terms.surface_velocity, contact.normal) * contact.normal;
        draft_.normal = contact.normal;
        draft_.friction = terms.friction;
        draft_.given = contact.normal_impulse * contact.normal + contact.friction_impulse;
        file({.key = {support_list, pair.a, pair.b, index}, .support = &contact});
    }

    template <typename SoftContact>
    void finish_contact(SoftBody& owner, const ConstraintKey& key, SoftContact& contact, Real margin) {
        if (moves_position_based()) return finish_mixed_contact({&owner, key, &contact.impulse}, contact, margin);
        const Real gap = contact.distance - margin;
        const Real escape = std::min(fem_contact_hardness * (-gap - fem_allowed_overlap * margin) / h_, fastest_split);
        draft_.normal = contact.normal;
        draft_.friction = contact.friction;
        draft_.target -= std::max<Real>(gap, 0) / h_ * contact.normal;
        ConstraintSource source{&owner, key, &contact.impulse};
        if (escape > 0 && owner.elasticity.split_impulse) source.escape_speed = escape;
        if (escape > 0 && !owner.elasticity.split_impulse) draft_.target += escape * contact.normal;
        file(source);
    }

    /// The position solver has settled this contact with a stand-in. What is left is a guard, which acts only if the
    /// solid strays from the stand-in's path by much of the margin.
    template <typename SoftContact>
    void finish_mixed_contact(ConstraintSource source, const SoftContact& contact, Real margin) {
        take_load(contact.impulse);
        source.settled = contact.impulse;
        draft_.normal = contact.normal;
        draft_.target -= std::max<Real>(contact.distance - guarded_share * margin, 0) / h_ * contact.normal;
        file(source);
    }

    [[nodiscard]] bool moves_position_based() const {
        const auto is_position_based = [&](const ConstraintTerm& term) {
            return parts_[term.part].soft && !parts_[term.part].is_finite_element();
        };
        return std::ranges::any_of(draft_.terms, is_position_based);
    }

    /// Gives the draft's finite-element nodes their share of an impulse that the other side has had already.
    void take_load(const Vec3& impulse) {
        for (const ConstraintTerm& term : draft_.terms) {
            SystemPart& part = parts_[term.part];
            if (!part.is_finite_element() || impulse == Vec3{0}) continue;
            part.free_velocities[term.row] += impulse * term.jacobian / part.mass_of(term.row);
            part.loaded = true;
        }
    }

    void finish_tie(const ConstraintSource& source, const Vec3& gap) {
        if (moves_position_based()) {
            take_load(*source.impulse);
            draft_ = {};
            return;
        }
        draft_.bilateral = true;
        draft_.target += tie_hardness / h_ * gap;
        file(source);
    }

    void file(const ConstraintSource& source) {
        const VelocityConstraint constraint = std::exchange(draft_, {});
        const auto has_leverage = [&](const ConstraintTerm& term) {
            return constraint.bilateral || std::abs(term.jacobian[0][0]) >= least_free_leverage;
        };
        if (std::ranges::none_of(constraint.terms, has_leverage)) return;
        constraints_.push_back(constraint);
        sources_.push_back(source);
    }

    std::span<RigidBody> rigid_bodies_;
    Real h_;
    std::map<std::uint32_t, SoftBody*> soft_by_slot_;
    std::vector<std::uint32_t> part_of_slot_;
    std::vector<SystemPart> parts_;
    std::vector<VelocityConstraint> constraints_;
    std::vector<ConstraintSource> sources_;
    VelocityConstraint draft_;
};

/// For each part, the lowest part that constraints connect it to.
std::vector<std::uint32_t> lowest_connected(std::size_t count, std::span<const VelocityConstraint> constraints) {
    std::vector<std::uint32_t> lowest(count);
    std::iota(lowest.begin(), lowest.end(), 0U);
    const auto root = [&](std::uint32_t part) {
        while (lowest[part] != part)
            part = lowest[part] = lowest[lowest[part]];
        return part;
    };
    for (const VelocityConstraint& constraint : constraints) {
        for (const ConstraintTerm& term : constraint.terms) {
            const std::uint32_t a = root(constraint.terms[0].part);
            const std::uint32_t b = root(term.part);
            lowest[std::max(a, b)] = std::min(a, b);
        }
    }
    for (std::uint32_t part = 0; part < count; ++part)
        lowest[part] = root(part);
    return lowest;
}

std::vector<FemIsland> ConstraintGatherer::into_islands() {
    const std::vector<std::uint32_t> lowest = lowest_connected(parts_.size(), constraints_);
    std::vector<FemIsland> islands(parts_.size());
    std::vector<std::uint32_t> place(parts_.size());
    for (std::size_t index = 0; index < parts_.size(); ++index) {
        FemIsland& island = islands[lowest[index]];
        place[index] = static_cast<std::uint32_t>(island.parts.size());
        SystemPart& part = island.parts.emplace_back(std::move(parts_[index]));
        part.first_row = island.rows;
        island.rows += part.size();
        for (std::size_t row = 0; row < part.size(); ++row)
            island.mass += part.mass_of(row);
    }
    for (std::size_t index = 0; index < constraints_.size(); ++index) {
        FemIsland& island = islands[lowest[constraints_[index].terms[0].part]];
        for (ConstraintTerm& term : island.constraints.emplace_back(constraints_[index]).terms) {
            term.part = place[term.part];
            term.row += static_cast<std::uint32_t>(island.parts[term.part].first_row);
        }
        ConstraintSource& source = island.sources.emplace_back(sources_[index]);
        if (!source.owner) source.owner = island.parts.front().soft;
    }
    std::erase_if(islands, [](const FemIsland& island) { return island.parts.empty(); });
    return islands;
}

}  // namespace

std::vector<FemIsland> gather_islands(std::span<SoftBody> soft_bodies, std::span<RigidBody> rigid_bodies,
                                      std::span<const ContactPair> rigid_pairs, const StepSettings& settings) {
    ConstraintGatherer gatherer(soft_bodies, rigid_bodies, settings.time_step);
    for (SoftBody& body : soft_bodies) {
        if (is_live_fem(body)) {
            gatherer.gather_rigid_contacts(body);
            gatherer.gather_anchors(body);
        }
        gatherer.gather_face_node_contacts(body);
        gatherer.gather_cluster_contacts(body);
        gatherer.gather_joints(body);
    }
    gatherer.gather_supports(rigid_pairs);
    return gatherer.into_islands();
}

}  // namespace narrowscope
