/// Why a query did or did not hit a body, as plain data: the real query's verdict, and each stage asked on its own.
#pragma once

#include "app/document/live_query.hpp"
#include "engine/world/query_verdict.hpp"

namespace narrowscope {

struct QueryDiagnosis {
    // What happened.
    QueryVerdict verdict;
    std::optional<QueryHit> block;

    // Each stage on its own.
    bool is_static = false;  ///< Which pruner holds the body.
    bool searched = false;
    bool ignored = false;
    bool reaches_box = false;
    std::optional<ShapeHit> hit;         ///< By the query at its full length.
    Separation miss;                     ///< The closest approach, if there is no hit.
    Response response = Response::none;  ///< After the filters and the query's rules.
    std::optional<std::size_t> rule;     ///< The one of those that changed it last.
    bool hidden = false;                 ///< Another body's block, or a full buffer, takes its place.
    bool wants_touches = false;          ///< The query has no blocks to give, so a touch is its best answer.

    /// The real query gave the best answer that it has for a body.
    [[nodiscard]] bool is_hit() const {
        return verdict.fate == QueryFate::blocked || (verdict.fate == QueryFate::touched && wants_touches);
    }
    [[nodiscard]] bool is_reported() const { return verdict.fate <= QueryFate::touched; }
};

[[nodiscard]] QueryDiagnosis diagnose(const LiveScene& live, const QueryDescription& query, BodyId body);

/// How far the query passes from the mesh that the body's hull was made from, if it hits only that hull's filling.
[[nodiscard]] std::optional<Real> find_hollow_hull(const LiveScene& live, const QueryDescription& query, ObjectId body);

}  // namespace narrowscope
