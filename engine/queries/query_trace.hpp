/// What one query did, in order, as plain data.
#pragma once

#include "engine/core/aabb.hpp"
#include "engine/queries/scene_query.hpp"

#include <optional>
#include <vector>

namespace narrowscope {

enum class QueryStage : std::uint8_t { tree, shape_bounds, pre_filter, exact_test, post_filter, record };

/// Where a node or a candidate came from.
enum class QuerySource : std::uint8_t { cache, static_tree, static_bucket, dynamic_tree, dynamic_bucket };

enum class QueryOutcome : std::uint8_t {
    passed,        ///< A node is entered, or a candidate goes on to the next stage.
    rejected,      ///< Pruned, filtered out or missed; at the last stage, a touch that a single cast drops.
    beyond_block,  ///< The whole query would have reached it, but a block has shortened it.
    blocked,       ///< It is now the nearest block.
    touched,
    culled,       ///< A touch or an earlier block, dropped because a nearer block was found.
    buffer_full,  ///< The farthest touch, dropped because there is no room for all.
};

struct QueryEvent {
    QueryStage stage = QueryStage::tree;
    QueryOutcome outcome = QueryOutcome::passed;
    QuerySource source = QuerySource::static_tree;
    std::int32_t node = -1;  ///< In the source's tree, for the first stage.
    int depth = 0;
    BodyId body;                         ///< From the second stage on.
    Aabb box;                            ///< The node's or the body's.
    Real reach = 0;                      ///< How far the query still reaches, as this event begins.
    Response response = Response::none;  ///< After this stage, from the pre-filter on.
    bool by_callback = false;            ///< A callback changed the response.
    std::optional<ShapeHit> hit;         ///< From the exact test on; each hit of a body has events of its own.
};

struct QueryTrace {
    std::vector<QueryEvent> events;
};

}  // namespace narrowscope
