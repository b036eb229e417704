/// One body or pair in one frame's broadphase, with the trace of what the trees did for it.
#pragma once

#include "app/document/live_scene.hpp"

namespace narrowscope {

/// In the order of the window's buttons.
enum class TreeEvent : std::uint8_t {
    insertion,    ///< The body got a new leaf, in either tree.
    reinsertion,  ///< It outgrew its leaf.
    search,       ///< A traversal made the pair.
};

struct TreeInspection {
    World world;  ///< Just after the frame's broadphase.
    BroadphaseTrace trace;

    /// This frame or the latest before it in which that happened; none if it never did, or the two are not a pair now.
    [[nodiscard]] std::optional<std::int64_t> last_frame_of(TreeEvent event) const;
};

/// Re-runs the frame that begins at `start`, with tracing on. `body`, and `partner` if valid, must be in the scene.
[[nodiscard]] TreeInspection inspect_trees(const LiveScene& start, ObjectId body, ObjectId partner = {});

}  // namespace narrowscope
