/// The signed distance between any two shapes. It needs no world and fires no events.
#pragma once

#include "engine/algorithms/convex_cache.hpp"
#include "engine/core/ids.hpp"
#include "engine/narrowphase/dispatch_table.hpp"

namespace narrowscope {

struct PairTrace;

struct PlacedShape {
    Shape shape;
    Pose pose;
};

struct PairQueryOptions {
    /// Overrides the default for every pair of convex parts that it applies to.
    std::optional<Algorithm> algorithm;
    SearchSettings search;
    ConvexCache warm_start;  ///< Cold by default. Used for two convex shapes only.
};

struct PairAnswer {
    /// In world space, for the nearest or deepest pair of convex parts. Its termination is `unsupported` for two
    /// planes, and for a forced algorithm that does not apply.
    Separation separation;
    Algorithm handler = Algorithm::none;  ///< Differs from the separation's algorithm for surfaces and compounds.
    PartPair parts;
    std::vector<PartPair> overlapping;  ///< For surfaces and compounds: every pair of parts that touch or cross.
    ConvexCache cache;                  ///< Pass it back as `warm_start` to start warm.
};

[[nodiscard]] PairAnswer query_pair(const PlacedShape& a, const PlacedShape& b, const PairQueryOptions& options = {},
                                    PairTrace* trace = nullptr);

}  // namespace narrowscope
