#include "engine/algorithms/epa.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/random_shapes.hpp"

#include <set>

namespace narrowscope::testing {
namespace {

/// Each edge is run once in each direction, Euler's formula holds, and no corner lies outside a face.
bool is_closed_and_convex(const EpaTrace& trace, const std::set<int>& live, Real slack) {
    std::set<std::pair<int, int>> edges;
    std::set<int> corners;
    for (const int number : live) {
        const auto [a, b, c] = trace.faces[number].corners;
        edges.insert({{a, b}, {b, c}, {c, a}});
        corners.insert({a, b, c});
    }
    const auto has_twin = [&](const auto& edge) { return edges.contains({edge.second, edge.first}); };
    const auto holds_all = [&](int number) {
        const EpaFace& face = trace.faces[number];
        return std::ranges::all_of(corners, [&](int corner) {
            return dot(face.normal, trace.vertices[corner].point) <= face.distance + slack;
        });
    };
    return edges.size() == 3 * live.size() && live.size() == 2 * corners.size() - 4 &&
           std::ranges::all_of(edges, has_twin) && std::ranges::all_of(live, holds_all);
}

}  // namespace

TEST_CASE("EPA's polytope stays closed and convex, and each round takes its nearest face") {
    Random random(11);
    int expansions = 0;
    for (int round = 0; round < 300; ++round) {
        const Shape a = random_convex(random);
        const Shape b = random_convex(random);
        // Unturned shapes give A - B flat sides of many faces.
        const ConvexPair pair(a, b, Transform(round % 2 == 0 ? random.pose(0.3) : Pose{random.vector(-0.3, 0.3)}));
        const SearchSettings settings{.tolerance = tolerance::simulation, .max_iterations = 32};
        ConvexCache cold;
        const GjkResult gjk = gjk_distance(pair, settings, cold);
        if (gjk.termination != Termination::origin_enclosed) continue;
        EpaTrace trace;
        if (epa_depth(pair, gjk, settings, &trace).termination == Termination::flat_difference) continue;

        std::set<int> live{0, 1, 2, 3};
        const auto distance_of = [&](int face) { return trace.faces[face].distance; };
        for (const EpaStep& step : trace.steps) {
            REQUIRE(distance_of(step.closest_face) == distance_of(std::ranges::min(live, {}, distance_of)));
            for (const int face : step.removed)
                REQUIRE(live.erase(face) == 1);
            live.insert(step.created.begin(), step.created.end());
            REQUIRE(is_closed_and_convex(trace, live, pair.tolerance(settings)));
            expansions += step.expanded ? 1 : 0;
        }
    }
    CHECK(expansions > 1000);
}

}  // namespace narrowscope::testing
