/// The hits that playing has met, and the search that finds the rest in the recorded past.
#pragma once

#include "app/playback/breakpoint_hits.hpp"

namespace narrowscope {

class BreakpointLog {
public:
    static constexpr std::size_t capacity = 10'000;

    /// In the order of the run.
    [[nodiscard]] std::span<const BreakpointHit> hits() const { return hits_; }
    /// Every hit before this frame is listed.
    [[nodiscard]] std::int64_t complete_before() const { return complete_before_; }
    /// Once it is full, the latest hits are the ones left out.
    [[nodiscard]] bool full() const { return hits_.size() >= capacity; }

    /// All the hits of one frame's step.
    void note(std::int64_t frame, std::span<const BreakpointHit> hits);
    /// The run has changed from this frame on, or with 0 the breakpoints have. It ends a search.
    void forget_from(std::int64_t frame);

    /// Replays a copy of the run, up to the frame `end`. `from` has arrived at `complete_before` or earlier.
    void begin_search(const LiveScene& from, std::int64_t end);
    /// One step of the search.
    void continue_search(const Document& document);
    void cancel_search() { searched_.reset(); }
    [[nodiscard]] bool searching() const { return searched_.has_value(); }
    [[nodiscard]] std::int64_t search_end() const { return search_end_; }

private:
    std::vector<BreakpointHit> hits_;
    std::int64_t complete_before_ = 0;
    std::optional<LiveScene> searched_;
    std::int64_t search_end_ = 0;
};

}  // namespace narrowscope
