#include "app/playback/tree_inspection.hpp"

namespace narrowscope {

std::optional<std::int64_t> TreeInspection::last_frame_of(TreeEvent event) const {
    if (event == TreeEvent::search) {
        const Pair* pair = trace.partner.valid() ? world.find_pair(trace.body, trace.partner) : nullptr;
        return pair ? std::optional(world.frame() - pair->age) : std::nullopt;
    }
    const Proxy& proxy = world.broadphase().proxy(trace.body.index);
    const std::int64_t frame = event == TreeEvent::insertion ? proxy.inserted_in : proxy.reinserted_in;
    return frame >= 0 ? std::optional(frame) : std::nullopt;
}

TreeInspection inspect_trees(const LiveScene& start, ObjectId body, ObjectId partner) {
    TreeInspection inspection{start.world, {.body = start.body_of(body), .partner = start.body_of(partner)}};
    assert(inspection.trace.body.valid());
    while (inspection.world.next_phase() != Phase::narrowphase)
        inspection.world.advance_phase({.broadphase = &inspection.trace});
    return inspection;
}

}  // namespace narrowscope
