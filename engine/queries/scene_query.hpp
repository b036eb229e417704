/// A raycast, sweep or overlap against a whole scene, after PhysX 3.4.
#pragma once

#include "engine/broadphase/query_filter.hpp"
#include "engine/queries/query_volume.hpp"

#include <functional>
#include <optional>
#include <vector>

namespace narrowscope {

struct QueryOptions {
    bool search_static = true;
    bool search_dynamic = true;
    bool any_hit = false;   ///< Stops at the first accepted hit, which need not be the nearest, and makes it the block.
    bool no_block = false;  ///< Makes every block a touch. `any_hit` overrides it.
    std::size_t touch_capacity = 65536;  ///< A full buffer keeps the nearest.
    HitOptions hits;

    bool operator==(const QueryOptions&) const = default;
};

struct SceneQuery {
    QueryVolume volume;
    QueryFilter filter;
    std::vector<BodyId> ignored;
    QueryOptions options;
    BodyId cached;  ///< Tried before the pruners, so that its hit shortens the search. It is filtered as usual.
};

struct QueryHit : ShapeHit {
    BodyId body;
};

struct QueryResult {
    std::optional<QueryHit> block;
    std::vector<QueryHit> touches;   ///< No farther than the block, nearest first; ties in the order of the bodies.
    bool touch_buffer_full = false;  ///< Some touches were lost.
};

/// Each is given the response so far, touch or block, and returns the one to use. They are arguments, never part of
/// a world.
struct QueryCallbacks {
    std::function<Response(BodyId, Response)> pre_filter;
    std::function<Response(const QueryHit&, Response)> post_filter;
};

}  // namespace narrowscope
