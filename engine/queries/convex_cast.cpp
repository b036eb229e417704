#include "engine/queries/convex_cast.hpp"

#include "engine/narrowphase/convex_test.hpp"

namespace narrowscope {
namespace {

/// A glancing path turns a small error in the gap into a large one in the distance, so gaps are measured more finely
/// than they are judged.
constexpr Real gap_tolerance = tolerance::exact / 100;

/// The volume and one part, anywhere along the volume's path. It works in the volume's starting frame.
class SweptPair {
public:
    SweptPair(const QueryVolume& volume, const PartView& part)
        : volume_(volume), part_(part),
          start_(volume.shape, *part.shape, Transform(relative_to(volume.pose, part.pose))), frame_(volume.pose) {
        // A point has no size for tolerances to be relative to.
        if (start_.size == 0 && type_of(*part.shape) != ShapeType::plane) start_.size = size_of(*part.shape);
    }

    [[nodiscard]] Real rounding() const {
        return start_.rounding + tolerance::rounding * length(volume_.pose.position);
    }
    [[nodiscard]] Real tolerance() const { return tolerance::exact * start_.size + rounding(); }
    /// Cores that touch have no direction between them, but a skin keeps them apart.
    [[nodiscard]] bool has_normal_when_touching() const {
        return type_of(*part_.shape) == ShapeType::plane || start_.skin() + volume_.inflation > 1e3 * tolerance();
    }

    /// A plane between the two, whose gap is at least half of their distance; or else proof that they touch.
    Separation measure_gap(Real travelled, LeafTrace* leaf) {
        const Separation found = measure(Algorithm::gjk, gap_tolerance, travelled * volume_.direction, leaf);
        if (found.upper <= tolerance() || found.lower >= found.upper / 2) return found;
        // Rounding can stop GJK short where a curved shape all but touches.
        return measure_signed(travelled, leaf);
    }

    Separation measure_signed(Real travelled, LeafTrace* leaf = nullptr) {
        return measure(Algorithm::gjk_epa, tolerance::exact, travelled * volume_.direction, leaf);
    }

    /// Where cores touch, GJK may end on a sliver of a tetrahedron, whose weights say little about the place. Drawing
    /// the volume back a hair along the normal keeps the nearest points, and leaves it a triangle to find them on.
    Vec3 contact_point(Real travelled, const Vec3& normal) {
        const Vec3 offset = travelled * volume_.direction + 4 * tolerance() * normal;
        return measure(Algorithm::gjk, gap_tolerance, offset, nullptr).point_b;
    }

private:
    /// By the pair's formula if it has one, and otherwise by `search`.
    Separation measure(Algorithm search, Real precision, const Vec3& offset, LeafTrace* leaf) {
        static const DispatchTable defaults;
        DispatchCell cell = defaults.at(type_of(volume_.shape), type_of(*part_.shape));
        if (cell.algorithm == Algorithm::sat || cell.algorithm == Algorithm::gjk_epa) cell = {search};
        ConvexPair pair = start_;
        pair.b_in_a.origin -= frame_.local_direction(offset);
        Transform frame = frame_;
        frame.origin += offset;
        if (leaf != nullptr)
            *leaf = {
                {volume_.shape, {frame.origin, volume_.pose.rotation}}, {*part_.shape, part_.pose, part_.part}, cell};

        ConvexTrace* runs = leaf != nullptr ? &leaf->convex : nullptr;
        Separation found =
            transformed(test_convex(cell, pair, {.tolerance = precision}, cache_, runs).separation, frame);
        if (leaf != nullptr) leaf->separation = found;
        for (Real* length : {&found.distance, &found.lower, &found.upper})
            *length -= volume_.inflation;
        found.point_a -= volume_.inflation * found.normal;
        return found;
    }

    const QueryVolume& volume_;
    const PartView& part_;
    ConvexPair start_;
    Transform frame_;
    ConvexCache cache_;
};

class ConvexCast {
public:
    ConvexCast(const QueryVolume& volume, const PartView& part, Real reach, ConvexCastTrace* trace)
        : volume_(volume), pair_(volume, part), reach_(reach), trace_(trace), hit_{.part = part.part} {}

    std::optional<ShapeHit> run(int max_rounds) {
        std::optional<CastOutcome> outcome;
        for (int round = 0; round < max_rounds && !outcome; ++round)
            outcome = take_round(round == 0);
        if (!outcome) hit_.termination = Termination::iteration_cap;
        if (trace_ != nullptr) {
            trace_->tolerance = pair_.tolerance();
            trace_->outcome = outcome.value_or(CastOutcome::iteration_cap);
        }
        if (outcome == CastOutcome::moving_away || outcome == CastOutcome::out_of_reach) return std::nullopt;
        hit_.distance = std::min(hit_.distance, reach_);
        return hit_;
    }

private:
    std::optional<CastOutcome> take_round(bool first) {
        CastRound* round = trace_ != nullptr ? &trace_->rounds.emplace_back(CastRound{hit_.distance}) : nullptr;
        const Separation found = pair_.measure_gap(hit_.distance, round != nullptr ? &round->measurement : nullptr);
        const Real gap = found.distance;
        const Real approach = -dot(volume_.direction, found.normal);
        const bool touching = gap <= pair_.tolerance();
        Real advance = approach > 0 && found.lower > 0 ? found.lower / approach : 0;
        // On a glancing path even a tiny gap is worth crossing, unless the two are only brushing past each other.
        if (touching && advance > pair_.tolerance() && (gap <= pair_.rounding() || advance >= last_advance_))
            advance = 0;
        const bool arrived = touching && advance <= pair_.tolerance();
        if (round != nullptr) {
            round->gap = gap;
            round->approach = approach;
            round->advance = advance;
        }

        hit_.termination = termination_of(found);
        if (touching && first) {
            hit_ = {0, volume_.pose.position, -volume_.direction, hit_.part, true, hit_.termination};
            return CastOutcome::initial_overlap;
        }
        if (!touching && approach <= 0) return CastOutcome::moving_away;
        hit_.distance += advance;
        if (hit_.distance > reach_ + pair_.rounding()) return CastOutcome::out_of_reach;
        hit_.point = found.point_b;
        // Otherwise the last plane stands: both shapes touch it where they meet.
        if (!arrived || pair_.has_normal_when_touching()) hit_.normal = found.normal;
        if (found.termination == Termination::origin_enclosed)
            hit_.point = pair_.contact_point(hit_.distance, hit_.normal);
        last_advance_ = advance;
        return arrived ? std::optional(CastOutcome::impact) : std::nullopt;
    }

    /// A search that stalled has still done its job if it proved that the two touch.
    [[nodiscard]] Termination termination_of(const Separation& found) const {
        const bool gave_up =
            found.termination == Termination::iteration_cap || found.termination == Termination::no_progress;
        if (gave_up && found.upper > 2 * pair_.tolerance()) return found.termination;
        return Termination::converged;
    }

    const QueryVolume& volume_;
    SweptPair pair_;
    Real reach_;
    ConvexCastTrace* trace_;
    ShapeHit hit_;
    Real last_advance_ = 0;
};

/// The distance at one place on the path, and the tangent to it there.
struct PathSample {
    Real travelled;
    Separation separation;
    Real slope;
};

}  // namespace

QueryVolume with_shape(QueryVolume volume) {
    if (volume.kind != QueryKind::raycast) return volume;
    return {QueryKind::sweep, Sphere{volume.inflation}, {volume.pose.position}, volume.direction, volume.max_distance};
}

std::optional<SupportPlane> face_plane(const QueryVolume& volume, const PartView& part) {
    const auto* triangle = std::get_if<Triangle>(part.shape);
    if (triangle == nullptr) return std::nullopt;
    const Vec3 normal = part.pose.rotation *
                        unit_or(area_normal(triangle->corners[0], triangle->corners[1], triangle->corners[2]), y_axis);
    const ConvexPair pair(volume.shape, *part.shape, Transform(relative_to(volume.pose, part.pose)));
    const Vec3 own_normal = conjugate(volume.pose.rotation) * normal;
    const Real front = pair.plane_along(own_normal).gap - volume.inflation;
    const Real back = pair.plane_along(-own_normal).gap - volume.inflation;
    return front >= back ? SupportPlane{normal, front} : SupportPlane{-normal, back};
}

std::optional<ShapeHit> cast_convex(const QueryVolume& volume, const PartView& part, Real reach, int max_rounds,
                                    ConvexCastTrace* trace) {
    assert(is_convex(type_of(volume.shape)) && max_rounds > 0);
    return ConvexCast(volume, part, reach, trace).run(max_rounds);
}

Separation separation_at_start(const QueryVolume& volume, const PartView& part, LeafTrace* trace) {
    return SweptPair(volume, part).measure_signed(0, trace);
}

Separation closest_on_path(const QueryVolume& volume, const PartView& part, Real reach) {
    constexpr int most_samples = 100;
    SweptPair pair(volume, part);
    const auto sample = [&](Real travelled) {
        const Separation found = pair.measure_signed(travelled);
        return PathSample{travelled, found, dot(volume.direction, found.normal)};
    };
    PathSample falling = sample(0);
    if (falling.slope >= 0 || reach == 0) return falling.separation;
    // Once the volume is wholly past the part, their distance only grows.
    const Real past = dot(part.pose.position - volume.pose.position, volume.direction) +
                      2 * (reach_of(*part.shape) + reach_of(volume.shape));
    PathSample rising = sample(std::clamp(past, 0.0, std::min(reach, plane_reach)));
    if (rising.slope <= 0) return rising.separation;

    // A convex function lies above its tangents, so it is nowhere lower than where these two cross.
    for (int samples = 2;; ++samples) {
        const Real span = rising.travelled - falling.travelled;
        const Real fall = falling.separation.distance - rising.separation.distance;
        const Real crossing = std::clamp((fall + rising.slope * span) / (rising.slope - falling.slope), 0.0, span);
        Separation best = (fall <= 0 ? falling : rising).separation;
        best.lower = std::min(best.lower, falling.separation.distance + falling.slope * crossing);
        if (best.distance - best.lower <= pair.tolerance()) return best;
        if (samples == most_samples) {
            best.termination = Termination::iteration_cap;
            return best;
        }
        const PathSample between = sample(falling.travelled + crossing);
        (between.slope < 0 ? falling : rising) = between;
    }
}

}  // namespace narrowscope
