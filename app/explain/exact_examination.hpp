/// Runs a query's exact test against one body again with tracing on, and says where the test came from.
#pragma once

#include "app/document/live_query.hpp"
#include "engine/queries/exact_test_trace.hpp"

#include <memory>
#include <string>

namespace narrowscope {

struct ExactExamination {
    std::shared_ptr<const ExactTestTrace> trace;
    bool forced = false;       ///< The query never got as far as testing this body.
    std::string note;          ///< Why the test is the query's own, or is not.
    std::string method;        ///< The test's name, in a few words.
    std::string reason;        ///< How it works.
    std::optional<Real> miss;  ///< By how much, if it is one.
};

[[nodiscard]] ExactExamination examine_exact_test(const LiveScene& live, const QueryDescription& query, BodyId body);

}  // namespace narrowscope
