/// How one frame found a soft body's contacts with another body, or with itself.
#pragma once

#include "app/playback/inspection.hpp"
#include "engine/soft/soft_pair_trace.hpp"

namespace narrowscope {

struct SoftInspection {
    World world;  ///< After the narrowphase: the trace's slots, elements and contacts are its.
    SoftPairTrace trace;
    InspectionSource source = InspectionSource::unpaired;  ///< An unpaired pair has no trace.
};

/// Re-runs the frame that begins at `start` with tracing on. Name one body twice for its self collision.
[[nodiscard]] SoftInspection inspect_soft_pair(const LiveScene& start, ObjectPair objects);

}  // namespace narrowscope
