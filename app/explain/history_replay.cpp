#include "app/explain/history_replay.hpp"

namespace narrowscope {
namespace {

std::int64_t frames_to_replay(const PairInspection& inspection) {
    std::int64_t frames = HistoryReplay::least_frames;
    for (const Contact& contact : inspection.contacts)
        frames = std::max(frames, std::int64_t{contact.age} + 1);
    return std::min(frames, HistoryReplay::most_frames);
}

}  // namespace

HistoryReplay::HistoryReplay(const Session& session, const PairInspection& inspection)
    : objects_(inspection.objects),
      first_frame_(std::max<std::int64_t>(0, session.frame() - frames_to_replay(inspection))),
      last_frame_(session.frame()), run_(session.recording().checkpoint_for(first_frame_)) {}

void HistoryReplay::advance(const Document& document) {
    World& world = run_.world;
    const std::int64_t frame = world.frame();
    run_.apply(inputs_at(document, frame));
    while (world.next_phase() != Phase::narrowphase)
        world.advance_phase();

    const BodyId a = run_.body_of(objects_.a);
    const BodyId b = run_.body_of(objects_.b);
    const Pair* pair = frame >= first_frame_ && a.valid() && b.valid() ? world.find_pair(a, b) : nullptr;
    PairTrace trace;
    world.step(pair != nullptr ? StepHooks{.traced_pair = pair->key, .trace = &trace} : StepHooks{});
    history_.record(frame, trace);
}

}  // namespace narrowscope
