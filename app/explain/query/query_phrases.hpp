/// The phrases that a query's steps and its verdicts share.
#pragma once

#include "app/document/live_query.hpp"
#include "engine/world/query_verdict.hpp"

#include <string>

namespace narrowscope {

/// For people: "Shape bounds", "static tree", "behind the block".
[[nodiscard]] std::string_view title_of(QueryStage stage);
[[nodiscard]] std::string_view title_of(QuerySource source);
[[nodiscard]] std::string_view title_of(QueryFate fate);

/// One sentence on what the stage is for.
[[nodiscard]] std::string_view meaning_of(QueryStage stage);

/// Which side's rule turned a filtered body away: "it answers none to Weapon".
[[nodiscard]] std::string filter_reason(const LiveScene& live, const QueryDescription& query,
                                        const QueryVerdict& verdict);

/// "the query passes 12 mm from it".
[[nodiscard]] std::string miss_reason(const Separation& closest_approach);

/// "wall at 6.5 m, 2 touches", or "no hit".
[[nodiscard]] std::string answer_phrase(const LiveScene& live, const QueryDescription& query,
                                        const QueryResult& result);

/// "the rule lighter-than 5", for the rule that decided; "a callback" for null.
[[nodiscard]] std::string rule_phrase(const QueryRule* rule);

}  // namespace narrowscope
