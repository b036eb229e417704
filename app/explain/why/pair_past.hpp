/// What last passed between two bodies. Whoever asks why has usually paused some time after it happened.
#pragma once

#include "app/explain/why/why.hpp"

namespace narrowscope {

class PairPast {
public:
    /// `from` is the run at some frame, after that frame's inputs.
    PairPast(LiveScene from, ObjectId a, ObjectId b) : run_(std::move(from)), a_(a), b_(b) {}

    /// Replays one more step of the document, and watches the two.
    void advance(const Document& document);
    [[nodiscard]] const LiveScene& run() const { return run_; }

    /// The last frame whose step they tunnelled in, or had contacts in, if that is how they last met.
    [[nodiscard]] std::optional<std::int64_t> frame() const { return frame_; }
    [[nodiscard]] bool tunnelled() const { return tunnelled_; }
    /// One sentence; empty if they never met.
    [[nodiscard]] std::string text() const;

private:
    LiveScene run_;
    ObjectId a_;
    ObjectId b_;
    std::optional<std::int64_t> frame_;
    bool tunnelled_ = false;
    bool parted_ = true;  ///< Since they last tunnelled.
};

}  // namespace narrowscope
