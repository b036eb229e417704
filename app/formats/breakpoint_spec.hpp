/// A breakpoint as one word of a command line.
#pragma once

#include "app/document/document.hpp"

namespace narrowscope {

/// KIND[=LIMIT][:NAME[,NAME]], or "saved" for the document's own. An angle is in radians, unless it ends in "deg".
/// The names may hold commas and colons themselves.
[[nodiscard]] Result<std::vector<Breakpoint>> parse_breakpoints(std::span<const std::string> words,
                                                                const Document& document);

}  // namespace narrowscope
