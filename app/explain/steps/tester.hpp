/// Names for the states of BEPU's convex tester.
#pragma once

#include "engine/algorithms/convex_cache.hpp"

#include <string_view>

namespace narrowscope {

[[nodiscard]] std::string_view title_of(TesterState state);
/// The search that the state runs.
[[nodiscard]] std::string_view search_of(TesterState state);

}  // namespace narrowscope
