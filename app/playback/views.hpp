/// Taking a view of a session, and going back to one.
#pragma once

#include "app/playback/session.hpp"

namespace narrowscope {

/// With all its parts. During a seek, it is of the frame on show.
[[nodiscard]] View capture_view(const Session& session, const Camera& camera, const Overlays& overlays);

/// A view with a cursor pauses, and begins a seek to it.
void restore_view(const View& view, Session& session, Camera& camera, Overlays& overlays);

/// The place and the pair of a hit.
[[nodiscard]] View view_of(const BreakpointHit& hit);

}  // namespace narrowscope
