/// Running a scene's query on its world.
#pragma once

#include "app/document/live_scene.hpp"
#include "engine/queries/query_trace.hpp"

namespace narrowscope {

/// The arguments of `World::query`. The callbacks refer to the `LiveScene`, which must outlive them.
struct PreparedQuery {
    SceneQuery query;
    QueryCallbacks callbacks;  ///< Each is empty if the description has no rule for its stage.
};

/// An overlap or a contact query collects every body that it accepts, once, whatever `multi` and `mesh_hits` say.
[[nodiscard]] PreparedQuery prepare_query(const LiveScene& live, const QueryDescription& query);

/// The rule that decides in the pre-filter, or in the post-filter; null if none does.
[[nodiscard]] const QueryRule* deciding_rule(const LiveScene& live, const QueryDescription& query, BodyId body);
[[nodiscard]] const QueryRule* deciding_rule(const QueryDescription& query, const ShapeHit& hit);

/// The query's shape is A.
struct QueryContact : Contact {
    BodyId body;
};

/// The touches of an overlap or a contact query are sorted by their bodies' names.
struct QueryAnswer : QueryResult {
    std::vector<QueryContact> contacts;  ///< Of a contact query.
};

[[nodiscard]] QueryAnswer run_query(const LiveScene& live, const QueryDescription& query, QueryTrace* trace = nullptr);

}  // namespace narrowscope
