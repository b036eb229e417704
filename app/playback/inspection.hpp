/// One pair in one frame, with the trace of its test.
#pragma once

#include "app/document/live_scene.hpp"
#include "app/playback/selection.hpp"
#include "engine/narrowphase/pair_query.hpp"

#include <memory>

namespace narrowscope {

/// Keeps what happened apart from what a forced test finds.
enum class InspectionSource : std::uint8_t {
    simulated,  ///< The trace is of the very test that this frame's step runs.
    skipped,    ///< The step skips the pair because nothing in it moves; the trace is of what its handler would do.
    unpaired,   ///< The broadphase made no such pair; the trace is of a one-off query.
};

struct PairInspection {
    ObjectPair objects;  ///< A is the one that the world was given first.
    BodyId body_a;
    BodyId body_b;
    InspectionSource source = InspectionSource::unpaired;
    Response response = Response::none;  ///< `none` if the motion types or the filters rule the pair out.
    DispatchCell cell;

    /// Each is empty for a soft body.
    std::optional<PlacedShape> a;
    std::optional<PlacedShape> b;

    PairHandler before;  ///< The warm start: the handler as the last frame left it.
    PairHandler after;
    Separation closest;                      ///< Of the nearest or deepest parts, or the deepest node, in world space.
    std::vector<Contact> contacts;           ///< Empty for an unpaired pair.
    std::shared_ptr<const PairTrace> trace;  ///< Null for a pair with a soft body.
    /// Null unless continuous detection swept the pair in this frame.
    std::shared_ptr<const AdvancementTrace> advancement;
};

/// Re-runs the frame that begins at `start`, with tracing on for this pair. Both objects must be in the scene.
[[nodiscard]] PairInspection inspect_pair(const LiveScene& start, ObjectPair objects);

}  // namespace narrowscope
