/// Replays the recent past with one pair traced, to learn its points' history.
#pragma once

#include "app/explain/contact_history.hpp"
#include "app/playback/session.hpp"

namespace narrowscope {

/// Works a frame at a time, so that a window can spread it out. It keeps no reference to the session.
class HistoryReplay {
public:
    static constexpr std::int64_t least_frames = 60;
    static constexpr std::int64_t most_frames = 600;

    /// Goes back to the birth of the pair's oldest point, within the two limits above.
    HistoryReplay(const Session& session, const PairInspection& inspection);

    [[nodiscard]] bool done() const { return run_.world.frame() > last_frame_; }
    void advance(const Document& document);

    [[nodiscard]] std::int64_t first_frame() const { return first_frame_; }
    /// Up to and including the session's frame, once `done`.
    [[nodiscard]] const ContactHistory& history() const { return history_; }

private:
    ObjectPair objects_;
    std::int64_t first_frame_;
    std::int64_t last_frame_;
    LiveScene run_;
    ContactHistory history_;
};

}  // namespace narrowscope
