#include "engine/algorithms/gjk.hpp"

namespace narrowscope {
namespace {

enum class Question : std::uint8_t { distance, overlap };

class GjkWalk {
public:
    GjkWalk(const ConvexPair& pair, const SearchSettings& settings, Question question, GjkResult& result,
            GjkTrace* trace)
        : pair_(pair), settings_(settings), question_(question), result_(result), trace_(trace),
          tolerance_(pair.tolerance(settings)), skin_(question == Question::distance ? pair.skin() : 0) {}

    [[gnu::flatten]] void run(ConvexCache& cache) {
        Vec3 heading = first_direction(cache);
        Vec3 direction = heading;
        while (result_.iterations < settings_.max_iterations) {
            if (const std::optional<Termination> reason = iterate(heading, direction)) {
                result_.termination = *reason;
                break;
            }
            heading = -closest_.nearest;
            direction = heading * (1 / closest_distance_);
        }
        result_.nearest = blend(result_.simplex, weights_in(closest_, corners_));
        cache.axis = result_.plane.normal;
        if (trace_ != nullptr) trace_->termination = result_.termination;
    }

private:
    /// Towards the origin from where A - B is thought to be.
    Vec3 first_direction(const ConvexCache& cache) const {
        const bool warm = cache.axis != Vec3{0};
        if (trace_ != nullptr) {
            trace_->boolean = question_ == Question::overlap;
            trace_->start = warm ? StartDirection::cached : StartDirection::centres;
            if (settings_.start_direction) trace_->start = StartDirection::forced;
            trace_->skins = trace_->boolean ? Skins{} : pair_.skins;
            trace_->tolerance = tolerance_;
        }
        return unit_or(settings_.start_direction.value_or(warm ? -cache.axis : -pair_.inner_point()), x_axis);
    }

    /// `direction` is `heading` at unit length. The support point need not wait for that square root.
    std::optional<Termination> iterate(const Vec3& heading, const Vec3& direction) {
        ++result_.iterations;
        const SupportPoint support = question_ == Question::overlap
                                         ? pair_.with_skins(pair_.core_support(heading), direction)
                                         : pair_.core_support(heading);
        const SupportPlane plane{-direction, -dot(support.point, direction) - skin_};
        keep_better(result_.plane, plane);

        std::optional<Termination> reason = proved_by(plane);
        const bool tried = !reason || result_.simplex.empty();
        const bool added = tried && add_if_it_helps(support);
        if (trace_ != nullptr) record(direction, support, added);
        if (added) drop_unneeded_vertices();
        if (tried && !added) reason = Termination::no_progress;
        if (!reason && closest_distance_ <= tolerance_) reason = Termination::origin_enclosed;
        return reason;
    }

    [[gnu::cold, gnu::noinline]] void record(const Vec3& direction, const SupportPoint& support, bool added) const {
        trace_->steps.push_back({direction, support, added, result_.simplex, weights_in(closest_, corners_),
                                 closest_.nearest, result_.plane.gap, result_.upper});
    }

    std::optional<Termination> proved_by(const SupportPlane& plane) {
        if (question_ == Question::overlap)
            return plane.gap > 0 ? std::optional(Termination::separating_axis) : std::nullopt;
        if (result_.upper - plane.gap <= tolerance_) {
            result_.plane = plane;  // Its normal points at the nearest point, so the two agree.
            return Termination::converged;
        }
        return plane.gap > settings_.max_distance ? std::optional(Termination::separating_axis) : std::nullopt;
    }

    /// In exact arithmetic every new point brings the simplex nearer. On a curved shape the distance settles long
    /// before the direction does, so a few rounds that rounding cannot tell apart are still worth taking.
    bool add_if_it_helps(const SupportPoint& support) {
        constexpr int level_rounds_allowed = 12;
        Simplex& simplex = result_.simplex;
        for (const SupportPoint& vertex : simplex) {
            if (vertex.point == support.point) return false;
        }
        corners_[simplex.size()] = support.point;
        const Region nearer = region_of_origin(corners_, simplex.size() + 1);
        const Real reached = length(nearer.nearest);
        const Real gained = closest_distance_ - reached;
        const bool possible = reached >= result_.plane.gap + skin_ - tolerance_;
        const bool nears =
            possible && (gained > 0 || (gained >= -pair_.rounding && ++level_rounds_ <= level_rounds_allowed));
        if (!nears && !simplex.empty()) return false;
        simplex.push_back(support);
        closest_ = nearer;
        closest_distance_ = reached;
        result_.upper = reached - skin_;
        return true;
    }

    void drop_unneeded_vertices() {
        Simplex& simplex = result_.simplex;
        std::size_t kept = 0;
        for (std::size_t i = 0; i < simplex.size(); ++i) {
            simplex[kept] = simplex[i];
            corners_[kept] = corners_[i];
            kept += closest_.corners >> i & 1;
        }
        simplex.shrink_to(kept);
        closest_.corners = (1U << kept) - 1;
    }

    const ConvexPair& pair_;
    const SearchSettings& settings_;
    Question question_;
    GjkResult& result_;
    GjkTrace* trace_;
    Real tolerance_;
    Real skin_;          ///< What the support points leave out.
    Corners corners_{};  ///< The simplex's points.
    Region closest_;
    Real closest_distance_ = infinity;
    int level_rounds_ = 0;
};

}  // namespace

GjkResult gjk_distance(const ConvexPair& pair, const SearchSettings& settings, ConvexCache& cache, GjkTrace* trace) {
    GjkResult result;
    GjkWalk(pair, settings, Question::distance, result, trace).run(cache);
    return result;
}

GjkResult gjk_overlap(const ConvexPair& pair, const SearchSettings& settings, ConvexCache& cache, GjkTrace* trace) {
    GjkResult result;
    GjkWalk(pair, settings, Question::overlap, result, trace).run(cache);
    return result;
}

SupportPoint touching_points(const ConvexPair& pair, const SupportPlane& plane, const SearchSettings& settings) {
    const Vec3 shift = (plane.gap + pair.skin()) * plane.normal;
    ConvexPair touching = pair;
    touching.b_in_a.origin += shift;
    ConvexCache cache{.axis = plane.normal};
    const SupportPoint met = gjk_distance(touching, {.tolerance = settings.tolerance}, cache).nearest;
    return {met.point + shift, met.on_a, met.on_b - shift};
}

}  // namespace narrowscope
