#include "engine/queries/exact_test.hpp"

#include "engine/queries/exact_test_trace.hpp"
#include "engine/queries/target_parts.hpp"
#include "engine/queries/way_out.hpp"

namespace narrowscope {
namespace {

constexpr Real any_distance = std::numeric_limits<Real>::max();

/// Gathers a volume's hits part by part, and shortens the search as far as they allow.
class HitCollector {
public:
    HitCollector(const QueryVolume& volume, const HitOptions& options, ExactTestTrace* trace)
        : volume_(volume), options_(options), trace_(trace),
          reach_(volume.kind == QueryKind::overlap ? 0 : std::min(volume.max_distance, any_distance)),
          tie_(volume.kind == QueryKind::sweep ? tolerance::exact * size_of(volume.shape) : 0) {}

    /// Negative once nothing more is wanted.
    [[nodiscard]] const Real& reach() const { return reach_; }

    void test(const PartView& part) {
        std::optional<PartTest> traced;
        if (trace_ != nullptr) traced = PartTest{{*part.shape, part.pose, part.part}, reach_};
        std::optional<ShapeHit> hit =
            volume_.kind == QueryKind::raycast
                ? ray_hit(part, traced ? &traced->ray : nullptr)
                : cast_convex(volume_, part, reach_, options_.max_rounds, traced ? &traced->cast : nullptr);
        const std::optional<Vec3> face = hit ? face_met(part, *hit) : std::nullopt;
        if (face) hit->normal = *face;
        const bool best = hit && add(*hit, face.has_value());
        if (!traced) return;
        traced->hit = hit;
        // One place beyond the list's limit is kept for the best hit since it filled.
        if (++trace_->parts_tested <= ExactTestTrace::max_tests || best) {
            trace_->tests.resize(std::min(trace_->tests.size(), ExactTestTrace::max_tests));
            trace_->tests.push_back(std::move(*traced));
        }
    }

    /// Returns whether it is the best so far, which is kept first.
    bool add(const ShapeHit& hit, bool on_face = false) {
        const bool all = options_.mesh_hits == MeshHits::all;
        const bool best = hits_.empty() || (all ? comes_before(hit, hits_.front()) : beats(hit, on_face));
        if (best) best_is_on_face_ = on_face;
        hits_.push_back(hit);
        if (best) std::swap(hits_.front(), hits_.back());
        if (all) return best;
        hits_.resize(1);
        const bool done = options_.mesh_hits == MeshHits::any || hit.initial_overlap;
        reach_ = done ? -1 : std::min(reach_, hit.distance + tie_);
        return best;
    }

    std::vector<ShapeHit> take_sorted() {
        std::ranges::sort(hits_, comes_before);
        return std::move(hits_);
    }

private:
    static bool comes_before(const ShapeHit& a, const ShapeHit& b) {
        return std::tuple(a.distance, !a.initial_overlap, a.part) < std::tuple(b.distance, !b.initial_overlap, b.part);
    }

    /// A shape that lands on a flat mesh meets the edges between its triangles at the same moment as their faces. Of
    /// such hits, only a face's has the surface's normal.
    [[nodiscard]] bool beats(const ShapeHit& hit, bool on_face) const {
        const ShapeHit& best = hits_.front();
        if (hit.initial_overlap || std::abs(hit.distance - best.distance) > tie_) return comes_before(hit, best);
        return on_face != best_is_on_face_ ? on_face : hit.part < best.part;
    }

    /// A triangle's own normal, if a sweep hit it just as it reached the triangle's plane.
    [[nodiscard]] std::optional<Vec3> face_met(const PartView& part, const ShapeHit& hit) const {
        if (volume_.kind != QueryKind::sweep || hit.initial_overlap) return std::nullopt;
        const std::optional<SupportPlane> face = face_plane(volume_, part);
        if (!face) return std::nullopt;
        const Real closed = -dot(face->normal, volume_.direction) * hit.distance;
        const Real slack = tie_ + tolerance::rounding * hit.distance;
        return closed > slack && std::abs(face->gap - closed) <= slack ? std::optional(face->normal) : std::nullopt;
    }

    [[nodiscard]] std::optional<ShapeHit> ray_hit(const PartView& part, RayTrace* trace) const {
        const Ray ray{volume_.pose.position, volume_.direction};
        const std::optional<RayHit> hit = cast_ray(*part.shape, part.pose, ray, reach_, trace);
        if (!hit) return std::nullopt;
        return ShapeHit{hit->distance, ray.at(hit->distance), hit->normal, part.part, hit->initial_overlap};
    }

    const QueryVolume& volume_;
    const HitOptions& options_;
    ExactTestTrace* trace_;
    Real reach_;
    Real tie_;  ///< Hits this close together are simultaneous.
    std::vector<ShapeHit> hits_;
    bool best_is_on_face_ = false;
};

std::vector<ShapeHit> collect_hits(const QueryVolume& volume, const QueryTarget& target, const HitOptions& options,
                                   ExactTestTrace* trace) {
    HitCollector collector(volume, options, trace);
    if (const auto tetrahedron = tetrahedron_around(volume, target)) {
        collector.add({.point = volume.pose.position, .normal = -volume.direction, .initial_overlap = true});
        if (trace != nullptr) trace->enclosing_tetrahedron = tetrahedron;
    }
    if (collector.reach() >= 0) {
        const auto test = [&](const PartView& part) { collector.test(part); };
        for_each_target_part(volume, target, BoxRank::travel, collector.reach(), test, trace);
    }
    return collector.take_sorted();
}

}  // namespace

std::vector<ShapeHit> exact_test(const QueryVolume& volume, const QueryTarget& target, const HitOptions& options,
                                 ExactTestTrace* trace) {
    const QueryVolume tested = volume.inflation > 0 ? with_shape(volume) : volume;
    if (trace != nullptr) *trace = {tested};
    std::vector<ShapeHit> hits = collect_hits(tested, target, options, trace);
    if (tested.kind == QueryKind::overlap) {
        for (ShapeHit& hit : hits)
            hit = {.part = hit.part, .termination = hit.termination};
    }
    if (tested.kind == QueryKind::sweep && options.measure_initial_overlap && !hits.empty() &&
        hits.front().initial_overlap)
        measure_way_out(tested, target, hits.front(), trace);
    if (trace != nullptr) trace->hits = hits;
    return hits;
}

Separation closest_approach(const QueryVolume& volume, const QueryTarget& target) {
    const QueryVolume shaped = with_shape(volume);
    const Real reach = volume.kind == QueryKind::overlap ? 0 : volume.max_distance;
    Separation closest;
    Real limit = any_distance;
    for_each_target_part(shaped, target, BoxRank::clearance, limit, [&](const PartView& part) {
        const Separation found = closest_on_path(shaped, part, reach);
        if (found.distance >= closest.distance) return;
        closest = found;
        // Beside a flat mesh, a whole row of triangles is equally near.
        limit = found.distance * (1 - tolerance::exact);
    });
    return closest;
}

}  // namespace narrowscope
