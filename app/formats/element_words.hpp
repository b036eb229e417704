/// The kinds of a soft body's elements, as files and the command line spell them.
#pragma once

#include <array>
#include <string_view>

namespace narrowscope {

/// In `ElementKind`'s order.
inline constexpr std::array<std::string_view, 11> element_kind_words{"node",
                                                                     "link",
                                                                     "face",
                                                                     "tetrahedron",
                                                                     "cluster",
                                                                     "anchor",
                                                                     "joint",
                                                                     "node-rigid-contact",
                                                                     "face-rigid-contact",
                                                                     "face-node-contact",
                                                                     "cluster-contact"};

}  // namespace narrowscope
