#include "engine/narrowphase/collide.hpp"

#include "engine/narrowphase/convex_test.hpp"
#include "engine/narrowphase/inner_edges.hpp"
#include "engine/narrowphase/manifold_rules.hpp"

namespace narrowscope {
namespace {

/// The farthest that any point of one part can have moved against the other, from one relative pose to the next.
Real movement_between(const Pose& before, const Pose& now, const Shape& a, const Shape& b) {
    const Quat turn = now.rotation * conjugate(before.rotation);
    const Real chord = 2 * length(Vec3{turn.x, turn.y, turn.z});
    const Real reach_a = reach_of(a);
    const Real reach_b = reach_of(b);
    if (reach_b <= reach_a) return distance(now.position, before.position) + chord * reach_b;
    return distance(now.local_point(Vec3{0}), before.local_point(Vec3{0})) + chord * reach_a;
}

/// Whether the answer holds a point that can be trusted as a contact.
bool gives_contact(const Separation& found, Real threshold) {
    if (found.distance > threshold || found.termination == Termination::separating_axis) return false;
    return found.termination != Termination::iteration_cap || found.upper <= threshold;
}

/// One step of one manifold.
class PartCollision {
public:
    PartCollision(const PartView& a, const PartView& b, const NarrowphaseSettings& settings, Real threshold,
                  Manifold& manifold, LeafTrace* leaf)
        : a_(a), b_(b), settings_(settings), threshold_(threshold), manifold_(manifold), leaf_(leaf), frame_a_(a.pose),
          frame_b_(b.pose), b_in_a_(relative_to(a.pose, b.pose)),
          update_(manifold, frame_a_, frame_b_, threshold, leaf != nullptr ? &leaf->events : nullptr) {}

    void run(DispatchCell cell, const Vec3& relative_velocity) {
        if (!reuse_patch()) test(cell, relative_velocity);
        if (leaf_ != nullptr) leaf_->separation = manifold_.closest;
    }

private:
    [[nodiscard]] ConvexTrace* convex_trace() const { return leaf_ != nullptr ? &leaf_->convex : nullptr; }
    [[nodiscard]] bool has_sphere() const {
        return type_of(*a_.shape) == ShapeType::sphere || type_of(*b_.shape) == ShapeType::sphere;
    }

    /// Only a patch with area is reused: a point or line of contact on a curved side rolls away from its anchors.
    bool reuse_patch() {
        if (settings_.manifold != ManifoldMode::full_patch || manifold_.contacts.size() < 3) return false;
        const Real movement = movement_between(manifold_.patch_pose, b_in_a_, *a_.shape, *b_.shape);
        const bool reused = movement <= tolerance::patch_reuse * threshold_;
        if (leaf_ != nullptr) {
            leaf_->patch_reused = reused;
            leaf_->movement = movement;
            leaf_->reuse_threshold = tolerance::patch_reuse * threshold_;
        }
        if (!reused) return false;

        for (Contact& contact : manifold_.contacts)
            contact.normal = frame_b_.direction(manifold_.normal_in_b);
        update_.refresh();
        Separation& closest = manifold_.closest;
        closest = {.algorithm = closest.algorithm, .termination = closest.termination};
        for (const Contact& contact : manifold_.contacts) {
            if (contact.distance >= closest.distance) continue;
            closest = {contact.distance,
                       contact.distance - 2 * movement,
                       contact.distance + 2 * movement,
                       contact.normal,
                       contact.point_a,
                       contact.point_b,
                       closest.algorithm,
                       closest.termination};
        }
        return !manifold_.contacts.empty();
    }

    void test(DispatchCell cell, const Vec3& relative_velocity) {
        ConvexPair pair(*a_.shape, *b_.shape, Transform(b_in_a_));
        pair.relative_velocity = frame_a_.local_direction(relative_velocity);
        SearchSettings search = settings_.search;
        search.max_distance = threshold_;
        ConvexAnswer answer = test_convex(cell, pair, search, manifold_.cache, convex_trace());
        Separation& found = answer.separation;
        manifold_.closest = transformed(found, frame_a_);
        if (!gives_contact(found, threshold_)) {
            update_.clear(found.distance);
            return;
        }

        if (!settings_.fix_inner_edges || (a_.surface == nullptr && b_.surface == nullptr)) {
            store(patch_for(pair, answer), found.normal);
            return;
        }
        found = with_exact_face_normal(a_, b_, pair, found, pair.tolerance(search));
        InnerEdgeVerdict verdict = judge_inner_edge(a_, b_, pair, found, threshold_, convex_trace());
        if (leaf_ != nullptr)
            leaf_->inner_edge = {verdict.action, verdict.neighbour, frame_a_.direction(verdict.normal)};
        switch (verdict.action) {
        case InnerEdgeAction::none: store(patch_for(pair, answer), found.normal); break;
        case InnerEdgeAction::face_normal: store(verdict.patch, verdict.normal); break;
        case InnerEdgeAction::dropped: update_.clear(found.distance); break;
        }
    }

    /// Completes the answer's own patch.
    Patch& patch_for(const ConvexPair& pair, ConvexAnswer& answer) const {
        const Separation& found = answer.separation;
        const PatchPoint closest{found.point_a, found.point_b, found.distance};
        Patch& patch = answer.patch;
        if (has_sphere() || settings_.manifold == ManifoldMode::one_point)
            patch.clear();
        else if (!answer.clipped)
            patch = clip_patch(pair, found.normal, start_run<ClipTrace>(convex_trace()));
        // The faces can miss the deepest point: on a rim between two of a cap's corners, or on a neighbouring face.
        const Real worth_adding = patch.size() < 3 ? 10 * pair.tolerance(settings_.search) : 0.005 * threshold_;
        if (patch.empty() || deepest_of(patch)->distance > found.distance + worth_adding) patch.push_back(closest);
        return patch;
    }

    /// A sphere touches in one point, so old ones would only hold it back as it rolls.
    void store(Patch& patch, const Vec3& normal) {
        if (settings_.manifold == ManifoldMode::one_point && !has_sphere()) {
            update_.refresh();
            update_.add_point(*deepest_of(patch), normal);
            return;
        }
        update_.replace_with(patch, normal);
        manifold_.patch_pose = b_in_a_;
        manifold_.normal_in_b = conjugate(b_in_a_.rotation) * normal;
    }

    const PartView& a_;
    const PartView& b_;
    const NarrowphaseSettings& settings_;
    Real threshold_;
    Manifold& manifold_;
    LeafTrace* leaf_;
    Transform frame_a_;
    Transform frame_b_;
    Pose b_in_a_;
    ManifoldUpdate update_;
};

void collide_parts(const PartView& a, const PartView& b, const NarrowphaseSettings& settings, Real threshold,
                   const Vec3& relative_velocity, Manifold& manifold, PairTrace* trace) {
    const DispatchCell cell = settings.table.at(type_of(*a.shape), type_of(*b.shape));
    PartCollision(a, b, settings, threshold, manifold, start_leaf(trace, a, b, cell)).run(cell, relative_velocity);
}

/// Parts that are still within reach keep their manifolds; the others lose them.
void collide_each_part(const Collider& a, const Collider& b, const NarrowphaseSettings& settings, Real threshold,
                       std::vector<Manifold>& manifolds, PairTrace* trace) {
    const auto before = [](const Manifold& manifold, const PartPair& parts) { return manifold.parts < parts; };
    thread_local std::vector<Manifold> current;
    current.clear();
    const auto visit = [&](const PartView& part_a, const PartView& part_b) {
        const PartPair parts{part_a.part, part_b.part};
        const auto old = std::lower_bound(manifolds.begin(), manifolds.end(), parts, before);
        const bool known = old != manifolds.end() && old->parts == parts;
        current.push_back(known ? *old : Manifold{.parts = parts});
        if (known) old->contacts.clear();
        collide_parts(part_a, part_b, settings, threshold, a.velocity - b.velocity, current.back(), trace);
    };
    for_each_part_pair({a.shape, a.pose}, {b.shape, b.pose}, threshold, visit, trace);
    for (std::size_t i = 0; trace != nullptr && i < manifolds.size(); ++i) {
        for (const Contact& lost : manifolds[i].contacts)
            trace->out_of_reach.push_back({PointFate::dropped, PointRule::not_in_patch, 0, threshold, lost});
    }
    std::sort(current.begin(), current.end(), [](const Manifold& x, const Manifold& y) { return x.parts < y.parts; });
    manifolds = current;
}

}  // namespace

std::size_t PairHandler::contact_count() const {
    std::size_t count = 0;
    for (const Manifold& manifold : manifolds)
        count += manifold.contacts.size();
    return count;
}

const Manifold* PairHandler::nearest() const {
    if (manifolds.empty()) return nullptr;
    return &*std::min_element(manifolds.begin(), manifolds.end(), [](const Manifold& a, const Manifold& b) {
        return a.closest.distance < b.closest.distance;
    });
}

void PairHandler::reset() {
    cell = {};
    manifolds.clear();
}

Real contact_threshold(const Shape& a, const Shape& b) {
    return tolerance::contact_threshold * std::min(size_of(a), size_of(b));
}

void collide(const Collider& a, const Collider& b, const NarrowphaseSettings& settings, PairHandler& handler,
             PairTrace* trace) {
    const ShapeType type_a = type_of(*a.shape);
    const ShapeType type_b = type_of(*b.shape);
    const DispatchCell cell = settings.table.at(type_a, type_b);
    if (handler.cell != cell) handler.reset();
    handler.cell = cell;
    const Real threshold = contact_threshold(*a.shape, *b.shape);
    if (trace != nullptr) *trace = {.cell = cell, .contact_threshold = threshold};
    if (cell.algorithm == Algorithm::none) return;

    if (has_parts(type_a) || has_parts(type_b)) {
        collide_each_part(a, b, settings, threshold, handler.manifolds, trace);
    } else {
        handler.manifolds.resize(1);
        collide_parts({a.shape, a.pose}, {b.shape, b.pose}, settings, threshold, a.velocity - b.velocity,
                      handler.manifolds[0], trace);
    }
    for (Manifold& manifold : handler.manifolds) {
        for (Contact& contact : manifold.contacts)
            contact.relative_velocity = a.velocity_at(contact.point_a) - b.velocity_at(contact.point_b);
    }
}

}  // namespace narrowscope
