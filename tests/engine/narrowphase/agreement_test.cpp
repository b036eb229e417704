// The algorithms against one another, and against their own invariants.
#include "engine/narrowphase/pair_trace.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/random_shapes.hpp"

namespace narrowscope::testing {
namespace {

template <typename Check>
void for_hard_pairs(int count, Check check) {
    for (int seed = 0; seed < count; ++seed) {
        Random random(static_cast<std::uint64_t>(seed) + 5000000);
        const ShapePair pair = random_pair(random, static_cast<Family>(seed % family_count));
        const Separation exact = query_pair(pair.a, pair.b).separation;
        INFO("seed " << seed << ": " << describe(pair, exact));
        check(pair, exact, random);
    }
}

Separation forced(const ShapePair& pair, Algorithm algorithm) {
    return query_pair(pair.a, pair.b, {.algorithm = algorithm}).separation;
}

bool same_bits(const Separation& x, const Separation& y) {
    return x.distance == y.distance && x.lower == y.lower && x.upper == y.upper && x.normal == y.normal &&
           x.point_a == y.point_a && x.point_b == y.point_b && x.termination == y.termination &&
           x.iterations == y.iterations;
}

const ShapePair overlapping_cubes{{Box{Vec3{1}}, {{0.3, 1.9, 0.2}}}, {Box{Vec3{1}}, {}}};

}  // namespace

TEST_CASE("closed forms, SAT and GJK with EPA give the same distance") {
    for_hard_pairs(4000, [](const ShapePair& pair, const Separation& exact, Random&) {
        for (const Algorithm algorithm : {Algorithm::gjk_epa, Algorithm::sat}) {
            if (!applies(algorithm, type_of(pair.a.shape), type_of(pair.b.shape))) continue;
            const Separation other = forced(pair, algorithm);
            INFO(describe(pair, other));
            REQUIRE(std::abs(other.distance - exact.distance) <= 5e-7 * pair.size());
        }
    });
}

TEST_CASE("every algorithm's bounds hold the true distance, at any iteration cap") {
    for_hard_pairs(2000, [](const ShapePair& pair, const Separation& exact, Random& random) {
        for (const Algorithm algorithm : {Algorithm::gjk_epa, Algorithm::gjk, Algorithm::gjk_boolean, Algorithm::mpr}) {
            const SearchSettings search{.max_iterations = random.chance(0.5) ? 256 : 1 + random.below(8)};
            const Separation other = query_pair(pair.a, pair.b, {algorithm, search}).separation;
            INFO(describe(pair, other));
            REQUIRE(is_finite(other.point_a + other.point_b + other.normal * other.distance));
            REQUIRE(other.lower <= exact.distance + 5e-7 * pair.size());
            REQUIRE(other.upper >= exact.distance - 5e-7 * pair.size());
        }
    });
}

TEST_CASE("boolean GJK and MPR agree with the sign of the distance") {
    for_hard_pairs(3000, [](const ShapePair& pair, const Separation& exact, Random&) {
        if (std::abs(exact.distance) < 1e-4 * pair.size()) return;
        for (const Algorithm algorithm : {Algorithm::gjk_boolean, Algorithm::mpr}) {
            const Separation other = forced(pair, algorithm);
            INFO(describe(pair, other));
            // MPR needs an inside to cast from, and says so when two flat shapes in one plane leave it none.
            if (other.termination != Termination::flat_difference)
                REQUIRE((other.termination == Termination::separating_axis) == (exact.distance > 0));
        }
    });
}

TEST_CASE("swapping, moving or warm-starting a pair leaves its distance alone") {
    for_hard_pairs(1500, [](const ShapePair& pair, const Separation& exact, Random& random) {
        const Approx same = Approx(exact.distance).epsilon(0).margin(5e-7 * pair.size());
        REQUIRE(query_pair(pair.b, pair.a).separation.distance == same);
        const Pose move = random.pose(pair.size());
        REQUIRE(
            query_pair({pair.a.shape, move * pair.a.pose}, {pair.b.shape, move * pair.b.pose}).separation.distance ==
            same);
        REQUIRE(query_pair(pair.a, pair.b, {.warm_start = {.axis = random.direction()}}).separation.distance == same);
    });
}

TEST_CASE("tracing changes no bit of any answer") {
    for_hard_pairs(400, [](const ShapePair& pair, const Separation&, Random&) {
        for (std::size_t index = 0; index < algorithm_count; ++index) {
            const PairQueryOptions options{.algorithm = static_cast<Algorithm>(index)};
            if (!applies(*options.algorithm, type_of(pair.a.shape), type_of(pair.b.shape))) continue;
            PairTrace trace;
            REQUIRE(same_bits(query_pair(pair.a, pair.b, options, &trace).separation,
                              query_pair(pair.a, pair.b, options).separation));
            REQUIRE_FALSE(trace.leaves.at(0).convex.runs.empty());
        }
    });
}

TEST_CASE("a cached separating axis answers in one support point") {
    const ShapePair pair{{Cone{1, 2}, {{1.2, 2.5, 0.4}, rotation_by({1, 2, 3})}}, {Cylinder{2, 0.1}, {}}};
    const PairAnswer cold =
        query_pair(pair.a, pair.b, {.algorithm = Algorithm::gjk_boolean, .search = {.start_direction = x_axis}});
    REQUIRE(cold.separation.termination == Termination::separating_axis);
    CHECK(cold.separation.iterations > 1);
    CHECK(query_pair(pair.a, pair.b, {.algorithm = Algorithm::gjk_boolean, .warm_start = cold.cache})
              .separation.iterations == 1);
}

TEST_CASE("an iteration cap is reported, never passed off as separation") {
    const Separation capped =
        query_pair(overlapping_cubes.a, overlapping_cubes.b, {Algorithm::gjk_epa, {.max_iterations = 1}}).separation;
    CHECK(capped.termination == Termination::iteration_cap);
    CHECK(capped.distance < 0);
}

TEST_CASE("SAT lists fifteen axes for boxes and marks the parallel edges") {
    PairTrace trace;
    CHECK(query_pair(overlapping_cubes.a, overlapping_cubes.b, {}, &trace).separation.distance == Approx(-0.1));
    const auto& sat = std::get<SatTrace>(trace.leaves.at(0).convex.runs.at(0));
    REQUIRE(sat.axes.size() == 15);
    CHECK(std::count_if(sat.axes.begin(), sat.axes.end(), [](const SatAxis& axis) { return axis.degenerate; }) == 3);
    CHECK(sat.axes[sat.best].axis == y_axis);
    CHECK(std::get<ClipTrace>(trace.leaves[0].convex.runs.at(1)).points.size() == 4);
}

TEST_CASE("BEPU's tester moves through its three states and back") {
    PairQueryOptions options{.algorithm = Algorithm::bepu};
    const std::array<std::pair<Real, TesterState>, 6> path{{{0.5, TesterState::separated},
                                                            {-0.03, TesterState::shallow},
                                                            {-0.3, TesterState::deep},
                                                            {-0.05, TesterState::shallow},
                                                            {-0.01, TesterState::shallow},
                                                            {0.2, TesterState::separated}}};
    for (const auto& [gap, state] : path) {
        const PairAnswer answer =
            query_pair({Capsule{0.04, 0.5}, {{0.1, 1.54 + gap, 0.2}}}, {Box{Vec3{1}}, {}}, options);
        CHECK(answer.cache.state == state);
        if (gap < 0) CHECK(answer.separation.distance == Approx(gap).margin(1e-6));
        if (gap < 0) CHECK(answer.separation.normal.y == Approx(1));
        options.warm_start = answer.cache;
    }
}

TEST_CASE("every cell of the table has a handler but plane against plane") {
    const DispatchTable table;
    for (int row = 0; row < static_cast<int>(ShapeType::soft); ++row) {
        for (int column = 0; column < static_cast<int>(ShapeType::soft); ++column) {
            const auto a = static_cast<ShapeType>(row);
            const auto b = static_cast<ShapeType>(column);
            CHECK((table.at(a, b).algorithm == Algorithm::none) == (a == ShapeType::plane && b == ShapeType::plane));
            CHECK(table.at(a, b).algorithm == table.at(b, a).algorithm);
        }
    }
    CHECK(query_pair({Plane{}, {}}, {Plane{}, {}}).separation.termination == Termination::unsupported);
}

}  // namespace narrowscope::testing
