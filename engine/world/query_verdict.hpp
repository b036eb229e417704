/// What became of each body in one query, read from the trace of the real routine.
#pragma once

#include "engine/queries/query_routine.hpp"
#include "engine/world/world.hpp"

namespace narrowscope {

enum class QueryFate : std::uint8_t {
    blocked,
    touched,
    touch_dropped,  ///< Hit and answered touch, but a single cast keeps no touches.
    buffer_full,    ///< A touch that there was no room for.
    behind_block,   ///< The whole query hits it, but the block is nearer; or as near, and earlier in the scene.
    filtered,       ///< Answered none, before the exact test or after it.
    missed,         ///< By the exact test.
    pruned,         ///< The query did not reach its box, or that of a node above it.
    not_reached,    ///< An any-hit query had stopped.
    not_searched,   ///< The query's flags leave out its pruner.
};

/// The first rule that answers none, in the order in which they are asked.
enum class FilteredBy : std::uint8_t {
    none,  ///< No rule rejects it.
    ignore_list,
    ignore_mask,
    geometry,        ///< The body does not offer the kind, simple or complex, that the query asks for.
    object_types,    ///< An object query does not want the body's channel.
    query_response,  ///< The trace's response to the body's channel.
    body_response,   ///< The body's response to the trace's channel.
    both_responses,
    pre_filter,  ///< The callbacks.
    post_filter,
};

struct QueryVerdict {
    BodyId body;
    QueryFate fate = QueryFate::pruned;
    /// The index of the trace's event that settled it: the body's own, or a node's. None if it was never searched.
    std::optional<std::size_t> event;
    FilteredBy rule = FilteredBy::none;  ///< For `filtered`.
    QueryFilterVerdict filter;           ///< What the filters answer, whether or not the query came to ask.
    /// For the first five fates, and the post-filter's. Of several, the nearest that met this fate. For a body that
    /// the block spared its exact test, this is what a forced test finds.
    std::optional<ShapeHit> hit;
    std::optional<Separation> miss;  ///< For `missed`: the closest approach, with the query as A.
};

/// One for each body, in the world's order. `trace` must be that query's, on that world as it is now.
[[nodiscard]] std::vector<QueryVerdict> query_verdicts(const World& world, const SceneQuery& query,
                                                       const QueryTrace& trace);
[[nodiscard]] QueryVerdict query_verdict(const World& world, const SceneQuery& query, const QueryTrace& trace,
                                         BodyId body);

}  // namespace narrowscope
