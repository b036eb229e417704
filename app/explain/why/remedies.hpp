/// The smallest changes that flip a verdict. Each is tried on a copy of the run, and only those that work are offered.
#pragma once

#include "app/explain/why/why.hpp"

namespace narrowscope {

struct Remedy {
    std::string title;        ///< In the imperative: "Turn on ccd for bullet".
    std::vector<Edit> edits;  ///< To apply in order, at the frame that was explained.
    std::string outcome;      ///< The verdict on the copy.
    /// The other pairs and queries that come out differently there, and then those whose response would be another if
    /// they met.
    std::vector<std::string> side_effects;
};

/// The fewest edits come first, and then the fewest side effects.
[[nodiscard]] std::vector<Remedy> pair_remedies(const LiveScene& start, ObjectId a, ObjectId b,
                                                WhyScope scope = WhyScope::whole_step);
[[nodiscard]] std::vector<Remedy> query_remedies(const LiveScene& live, ObjectId query, ObjectId body);

}  // namespace narrowscope
