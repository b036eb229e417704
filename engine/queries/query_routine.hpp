/// The one routine behind raycasts, sweeps and overlaps, after PhysX 3.4.
///
/// It searches the cached body, then the static pruner, then the dynamic one: first the tree, then the bucket.
///   1. Tree: a node whose box the query cannot reach is pruned, with all below it.
///   2. Shape bounds: the same for each body's own box.
///   3. Pre-filter: the ignore list and the filters, then a callback, answer none, touch or block.
///   4. Exact test: the query's volume against the body's true geometry.
///   5. Post-filter: a callback may reclassify each hit.
///   6. Record: the nearest block is kept, shortens the query and culls the touches behind it.
#pragma once

#include "engine/queries/exact_test.hpp"
#include "engine/queries/pruner.hpp"
#include "engine/queries/query_trace.hpp"

namespace narrowscope {

/// All that the routine needs to know of a body.
struct QueryBody {
    QueryTarget target;
    const Filter* filter = nullptr;
    std::uint32_t rank = 0;  ///< Of two hits at one distance, the lower rank comes first.
};

[[nodiscard]] QueryResult search_scene(const Pruners& pruners, const std::function<QueryBody(BodyId)>& look_up,
                                       const SceneQuery& query, const QueryCallbacks& callbacks = {},
                                       QueryTrace* trace = nullptr);

/// The volume that the exact test is given while the query reaches that far. It is a hair longer, so that rounding
/// cannot hide a hit at the very distance of the block.
[[nodiscard]] QueryVolume shortened_to(const QueryVolume& volume, Real reach);

/// Whether the query has a touch buffer. A single cast has none, and drops its touches at the last stage.
[[nodiscard]] bool keeps_touches(const SceneQuery& query);

}  // namespace narrowscope
