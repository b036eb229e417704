#include "app/explain/pseudocode.hpp"

#include "app/explain/walkthrough.hpp"
#include "engine/narrowphase/pair_query.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/random.hpp"

namespace narrowscope {
namespace {

template <typename Type>
Type variable_of(const Step& step, std::string_view name) {
    const auto found = std::ranges::find(step.variables, name, &Figure::name);
    REQUIRE(found != step.variables.end());
    return std::get<Type>(found->value);
}

std::vector<Step> steps_of_random_boxes(testing::Random& random, Algorithm algorithm, PairTrace& trace) {
    const PlacedShape a{Box{{0.5, 0.7, 0.9}}, {Vec3{0}, random.rotation()}};
    const PlacedShape b{Box{{0.8, 0.4, 0.6}}, {{random.uniform(0, 3), 0.3, 0.1}, random.rotation()}};
    static_cast<void>(query_pair(a, b, {.algorithm = algorithm}, &trace));
    return steps_of(trace, 0);
}

}  // namespace

TEST_CASE("Every step of a pair's algorithm lights a line of pseudocode") {
    testing::Random random(7);
    for (const Algorithm algorithm : {Algorithm::gjk_epa, Algorithm::gjk_boolean, Algorithm::sat, Algorithm::mpr}) {
        for (int trial = 0; trial < 20; ++trial) {
            PairTrace trace;
            for (const Step& step : steps_of_random_boxes(random, algorithm, trace)) {
                INFO(name_of(algorithm) << ": " << step.title);
                CHECK((code_place(step).listing() != nullptr) == (step.stage != Stage::answer));
            }
        }
    }
}

TEST_CASE("GJK's variables follow from each other as its pseudocode says") {
    testing::Random random(8);
    for (int trial = 0; trial < 40; ++trial) {
        PairTrace trace;
        std::optional<Vec3> v;
        Real lower = -infinity;
        for (const Step& step : steps_of_random_boxes(random, Algorithm::gjk, trace)) {
            if (step.line == "gjk-search") {
                const auto d = variable_of<Vec3>(step, "d");
                if (v) CHECK(distance(d, -*v / length(*v)) < 1e-12);
                lower = std::max(lower, -dot(variable_of<Vec3>(step, "w"), d));
                CHECK(std::abs(variable_of<Real>(step, "lower") - lower) < 1e-8);
            } else if (step.line == "gjk-reduce") {
                v = variable_of<Vec3>(step, "v");
                CHECK(variable_of<Real>(step, "upper") == length(*v));
            }
        }
        CHECK(v.has_value());
    }
}

}  // namespace narrowscope
