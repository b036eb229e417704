#include "engine/algorithms/convex_tester.hpp"

#include "engine/algorithms/gjk_epa.hpp"
#include "engine/algorithms/mpr.hpp"
#include "engine/core/overloaded.hpp"

namespace narrowscope {
namespace {

class Tester {
public:
    Tester(const ConvexPair& rounded, const SearchSettings& settings, ConvexCache& cache, ConvexTrace* trace)
        : pair_(rounded), settings_(settings), cache_(cache), trace_(trace),
          own_run_(trace != nullptr ? trace->runs.size() : 0) {
        if (TesterTrace* own = start_run<TesterTrace>(trace)) own->margins = rounded.skins;
    }

    Separation run() {
        Separation result;
        switch (cache_.state) {
        case TesterState::separated: result = separated(); break;
        case TesterState::shallow: result = shallow(); break;
        case TesterState::deep: result = deep(); break;
        }
        result.iterations = iterations_;
        return result;
    }

private:
    Separation separated() {
        const GjkResult gjk = gjk_overlap(pair_, settings_, cache_, start_run<GjkTrace>(trace_));
        iterations_ += gjk.iterations;
        if (gjk.termination == Termination::separating_axis || gjk.termination == Termination::iteration_cap) {
            move_to(TesterState::separated, TesterOutcome::miss, gjk.plane.gap);
            return separation_from(gjk, {});
        }
        cache_.hint = unit_or(-pair_.relative_velocity, cache_.axis);
        move_to(TesterState::shallow, TesterOutcome::hit, 0);
        return shallow();
    }

    Separation shallow() {
        const GjkResult gjk = gjk_distance(pair_, settings_, cache_, start_run<GjkTrace>(trace_));
        iterations_ += gjk.iterations;
        const Real core_distance = gjk.upper + pair_.skin();
        constexpr Real too_close_for_a_normal = 0.004;  // Of the margins: 0.3 mm at BEPU's 4 cm each.
        if (gjk.termination == Termination::origin_enclosed || core_distance < too_close_for_a_normal * pair_.skin()) {
            move_to(TesterState::deep, TesterOutcome::cores_touch, core_distance);
            return deep();
        }
        cache_.hint = gjk.plane.normal;
        Separation result = separation_from(gjk, pair_.skins);
        if (core_distance >= pair_.skin()) {
            move_to(TesterState::separated, TesterOutcome::beyond_margins, core_distance);
        } else {
            move_to(TesterState::shallow, TesterOutcome::within_margins, core_distance);
            if (result.termination == Termination::converged) result.termination = Termination::within_margins;
        }
        return result;
    }

    Separation deep() {
        Separation best = mpr_overlap(pair_, settings_, start_run<MprTrace>(trace_));
        iterations_ += best.iterations;
        if (best.termination == Termination::separating_axis) {
            cache_.axis = best.normal;
            move_to(TesterState::separated, TesterOutcome::miss, best.distance);
            return best;
        }
        // The centre line can be far from the shortest way out: try the hint, then follow the better normal.
        constexpr int refinements = 3;
        cast_along(unit_or(cache_.hint, y_axis), best);
        for (int round = 0; round < refinements && cast_along(best.normal, best);)
            ++round;
        cache_.hint = best.normal;
        const bool shallow_next = -best.distance < pair_.skin();
        move_to(shallow_next ? TesterState::shallow : TesterState::deep,
                shallow_next ? TesterOutcome::shallow_contact : TesterOutcome::deep_contact, -best.distance);
        return best;
    }

    /// Whether the cast found a shallower way out.
    bool cast_along(const Vec3& normal, Separation& best) {
        const Separation cast = mpr_exit(pair_, normal, settings_, start_run<MprTrace>(trace_));
        iterations_ += cast.iterations;
        const Real lower = std::max(best.lower, cast.lower);
        const Real upper = best.upper;
        const bool better = cast.termination == Termination::portal_converged &&
                            cast.distance > best.distance + pair_.tolerance(settings_);
        if (better) best = cast;
        best.lower = lower;
        best.upper = std::max(upper, lower);
        return better;
    }

    void move_to(TesterState state, TesterOutcome outcome, Real value) {
        if (trace_ != nullptr)
            std::get<TesterTrace>(trace_->runs[own_run_])
                .transitions.push_back({cache_.state, state, outcome, value, trace_->runs.size()});
        cache_.state = state;
    }

    const ConvexPair& pair_;
    const SearchSettings& settings_;
    ConvexCache& cache_;
    ConvexTrace* trace_;
    std::size_t own_run_;
    int iterations_ = 0;
};

}  // namespace

std::pair<Shape, Real> core_and_margin(const Shape& shape, Real margin) {
    using Result = std::pair<Shape, Real>;
    return std::visit(Overloaded{[&](const Box& box) {
                                     const Real m = std::min(margin, -largest_component(-box.half_extents) / 2);
                                     return Result{Box{box.half_extents - m}, m};
                                 },
                                 [&](const Cylinder& c) {
                                     const Real m = std::min({margin, c.radius / 2, c.half_height / 2});
                                     return Result{Cylinder{c.radius - m, c.half_height - m}, m};
                                 },
                                 [&](const Cone& c) {
                                     const Real m = std::min({margin, c.radius / 2, c.half_height / 2});
                                     return Result{Cone{c.radius - m, c.half_height - m}, m};
                                 },
                                 [&](const auto&) {
                                     return Result{shape, skin_of(shape) > 0 ? skin_of(shape) : margin};
                                 }},
                      shape);
}

Separation run_convex_tester(const ConvexPair& pair, const SearchSettings& settings, ConvexCache& cache,
                             ConvexTrace* trace) {
    const auto [core_a, margin_a] = core_and_margin(*pair.a, settings.margin);
    const auto [core_b, margin_b] = core_and_margin(*pair.b, settings.margin);
    ConvexPair rounded = pair;
    rounded.a = &core_a;
    rounded.b = &core_b;
    rounded.skins = {margin_a, margin_b};
    return Tester(rounded, settings, cache, trace).run();
}

}  // namespace narrowscope
