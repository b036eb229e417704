#include "app/explain/comparison.hpp"

#include "app/explain/wording.hpp"

#include <chrono>

namespace narrowscope {

std::vector<Algorithm> algorithms_for(ShapeType a, ShapeType b) {
    std::vector<Algorithm> algorithms = handlers_for(a, b);
    for (const Algorithm without_depth : {Algorithm::gjk, Algorithm::gjk_boolean})
        if (applies(without_depth, a, b)) algorithms.push_back(without_depth);
    return algorithms;
}

std::vector<ComparisonRow> compare_algorithms(const PlacedShape& a, const PlacedShape& b,
                                              const SearchSettings& search) {
    using Clock = std::chrono::steady_clock;
    constexpr int most_runs = 25;
    constexpr std::chrono::microseconds budget{500};

    const Real reference = query_pair(a, b).separation.distance;
    std::vector<ComparisonRow> rows;
    for (const Algorithm algorithm : algorithms_for(type_of(a.shape), type_of(b.shape))) {
        const PairQueryOptions options{.algorithm = algorithm, .search = search};
        ComparisonRow row{.algorithm = algorithm, .seconds = infinity};
        const auto deadline = Clock::now() + budget;
        for (int run = 0; run == 0 || (run < most_runs && Clock::now() < deadline); ++run) {
            const auto start = Clock::now();
            row.answer = query_pair(a, b, options).separation;
            row.seconds = std::min(row.seconds, std::chrono::duration<double>(Clock::now() - start).count());
        }
        if (measures_distance(row.answer.termination)) row.error = std::abs(row.answer.distance - reference);
        rows.push_back(row);
    }
    return rows;
}

}  // namespace narrowscope
