/// Taking hold of a query with the mouse, and moving it.
#pragma once

#include "app/explain/soft/element_picking.hpp"

namespace narrowscope {

/// Dragging one end of a cast leaves the other in place.
enum class QueryHandle : std::uint8_t { whole, start, end };

struct PickedQuery {
    ObjectId query;
    QueryHandle handle = QueryHandle::whole;
    Vec3 point{0};  ///< Where it is held.
};

/// Ends come first, then paths, then shapes. Ends and paths are drawn through bodies, so they can be picked through
/// them; a shape only if it is nearer than `body_distance`, which is measured along the pointer's ray.
[[nodiscard]] std::optional<PickedQuery> pick_query(const Session& session, const Pointer& pointer, Real body_distance);

/// The query after that handle has moved by `shift`. If the two ends meet, it keeps its direction.
[[nodiscard]] QueryDescription dragged(QueryDescription query, QueryHandle handle, const Vec3& shift);

}  // namespace narrowscope
