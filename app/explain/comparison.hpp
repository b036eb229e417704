/// Every algorithm that applies, run cold on the same two convex parts.
#pragma once

#include "engine/narrowphase/pair_query.hpp"

#include <vector>

namespace narrowscope {

struct ComparisonRow {
    Algorithm algorithm = Algorithm::none;
    Separation answer;
    /// Against the default algorithm at its tightest tolerance. Nothing where the answer is only yes or no.
    std::optional<Real> error;
    double seconds = 0;  ///< The quickest of several runs, without tracing.
};

/// Those that can answer for the two types, the default first.
[[nodiscard]] std::vector<Algorithm> algorithms_for(ShapeType a, ShapeType b);

[[nodiscard]] std::vector<ComparisonRow> compare_algorithms(const PlacedShape& a, const PlacedShape& b,
                                                            const SearchSettings& search = {});

}  // namespace narrowscope
