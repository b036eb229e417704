#pragma once

#include "peers/serve.hpp"

namespace narrowscope::peers {

/// Two convex shapes in, and `answers` out: with Bullet's margins, and with none.
Json measure_pair(const Json& pair);

/// The bytes of a .bullet file in; `settings`, `shapes`, `bodies`, `excluded_pairs` and `not_modelled` out.
Json read_snapshot(std::string& bytes);

}  // namespace narrowscope::peers
