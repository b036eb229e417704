#include "app/playback/checkpoints.hpp"

namespace narrowscope {
namespace {

/// Choosing one to drop reads them all. A scene small enough to have this many replays quickly anyway.
constexpr std::size_t most_checkpoints = 1'024;

/// The allocator's own bookkeeping, and the small lists that `World::memory_bytes` passes over.
std::size_t with_overhead(std::size_t bytes) {
    return bytes + bytes / 16;
}

}  // namespace

std::size_t scene_bytes(const Scene& scene) {
    constexpr std::size_t name_and_index = 112;
    return sizeof(Scene) + scene.bodies.size() * (sizeof(BodyDescription) + name_and_index) +
           scene.soft_bodies.size() * (sizeof(SoftBodyDescription) + name_and_index) +
           scene.queries.size() * (sizeof(QueryDescription) + name_and_index) +
           scene.excluded_pairs.size() * sizeof(ExcludedPair);
}

const LiveScene& Checkpoints::for_frame(std::int64_t frame) const {
    assert(frame >= 0);
    return std::prev(kept_.upper_bound(frame))->second.run;
}

void Checkpoints::add(const LiveScene& run) {
    newest_ = run.world.frame();
    if (kept_.contains(newest_)) return;
    kept_.emplace(newest_, Kept{run, with_overhead(run.world.memory_bytes()), scene_bytes(run.scene())});
    count_bytes();
}

Checkpoints Checkpoints::split_after(std::int64_t frame) {
    Checkpoints later(for_frame(0));
    later.add(for_frame(frame));
    while (kept_.rbegin()->first > frame)
        later.kept_.insert(kept_.extract(std::prev(kept_.end())));
    later.count_bytes();
    count_bytes();
    return later;
}

void Checkpoints::drop_after(std::int64_t frame) {
    kept_.erase(kept_.upper_bound(frame), kept_.end());
    count_bytes();
}

void Checkpoints::fit(std::size_t bytes, const FrameHistory& frames) {
    while (kept_.size() > 1 && (bytes_ > bytes || kept_.size() > most_checkpoints)) {
        kept_.erase(least_useful(frames));
        count_bytes();
    }
}

/// The one whose loss leaves the shortest replay between its neighbours.
std::int64_t Checkpoints::least_useful(const FrameHistory& frames) const {
    std::int64_t chosen = kept_.rbegin()->first;
    double shortest = infinity;
    for (auto place = std::next(kept_.begin()); place != kept_.end(); ++place) {
        if (place->first == newest_) continue;
        const std::int64_t next = std::next(place) == kept_.end() ? frames.end() : std::next(place)->first;
        const double replay = frames.work_before(next) - frames.work_before(std::prev(place)->first);
        if (replay >= shortest) continue;
        shortest = replay;
        chosen = place->first;
    }
    return chosen;
}

void Checkpoints::count_bytes() {
    bytes_ = 0;
    const Scene* counted = nullptr;
    for (const auto& [frame, kept] : kept_) {
        bytes_ += kept.world_bytes;
        // Neighbours share one scene unless an edit lies between them.
        if (std::exchange(counted, &kept.run.scene()) != &kept.run.scene()) bytes_ += kept.scene_bytes;
    }
}

}  // namespace narrowscope
