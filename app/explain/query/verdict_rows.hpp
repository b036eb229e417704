/// What one query made of every body in the scene, as rows for a list.
#pragma once

#include "app/draw/draw_list.hpp"
#include "app/playback/session.hpp"
#include "engine/world/query_verdict.hpp"

namespace narrowscope {

struct VerdictRow {
    ObjectId object;
    std::string name;
    QueryVerdict verdict;
    std::string reason;  ///< A phrase, such as "it answers none to Weapon".
    /// Along the path to its hit; for a body that was missed, the gap. Infinite if it has neither.
    Real distance = infinity;
    Aabb pruned_box;  ///< For a pruned body: the box that the query did not reach, its own or a node's.

    /// The step of the query's story that settled it.
    [[nodiscard]] std::optional<std::size_t> step() const {
        return verdict.event ? std::optional(*verdict.event + 1) : std::nullopt;
    }
};

/// In the scene's order.
[[nodiscard]] std::vector<VerdictRow> verdict_rows(const LiveScene& live, const QueryDescription& query);

enum class VerdictColumn : std::uint8_t { body, verdict, distance, reason, step };

/// Rows with one verdict go by distance. Other ties keep their order.
void sort_verdict_rows(std::vector<VerdictRow>& rows, VerdictColumn column, bool descending);

/// The evidence for a verdict: the hit, the gap of a miss, or the box that was pruned.
void draw_verdict(DrawList& list, const Session& session, const QueryDescription& query, const VerdictRow& row);

}  // namespace narrowscope
