/// A pair query's answer and trace as JSON. The keys are the names of the engine's own fields.
#pragma once

#include "app/formats/json.hpp"
#include "engine/narrowphase/pair_query.hpp"

namespace narrowscope {

[[nodiscard]] Json pair_answer_json(const PairAnswer& answer);
[[nodiscard]] Json pair_trace_json(const PairTrace& trace);

}  // namespace narrowscope
