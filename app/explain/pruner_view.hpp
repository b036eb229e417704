/// The queries' pruners in words, as bars for a diagram, and as boxes for the viewport.
#pragma once

#include "app/explain/tree_diagram.hpp"

namespace narrowscope {

/// A node as a bar that spans the bodies below it. Columns count bodies as the tree was built, so a removal leaves a
/// gap and moves nothing.
struct PrunerBar {
    std::int32_t node = 0;
    int depth = 0;
    std::uint32_t begin = 0;
    std::uint32_t end = 0;
};

/// In the order of the nodes.
[[nodiscard]] std::vector<PrunerBar> pruner_bars(const PrunerTree& tree);

/// "12 bodies in 7 nodes".
[[nodiscard]] std::string pruner_tree_text(const Pruner& pruner);
/// What the pruner is doing about its next tree, and why.
[[nodiscard]] std::string pruner_rebuild_text(const Pruner& pruner, PrunerMode mode, int rebuild_steps);
/// For one bar of the tree in use, or of an unfinished replacement.
[[nodiscard]] std::string pruner_node_text(const PrunerTree& tree, const PrunerBar& bar);

enum class PrunerBoxes : std::uint8_t { leaves, all_nodes, replacement };

inline constexpr Colour pruner_bucket_colour = palette::normal;
inline constexpr Colour pruner_replacement_colour = palette::minkowski;
[[nodiscard]] constexpr Colour pruner_colour(bool is_static) {
    return is_static ? palette::selection : palette::depth_ramp(1);
}

/// The chosen boxes of both pruners, and those of the bodies in their buckets.
void draw_pruners(DrawList& list, const Session& session, PrunerBoxes boxes);

}  // namespace narrowscope
