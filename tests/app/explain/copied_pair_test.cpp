// clang-format off
#include "app/formats/pair_line.hpp"
#include "tests/support/catch.hpp"

TEST_CASE("a copied pair: box against box") {
    using namespace narrowscope;
    const auto pair = parse_pair_line(R"pair({"id":"copied","a":{"shape":{"type":"box","half_extents":[0.5,0.5,0.5]},"position":[0.0,0.75,0.0]},"b":{"shape":{"type":"box","half_extents":[0.5,0.5,0.5]},"position":[0.0,0.0,0.0]}})pair");
    REQUIRE(pair);
    PairQueryOptions options;
    options.algorithm = Algorithm::gjk_epa;
    const Separation answer = query_pair(pair->a.placed(), pair->b.placed(), options).separation;

    // This is what the engine answered when the pair was copied. If that was wrong, put the true answer here.
    CHECK(answer.termination == Termination::converged);
    CHECK(std::abs(answer.distance - (-0.25)) <= 8.7e-07);
}
