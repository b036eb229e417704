/// The hashes that a session saves with its run, and the check of a replay against those that a file brought.
#pragma once

#include "app/formats/run_hashes.hpp"
#include "app/playback/session.hpp"

namespace narrowscope {

/// The last frame that the document refers to: the saved frame, an input's or a bookmark's.
[[nodiscard]] std::int64_t last_frame_of(const Document& document);

/// Those recorded up to `last_frame_of`. A plain scene has none, and so stays fit to edit by hand.
[[nodiscard]] RunHashes hashes_to_save(const Session& session);

class ReplayWatch {
public:
    ReplayWatch() = default;
    ReplayWatch(const Document& opened, RunHashes hashes);

    /// Compares the frames recorded since the last call, and reports the first that differs, once. A difference that
    /// follows from the user's own edits ends the watch in silence.
    [[nodiscard]] std::optional<std::int64_t> check(const Session& session);
    [[nodiscard]] const RunHashes& hashes() const { return hashes_; }

private:
    Document opened_;
    RunHashes hashes_;
    std::int64_t checked_ = 0;  ///< Up to this frame.
};

}  // namespace narrowscope
