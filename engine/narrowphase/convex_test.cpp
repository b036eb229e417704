#include "engine/narrowphase/convex_test.hpp"

#include "engine/algorithms/closed_forms.hpp"
#include "engine/algorithms/convex_tester.hpp"
#include "engine/algorithms/gjk_epa.hpp"
#include "engine/algorithms/mpr.hpp"
#include "engine/algorithms/sat.hpp"

namespace narrowscope {
namespace {

using ClosedForm = Construction (*)(const ConvexPair&);

/// The one adapter for swapped pairs: runs the formula in B's frame with B first, and turns the result back.
Construction construct_swapped(ClosedForm formula, const ConvexPair& pair) {
    const Construction seen_from_b = formula(ConvexPair(*pair.b, *pair.a, pair.b_in_a.inverse()));
    return {.which = seen_from_b.which,
            .core_a = pair.b_in_a.point(seen_from_b.core_b),
            .core_b = pair.b_in_a.point(seen_from_b.core_a),
            .skins = pair.skins,
            .normal = -pair.b_in_a.direction(seen_from_b.normal),
            .distance = seen_from_b.distance,
            .swapped = true};
}

Separation by_closed_form(ClosedForm formula, DispatchCell cell, const ConvexPair& pair, ConvexTrace* trace) {
    Construction built = cell.swapped ? construct_swapped(formula, pair) : formula(pair);
    built.algorithm = cell.algorithm;
    if (trace != nullptr) trace->runs.emplace_back(built);
    Separation result =
        separation_at({built.normal, built.distance}, {.on_a = built.core_a, .on_b = built.core_b}, built.skins);
    result.upper = result.distance;
    result.termination = Termination::closed_form;
    return result;
}

/// SAT gives the normal and clipping the points. Apart, the nearest points may be two corners that no axis joins;
/// clipping then finds none as near as the gap, and GJK measures the distance.
ConvexAnswer by_separating_axes(const ConvexPair& pair, const SearchSettings& settings, ConvexCache& cache,
                                ConvexTrace* trace) {
    const SatResult sat = separating_axis_test(pair, settings, start_run<SatTrace>(trace));
    const Real tolerance = pair.tolerance(settings);
    ConvexAnswer answer;
    if (sat.plane.gap > settings.max_distance) {
        answer.separation = separation_at(sat.plane, pair.core_support(-sat.plane.normal), {});
    } else {
        answer.clipped = true;
        answer.patch = clip_patch(pair, sat.plane.normal, start_run<ClipTrace>(trace));
        const PatchPoint* deepest = deepest_of(answer.patch);
        const bool clipped = deepest != nullptr && deepest->distance <= sat.plane.gap + tolerance;
        if (!clipped && (sat.plane.gap > -tolerance || sat.plane.gap == -infinity)) {
            answer = {gjk_epa(pair, settings, cache, trace)};
            answer.separation.iterations += sat.axes_tried;
            return answer;
        }
        const SupportPoint points = clipped ? SupportPoint{.on_a = deepest->on_a, .on_b = deepest->on_b}
                                            : touching_points(pair, sat.plane, settings);
        answer.separation = separation_at(sat.plane, points, {});
        answer.separation.upper = sat.plane.gap + tolerance;
    }
    const bool measured = answer.clipped && sat.termination == Termination::separating_axis;
    answer.separation.termination = measured ? Termination::converged : sat.termination;
    answer.separation.iterations = sat.axes_tried;
    return answer;
}

ConvexAnswer run_cell(DispatchCell cell, const ConvexPair& pair, const SearchSettings& settings, ConvexCache& cache,
                      ConvexTrace* trace) {
    switch (cell.algorithm) {
    case Algorithm::sphere_sphere: return {by_closed_form(sphere_sphere, cell, pair, trace)};
    case Algorithm::sphere_capsule: return {by_closed_form(sphere_capsule, cell, pair, trace)};
    case Algorithm::capsule_capsule: return {by_closed_form(capsule_capsule, cell, pair, trace)};
    case Algorithm::sphere_box: return {by_closed_form(sphere_box, cell, pair, trace)};
    case Algorithm::sphere_triangle: return {by_closed_form(sphere_triangle, cell, pair, trace)};
    case Algorithm::convex_plane: return {by_closed_form(convex_plane, cell, pair, trace)};
    case Algorithm::sat: return by_separating_axes(pair, settings, cache, trace);
    case Algorithm::gjk_epa: return {gjk_epa(pair, settings, cache, trace)};
    case Algorithm::gjk:
        return {separation_from(gjk_distance(pair, settings, cache, start_run<GjkTrace>(trace)), pair.skins)};
    case Algorithm::gjk_boolean:
        return {separation_from(gjk_overlap(pair, settings, cache, start_run<GjkTrace>(trace)), {})};
    case Algorithm::mpr: return {mpr_overlap(pair, settings, start_run<MprTrace>(trace))};
    case Algorithm::bepu: return {run_convex_tester(pair, settings, cache, trace)};
    default: return {};
    }
}

}  // namespace

ConvexAnswer test_convex(DispatchCell cell, const ConvexPair& pair, const SearchSettings& settings, ConvexCache& cache,
                         ConvexTrace* trace) {
    assert(settings.max_iterations > 0);
    ConvexAnswer answer = run_cell(cell, pair, settings, cache, trace);
    answer.separation.algorithm = cell.algorithm;
    return answer;
}

Separation transformed(const Separation& found, const Transform& frame) {
    return {found.distance,
            found.lower,
            found.upper,
            frame.direction(found.normal),
            frame.point(found.point_a),
            frame.point(found.point_b),
            found.algorithm,
            found.termination,
            found.iterations};
}

}  // namespace narrowscope
