/// What is remembered of the frames that have been played: checkpoints to return to, counts and events.
#pragma once

#include "app/document/live_scene.hpp"

#include <deque>
#include <vector>

namespace narrowscope {

struct FrameRecord {
    std::uint32_t pairs = 0;
    std::uint32_t contacts = 0;
    std::uint32_t impacts = 0;  ///< Pairs that began to touch.
};

struct LogEntry {
    std::int64_t frame = 0;
    EventKind kind = EventKind::contact_begin;
    Response response = Response::block;
    ObjectId a;
    ObjectId b;               ///< Invalid for `sleep` and `wake`.
    std::int64_t frames = 1;  ///< A contact's stay events, from `frame` on, are one entry.
};

class Recording {
public:
    static constexpr std::size_t default_budget = std::size_t{256} << 20U;
    static constexpr std::size_t log_capacity = 50'000;

    /// `start` is the run at frame 0. `budget` bounds the checkpoints' bytes, though the one at frame 0 always stays.
    Recording(const LiveScene& start, std::size_t budget);

    /// The first frame whose step has not been recorded.
    [[nodiscard]] std::int64_t end() const { return static_cast<std::int64_t>(frames_.size()); }
    [[nodiscard]] const std::vector<FrameRecord>& frames() const { return frames_; }
    /// Oldest first. Beyond `log_capacity` the oldest are dropped.
    [[nodiscard]] const std::deque<LogEntry>& log() const { return log_; }
    [[nodiscard]] std::int64_t log_start() const { return log_start_; }  ///< The log is whole from this frame on.

    /// Oldest first; each is the run on arriving at its frame, before that frame's inputs.
    [[nodiscard]] const std::vector<LiveScene>& checkpoints() const { return checkpoints_; }
    [[nodiscard]] const LiveScene& checkpoint_for(std::int64_t frame) const;
    [[nodiscard]] std::size_t checkpoint_bytes() const { return checkpoint_bytes_; }

    /// Call it after every step, before the next frame's inputs. It passes over frames that it already has.
    void note_step(const LiveScene& run);
    /// Forgets the step that starts at `frame`, and all that follows.
    void cut_at(std::int64_t frame);

private:
    void log_event(const LogEntry& entry);
    void drop_oldest_entry();
    void fit_budget();

    std::vector<LiveScene> checkpoints_;
    std::int64_t interval_;
    std::size_t budget_;
    std::size_t checkpoint_bytes_ = 0;
    std::vector<FrameRecord> frames_;
    std::deque<LogEntry> log_;
    std::int64_t log_start_ = 0;
    std::size_t entries_dropped_ = 0;
    /// The entry of each stay that may still grow, counting the dropped entries too.
    std::map<std::pair<ObjectId, ObjectId>, std::size_t> open_stays_;
};

}  // namespace narrowscope
