#include "app/playback/views.hpp"

namespace narrowscope {

View capture_view(const Session& session, const Camera& camera, const Overlays& overlays) {
    return {session.cursor(), session.selection(), camera, overlays};
}

void restore_view(const View& view, Session& session, Camera& camera, Overlays& overlays) {
    if (view.camera) camera = *view.camera;
    if (view.overlays) overlays = *view.overlays;
    if (view.selection) session.select(*view.selection);
    if (!view.cursor) return;
    session.begin_seek_to(*view.cursor);
    session.set_iteration(view.cursor->iteration);
}

View view_of(const BreakpointHit& hit) {
    return {.cursor = hit.cursor, .selection = Selection{{hit.a, hit.b}}};
}

}  // namespace narrowscope
