/// Runs one cell of the dispatch table on two convex parts.
#pragma once

#include "engine/algorithms/clipping.hpp"
#include "engine/narrowphase/dispatch_table.hpp"

namespace narrowscope {

struct ConvexAnswer {
    ConvexAnswer(const Separation& found = {}) : separation(found) {}

    Separation separation;
    bool clipped = false;  ///< The algorithm had to clip a patch anyway.
    Patch patch;
};

/// In A's frame. A cell without an algorithm answers `unsupported`.
[[nodiscard]] ConvexAnswer test_convex(DispatchCell cell, const ConvexPair& pair, const SearchSettings& settings,
                                       ConvexCache& cache, ConvexTrace* trace = nullptr);

/// The same answer in the frame that holds `frame`.
[[nodiscard]] Separation transformed(const Separation& found, const Transform& frame);

}  // namespace narrowscope
