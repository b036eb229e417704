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
        const std::optional<ShapeHit> hit =
            volume_.kind == QueryKind::raycast
                ? ray_hit(part, traced ? &traced->ray : nullptr)
                : cast_convex(volume_, part, reach_, options_.max_rounds, traced ? &traced->cast : nullptr);
        const bool best = hit && add(*hit);
        if (!traced) return;
        traced->hit = hit;
        // One place beyond the list's limit is kept for the best hit since it filled.
        if (++trace_->parts_tested <= ExactTestTrace::max_tests || best) {
            trace_->tests.resize(std::min(trace_->tests.size(), ExactTestTrace::max_tests));
            trace_->tests.push_back(std::move(*traced));
        }
    }

    /// Returns whether it is the best so far, which is kept first.
    bool add(const ShapeHit& hit) {
        const bool all = options_.mesh_hits == MeshHits::all;
        const bool best = hits_.empty() || (all ? comes_before(hit, hits_.front()) : beats(hit, hits_.front()));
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
    /// such hits, the one that faces the sweep most squarely is the surface's.
    [[nodiscard]] bool beats(const ShapeHit& hit, const ShapeHit& best) const {
        if (hit.initial_overlap || std::abs(hit.distance - best.distance) > tie_) return comes_before(hit, best);
        const Real more_square = dot(best.normal - hit.normal, volume_.direction);
        return std::abs(more_square) > tolerance::parallel ? more_square > 0 : hit.part < best.part;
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
