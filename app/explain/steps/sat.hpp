/// Names for the axes that the separating-axis test tries.
#pragma once

#include "engine/narrowphase/pair_trace.hpp"

#include <string>

namespace narrowscope {

/// "A.x", "A.x × B.z", "B face 4".
[[nodiscard]] std::string axis_name(const LeafTrace& leaf, const SatAxis& axis);

}  // namespace narrowscope
