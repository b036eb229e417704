/// Finds the breakpoints that one step hits, by comparing the world before it with the world after it.
#pragma once

#include "app/document/live_scene.hpp"

namespace narrowscope {

/// What a body is to a query.
enum class QueryRole : std::uint8_t { missed, touch, block };

struct BreakpointHit {
    std::size_t breakpoint = 0;  ///< Its place in the list.
    BreakKind kind = BreakKind::pair;
    Cursor cursor;  ///< The first place at which it can be seen.
    ObjectId a;     ///< For `query_change`, the query.
    ObjectId b;
    /// The least distance, the depth, the angle or the iterations; for a tunnel, the distance travelled in the step.
    Real value = 0;
    QueryRole was = QueryRole::missed;
    QueryRole is = QueryRole::missed;

    bool operator==(const BreakpointHit&) const = default;
};

struct WatchedStep {
    const LiveScene& arrival;  ///< As the last step left it.
    const LiveScene& start;    ///< After this frame's inputs.
    const World& after;        ///< After the step, or at least its narrowphase.
};

/// In the order in which the step came to them. Looking changes nothing.
[[nodiscard]] std::vector<BreakpointHit> find_hits(std::span<const Breakpoint> breakpoints, const WatchedStep& step);

[[nodiscard]] bool any_enabled(std::span<const Breakpoint> breakpoints);

/// Whether the first of two places in one frame comes before the second. A frame seen whole is at its start.
[[nodiscard]] bool comes_before(const Cursor& first, const Cursor& second);

/// Applies the inputs of the frame that `run` has arrived at, takes one step, and returns its hits.
[[nodiscard]] std::vector<BreakpointHit> step_watched(LiveScene& run, const Document& document,
                                                      std::span<const Breakpoint> breakpoints);

}  // namespace narrowscope
