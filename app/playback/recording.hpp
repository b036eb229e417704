/// All that is remembered of the frames that have been played, within one budget of memory.
#pragma once

#include "app/playback/event_log.hpp"
#include "app/playback/ghost.hpp"

namespace narrowscope {

/// In bytes. These are all the parts of a session that grow as its run does.
struct RecordingMemory {
    std::size_t checkpoints = 0;
    std::size_t frames = 0;  ///< With the selection's samples.
    std::size_t log = 0;
    std::size_t inputs = 0;
    std::size_t ghost = 0;

    [[nodiscard]] std::size_t total() const { return checkpoints + frames + log + inputs + ghost; }
};

/// The frames' records, the selection's samples and the log each get a sixteenth of the budget at most, the ghost a
/// quarter, and the checkpoints whatever is left. Only the inputs and frame 0 are kept whatever they take.
class Recording {
public:
    static constexpr std::size_t default_budget = std::size_t{512} << 20U;

    /// `start` is the run at frame 0.
    Recording(const LiveScene& start, std::size_t budget) : checkpoints_(start), budget_(budget) {}

    /// The first frame whose step has not been recorded.
    [[nodiscard]] std::int64_t end() const { return frames_.end(); }
    /// Counts, timings and hashes.
    [[nodiscard]] const FrameHistory& frames() const { return frames_; }
    /// Oldest first.
    [[nodiscard]] const std::deque<LogEntry>& log() const { return log_.entries(); }
    [[nodiscard]] std::int64_t log_start() const { return log_.start(); }  ///< The log is whole from this frame on.
    [[nodiscard]] const Checkpoints& checkpoints() const { return checkpoints_; }
    /// The run on arriving at this frame or an earlier one, before that frame's inputs.
    [[nodiscard]] const LiveScene& checkpoint_for(std::int64_t frame) const { return checkpoints_.for_frame(frame); }

    // Memory.
    [[nodiscard]] RecordingMemory memory() const;
    [[nodiscard]] std::size_t budget() const { return budget_; }
    void set_budget(std::size_t bytes);

    // Recording. The first two pass over frames that are known already.
    /// Call it before every step, and after every edit, with the frame's inputs applied.
    void note_start(const LiveScene& run, const Document& document);
    /// Call it after every step, before the next frame's inputs.
    void note_step(const LiveScene& run, const PhaseTimes& times);
    /// Forgets the step that starts at `frame`, and all that follows.
    void cut_at(std::int64_t frame);
    /// Forgets every frame, but keeps the budget and the ghost.
    void start_over(const LiveScene& start);

    // The old future.
    /// Call it before an edit at `frame` changes the document. What is recorded after that frame, if anything is,
    /// becomes the ghost.
    void fork_at(std::int64_t frame, const Document& document);
    [[nodiscard]] const std::optional<Ghost>& ghost() const { return ghost_; }
    /// One step of `Ghost::advance_towards`.
    bool advance_ghost(std::int64_t frame) { return ghost_ && ghost_->advance_towards(frame); }
    void dismiss_ghost() { ghost_.reset(); }

    // The selection's plots.
    [[nodiscard]] const SelectionTrack& track() const { return track_; }
    /// One step of `SelectionTrack::advance`: for this run, and then for the ghost. Returns false when both are done.
    bool advance_track(const Document& document, std::span<const ObjectId> objects, std::int64_t from);

private:
    void fit_budget();

    Checkpoints checkpoints_;
    FrameHistory frames_;
    EventLog log_;
    SelectionTrack track_;
    std::optional<Ghost> ghost_;
    std::size_t input_bytes_ = 0;
    std::size_t budget_;
};

}  // namespace narrowscope
