#include "engine/algorithms/gjk_epa.hpp"

#include "engine/algorithms/epa.hpp"
#include "engine/algorithms/refine.hpp"

namespace narrowscope {
namespace {

/// A lower cap than this is someone's experiment, and they want to see where it leaves the search.
constexpr int refine_from_cap = 64;

bool stalled(Termination termination, const SearchSettings& settings) {
    return termination == Termination::no_progress ||
           (termination == Termination::iteration_cap && settings.max_iterations >= refine_from_cap);
}

/// The answer from the best plane of a search that did not converge, improved if that is needed and can help.
Separation finish(const ConvexPair& pair, const SearchSettings& settings, const EpaResult& search, ConvexTrace* trace) {
    SupportPlane plane = search.plane;
    Termination termination = search.termination;
    if (search.upper - plane.gap <= pair.tolerance(settings)) {
        termination = Termination::converged;
    } else if (stalled(termination, settings) && has_curved_core(pair)) {
        RefineTrace* refinement = start_run<RefineTrace>(trace);
        if (refinement != nullptr) refinement->upper = search.upper;
        FixedVector<Vec3, 2> starts{plane.normal};
        if (search.last_normal != plane.normal) starts.push_back(search.last_normal);
        plane = refine_plane(pair, plane, starts, refinement);
        termination = Termination::refined;
    }
    Separation result = separation_at(plane, touching_points(pair, plane, settings), pair.skins);
    result.termination = termination;
    return result;
}

/// Rounding can also stop GJK just short of the origin, with no plane to show that the cores are apart.
bool cores_may_meet(const ConvexPair& pair, const GjkResult& gjk, const SearchSettings& settings) {
    return gjk.termination == Termination::origin_enclosed ||
           (stalled(gjk.termination, settings) && gjk.plane.gap + pair.skin() <= 0);
}

}  // namespace

Separation separation_from(const GjkResult& gjk, const Skins& skins) {
    const bool enclosed = gjk.termination == Termination::origin_enclosed;
    Separation result = separation_at({gjk.plane.normal, enclosed ? gjk.upper : gjk.plane.gap}, gjk.nearest, skins);
    result.lower = gjk.plane.gap;
    result.upper = std::max(gjk.upper, result.lower);
    result.termination = gjk.termination;
    result.iterations = gjk.iterations;
    return result;
}

Separation gjk_epa(const ConvexPair& pair, const SearchSettings& settings, ConvexCache& cache, ConvexTrace* trace) {
    const GjkResult gjk = gjk_distance(pair, settings, cache, start_run<GjkTrace>(trace));
    EpaResult search{gjk.termination, gjk.plane, gjk.plane.normal, gjk.upper};
    if (cores_may_meet(pair, gjk, settings)) {
        search = epa_depth(pair, gjk, settings, start_run<EpaTrace>(trace));
    } else if (!stalled(gjk.termination, settings)) {
        return separation_from(gjk, pair.skins);
    }
    Separation result = search.deepest ? separation_at(search.plane, *search.deepest, pair.skins)
                                       : finish(pair, settings, search, trace);
    if (search.deepest) result.termination = search.termination;
    result.upper = std::max(search.upper, result.lower);
    result.iterations = gjk.iterations + search.iterations;
    cache.axis = result.normal;
    return result;
}

}  // namespace narrowscope
