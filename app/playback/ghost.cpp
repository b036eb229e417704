#include "app/playback/ghost.hpp"

namespace narrowscope {

const LiveScene* Ghost::at(std::int64_t frame) const {
    return covers(frame) && run && run->world.frame() == frame ? &*run : nullptr;
}

bool Ghost::advance_towards(std::int64_t frame) {
    if (!covers(frame) || at(frame) != nullptr) return false;
    const LiveScene& checkpoint = checkpoints.for_frame(frame);
    if (!run || run->world.frame() > frame || run->world.frame() < checkpoint.world.frame())
        run = checkpoint;
    else
        run->world.step();
    run->apply(inputs_at(document, run->world.frame()));
    return true;
}

void Ghost::compare(std::int64_t frame, std::uint64_t hash) {
    if (first_difference && *first_difference < frame) return;
    first_difference.reset();
    if (frames.hash_at(frame).value_or(hash) != hash) first_difference = frame;
}

std::size_t Ghost::memory_bytes() const {
    return scene_bytes(document.scene) + document.inputs.size() * sizeof(Input) + checkpoints.memory_bytes() +
           frames.memory_bytes() + track.memory_bytes();
}

void Ghost::fit(std::size_t bytes) {
    frames.fit(bytes / 4);
    track.follow(track.objects(), frames);
    const std::size_t rest = memory_bytes() - checkpoints.memory_bytes();
    checkpoints.fit(bytes - std::min(bytes, rest), frames);
}

}  // namespace narrowscope
