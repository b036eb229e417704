#include "app/playback/recording.hpp"

namespace narrowscope {
namespace {

/// Frames between checkpoints, where the budget has room for them all.
constexpr std::int64_t checkpoint_interval = 8;

}  // namespace

RecordingMemory Recording::memory() const {
    return {.checkpoints = checkpoints_.memory_bytes(),
            .frames = frames_.memory_bytes() + track_.memory_bytes(),
            .log = log_.memory_bytes(),
            .inputs = input_bytes_,
            .ghost = ghost_ ? ghost_->memory_bytes() : 0};
}

void Recording::set_budget(std::size_t bytes) {
    budget_ = bytes;
    fit_budget();
}

void Recording::fit_budget() {
    frames_.fit(budget_ / 16);
    track_.follow(track_.objects(), frames_);
    log_.fit(budget_ / 16);
    if (ghost_) ghost_->fit(budget_ / 4);
    const std::size_t rest = memory().total() - checkpoints_.memory_bytes();
    checkpoints_.fit(budget_ - std::min(budget_, rest), frames_);
}

void Recording::note_start(const LiveScene& run, const Document& document) {
    if (run.world.frame() != end()) return;
    frames_.note_start(run.world);
    if (ghost_) ghost_->compare(end(), frames_.hash_at(end()).value_or(0));
    input_bytes_ = document.inputs.capacity() * sizeof(Input);
    fit_budget();
}

void Recording::note_step(const LiveScene& run, const PhaseTimes& times) {
    assert(run.world.frame() <= end() + 1);
    if (run.world.frame() > end()) {
        frames_.note_step(run.world, times);
        log_.note_step(run.world);
    }
    // On a replay too: the frames near a seek are the likeliest to be wanted next.
    if (run.world.frame() % checkpoint_interval == 0) checkpoints_.add(run);
    fit_budget();
}

void Recording::cut_at(std::int64_t frame) {
    if (frame >= end()) return;
    frames_.cut_at(frame);
    log_.cut_at(frame);
    track_.cut_at(frame);
    checkpoints_.drop_after(frame);
    if (!ghost_) return;
    ghost_->fork = std::min(ghost_->fork, frame);
    if (ghost_->first_difference >= frame) ghost_->first_difference.reset();
}

void Recording::start_over(const LiveScene& start) {
    checkpoints_ = Checkpoints(start);
    frames_ = {};
    log_ = {};
    track_.cut_at(0);
    if (!ghost_) return;
    ghost_->fork = 0;
    ghost_->first_difference.reset();
}

void Recording::fork_at(std::int64_t frame, const Document& document) {
    if (frame >= end()) return;
    ghost_.reset();
    ghost_ = Ghost{.document = document,
                   .checkpoints = checkpoints_.split_after(frame),
                   .frames = frames_,
                   .track = track_,
                   .fork = frame};
}

bool Recording::advance_track(const Document& document, std::span<const ObjectId> objects, std::int64_t from) {
    track_.follow(objects, frames_);
    if (ghost_) ghost_->track.follow(objects, ghost_->frames);
    const bool worked =
        track_.advance(document, checkpoints_, frames_, from) ||
        (ghost_ && ghost_->track.advance(ghost_->document, ghost_->checkpoints, ghost_->frames, ghost_->fork));
    if (worked) fit_budget();
    return worked;
}

}  // namespace narrowscope
