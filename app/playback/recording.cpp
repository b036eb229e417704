#include "app/playback/recording.hpp"

namespace narrowscope {
namespace {

/// Frames between checkpoints, until the budget asks for more.
constexpr std::int64_t first_checkpoint_interval = 16;

std::size_t bytes_of(const std::vector<LiveScene>& checkpoints) {
    std::size_t bytes = 0;
    for (const LiveScene& checkpoint : checkpoints)
        bytes += checkpoint.world.memory_bytes();
    return bytes;
}

ObjectId object_tagged(std::uint64_t tag) {
    return {static_cast<std::uint32_t>(tag)};
}

}  // namespace

Recording::Recording(const LiveScene& start, std::size_t budget)
    : checkpoints_{start}, interval_(first_checkpoint_interval), budget_(budget),
      checkpoint_bytes_(bytes_of(checkpoints_)) {}

const LiveScene& Recording::checkpoint_for(std::int64_t frame) const {
    assert(frame >= 0);
    const auto frame_of = [](const LiveScene& checkpoint) { return checkpoint.world.frame(); };
    return *std::prev(std::ranges::upper_bound(checkpoints_, frame, {}, frame_of));
}

void Recording::note_step(const LiveScene& run) {
    const std::int64_t frame = run.world.frame() - 1;
    assert(frame <= end());
    if (frame < end()) return;

    FrameRecord record{.pairs = static_cast<std::uint32_t>(run.world.counts().pairs),
                       .contacts = static_cast<std::uint32_t>(run.world.counts().contacts)};
    for (const WorldEvent& event : run.world.events()) {
        if (event.kind == EventKind::contact_begin) ++record.impacts;
        log_event({frame, event.kind, event.response, object_tagged(event.tag_a), object_tagged(event.tag_b)});
    }
    frames_.push_back(record);
    while (log_.size() > log_capacity)
        drop_oldest_entry();

    if (end() % interval_ != 0) return;
    checkpoints_.push_back(run);
    checkpoint_bytes_ += checkpoints_.back().world.memory_bytes();
    fit_budget();
}

void Recording::log_event(const LogEntry& entry) {
    if (entry.kind == EventKind::contact_end) open_stays_.erase({entry.a, entry.b});
    if (entry.kind == EventKind::contact_stay) {
        const auto [open, is_new] = open_stays_.try_emplace({entry.a, entry.b}, entries_dropped_ + log_.size());
        if (!is_new) {
            // A stay whose entry was dropped gets no new one: with more stays than the log holds, that would never end.
            if (open->second >= entries_dropped_) ++log_[open->second - entries_dropped_].frames;
            return;
        }
    }
    log_.push_back(entry);
}

void Recording::drop_oldest_entry() {
    log_start_ = log_.front().frame + 1;
    log_.pop_front();
    ++entries_dropped_;
}

void Recording::fit_budget() {
    // Dropping every other checkpoint keeps them evenly spread, so no seek is much longer than another.
    while (checkpoint_bytes_ > budget_ && checkpoints_.size() > 1) {
        interval_ *= 2;
        std::erase_if(checkpoints_, [&](const LiveScene& kept) { return kept.world.frame() % interval_ != 0; });
        checkpoint_bytes_ = bytes_of(checkpoints_);
    }
}

void Recording::cut_at(std::int64_t frame) {
    if (frame >= end()) return;
    frames_.resize(static_cast<std::size_t>(frame));
    while (!log_.empty() && log_.back().frame >= frame)
        log_.pop_back();
    log_start_ = std::min(log_start_, frame);
    open_stays_.clear();
    for (std::size_t index = 0; index < log_.size(); ++index) {
        LogEntry& entry = log_[index];
        if (entry.kind != EventKind::contact_stay || entry.frame + entry.frames < frame) continue;
        entry.frames = frame - entry.frame;
        open_stays_[{entry.a, entry.b}] = entries_dropped_ + index;
    }
    while (checkpoints_.back().world.frame() > frame)
        checkpoints_.pop_back();
    checkpoint_bytes_ = bytes_of(checkpoints_);
}

}  // namespace narrowscope
