#include "engine/algorithms/mpr.hpp"

namespace narrowscope {
namespace {

using Portal = FixedVector<SupportPoint, 3>;

class PortalSearch {
public:
    PortalSearch(const ConvexPair& pair, const Ray& ray, const SearchSettings& settings, MprTrace* trace)
        : pair_(pair), ray_(ray), max_iterations_(settings.max_iterations), tolerance_(pair.tolerance(settings)),
          trace_(trace), upper_(length(ray.origin)) {}

    Separation run() {
        std::optional<Termination> reason;
        while (!reason)
            reason = iterations_ < max_iterations_ ? iterate() : Termination::iteration_cap;

        const bool converged = *reason == Termination::portal_converged;
        const SupportPoint exit = converged ? crossing() : last_support_;
        Separation result = separation_at(converged ? last_plane_ : best_plane_, exit, {});
        result.lower = best_plane_.gap;
        result.upper = std::max(upper_, result.lower);
        result.termination = *reason;
        result.iterations = iterations_;
        if (trace_ != nullptr) {
            trace_->ray = ray_;
            trace_->tolerance = tolerance_;
            trace_->exit = exit.point;
            trace_->termination = *reason;
        }
        return result;
    }

private:
    /// Positive if the ray passes left of the edge from `from` to `to`, as seen from outside.
    [[nodiscard]] Real side(const SupportPoint& from, const SupportPoint& to) const {
        return dot(cross(from.point - ray_.origin, to.point - ray_.origin), ray_.direction);
    }

    /// Along the ray; then towards it from the corners found so far; then out through the portal.
    [[nodiscard]] Vec3 search_direction() const {
        if (portal_.empty()) return ray_.direction;
        const Vec3 first = portal_[0].point - ray_.origin;
        if (portal_.size() == 1) return unit_or(cross(first, ray_.direction), perpendicular(ray_.direction));
        if (portal_.size() == 2) return unit_or(cross(first, portal_[1].point - ray_.origin), ray_.direction);
        return unit_or(area_normal(portal_[0].point, portal_[1].point, portal_[2].point), ray_.direction);
    }

    std::optional<Termination> iterate() {
        ++iterations_;
        MprStep step{.stage = portal_.full() ? MprStage::refining_portal : MprStage::finding_portal,
                     .direction = search_direction(),
                     .before = portal_};
        step.support = last_support_ = pair_.support(step.direction);
        last_plane_ = {-step.direction, -dot(step.support.point, step.direction)};
        keep_better(best_plane_, last_plane_);

        std::optional<Termination> reason = Termination::separating_axis;
        if (last_plane_.gap <= tolerance_) reason = portal_.full() ? push_portal(step) : find_portal(step);
        if (reason == Termination::portal_converged) {
            const Vec3 exit = crossing().point;
            upper_ =
                std::min(upper_, dot(exit, ray_.direction) >= 0 ? length(cross(exit, ray_.direction)) : length(exit));
        }
        step.portal = portal_;
        step.lower = best_plane_.gap;
        step.upper = upper_;
        if (trace_ != nullptr) trace_->steps.push_back(step);
        return reason;
    }

    std::optional<Termination> find_portal(const MprStep& step) {
        const SupportPoint& found = step.support;
        if (portal_.empty()) {
            portal_.push_back(found);
            const bool on_the_ray = length(cross(found.point - ray_.origin, ray_.direction)) <= tolerance_;
            return on_the_ray ? std::optional(Termination::portal_converged) : std::nullopt;
        }
        // Nothing lies beyond a plane through the inner point, so A - B has no inside to cast through.
        if (dot(found.point - ray_.origin, step.direction) <= pair_.rounding) return Termination::flat_difference;
        if (portal_.size() == 1) {
            portal_.push_back(found);
            if (side(portal_[0], portal_[1]) < 0) std::swap(portal_[0], portal_[1]);
        } else if (side(found, portal_[0]) < -pair_.rounding * pair_.size) {
            portal_[1] = found;
        } else if (side(portal_[1], found) < -pair_.rounding * pair_.size) {
            portal_[0] = found;
        } else {
            portal_.push_back(found);
        }
        return std::nullopt;
    }

    /// The new point splits the portal in three; the ray passes through one of the pieces.
    std::optional<Termination> push_portal(const MprStep& step) {
        const SupportPoint& found = step.support;
        if (dot(portal_[0].point, step.direction) > tolerance_) upper_ = 0;  // The origin is behind the portal.
        if (dot(found.point - portal_[0].point, step.direction) <= tolerance_) return Termination::portal_converged;
        if (side(found, portal_[0]) > 0) {
            portal_[side(found, portal_[1]) > 0 ? 0 : 2] = found;
        } else {
            portal_[side(found, portal_[2]) > 0 ? 1 : 0] = found;
        }
        return std::nullopt;
    }

    [[nodiscard]] SupportPoint crossing() const {
        if (!portal_.full()) return portal_[0];
        const Vec3 areas = glm::max(
            Vec3{side(portal_[1], portal_[2]), side(portal_[2], portal_[0]), side(portal_[0], portal_[1])}, 0.0);
        const Real whole = areas.x + areas.y + areas.z;
        if (whole <= 0) return portal_[0];
        return blend({portal_[0], portal_[1], portal_[2]}, {areas.x / whole, areas.y / whole, areas.z / whole});
    }

    const ConvexPair& pair_;
    Ray ray_;
    int max_iterations_;
    Real tolerance_;
    MprTrace* trace_;
    Real upper_;  ///< The origin is no farther from A - B than from any point known to be in it.
    Portal portal_;
    SupportPoint last_support_;
    SupportPlane last_plane_;
    SupportPlane best_plane_;
    int iterations_ = 0;
};

}  // namespace

Separation mpr_overlap(const ConvexPair& pair, const SearchSettings& settings, MprTrace* trace) {
    const Vec3 inside = pair.inner_point();
    // With the centres together, any direction passes through the origin.
    const Vec3 direction = unit_or(-inside, unit_or(settings.start_direction.value_or(-y_axis), -y_axis));
    return PortalSearch(pair, {inside, direction}, settings, trace).run();
}

Separation mpr_exit(const ConvexPair& pair, const Vec3& normal, const SearchSettings& settings, MprTrace* trace) {
    return PortalSearch(pair, {Vec3{0}, -normal}, settings, trace).run();
}

}  // namespace narrowscope
