/// The future that an edit in the past replaced, kept to compare the new one with.
#pragma once

#include "app/playback/selection_track.hpp"

namespace narrowscope {

struct Ghost {
    Document document;  ///< As it was before the edit.
    Checkpoints checkpoints;
    FrameHistory frames;
    SelectionTrack track;
    std::int64_t fork = 0;  ///< The frame of the edit. Before it the two runs are one.
    /// The first frame, of those played so far, whose hash is not the old run's. Where `frames` has merged its records,
    /// the true one may be up to a stride earlier.
    std::optional<std::int64_t> first_difference;
    std::optional<LiveScene> run;  ///< At a frame's start, after its inputs.

    [[nodiscard]] bool covers(std::int64_t frame) const { return fork <= frame && frame <= frames.end(); }
    /// Null unless `run` has been brought to that frame.
    [[nodiscard]] const LiveScene* at(std::int64_t frame) const;
    /// Takes `run` one step towards the frame. Returns false if it was there, or if the ghost does not cover it.
    bool advance_towards(std::int64_t frame);
    /// `hash` is the new run's at its latest frame.
    void compare(std::int64_t frame, std::uint64_t hash);

    /// Without the worlds that it replays in.
    [[nodiscard]] std::size_t memory_bytes() const;
    /// Thins its checkpoints and merges its records.
    void fit(std::size_t bytes);
};

}  // namespace narrowscope
