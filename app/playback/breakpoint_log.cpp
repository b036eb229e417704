#include "app/playback/breakpoint_log.hpp"

namespace narrowscope {
namespace {

std::int64_t frame_of_hit(const BreakpointHit& hit) {
    return hit.cursor.frame;
}

}  // namespace

void BreakpointLog::note(std::int64_t frame, std::span<const BreakpointHit> hits) {
    if (frame < complete_before_) return;
    const auto first = std::ranges::lower_bound(hits_, frame, {}, frame_of_hit);
    const auto last = std::ranges::upper_bound(hits_, frame, {}, frame_of_hit);
    hits_.insert(hits_.erase(first, last), hits.begin(), hits.end());
    const bool lost_some = hits_.size() > capacity && frame_of_hit(hits_[capacity]) <= frame;
    if (hits_.size() > capacity) hits_.resize(capacity);
    if (frame == complete_before_ && !lost_some) ++complete_before_;
}

void BreakpointLog::forget_from(std::int64_t frame) {
    hits_.erase(std::ranges::lower_bound(hits_, frame, {}, frame_of_hit), hits_.end());
    complete_before_ = std::min(complete_before_, frame);
    cancel_search();
}

void BreakpointLog::begin_search(const LiveScene& from, std::int64_t end) {
    assert(from.world.frame() <= complete_before_);
    search_end_ = end;
    if (complete_before_ < end) searched_ = from;
}

void BreakpointLog::continue_search(const Document& document) {
    const std::int64_t frame = searched_->world.frame();
    const bool known = frame < complete_before_;
    note(frame, step_watched(*searched_, document, known ? std::span<const Breakpoint>() : document.breakpoints));
    const bool out_of_room = complete_before_ <= frame;
    if (out_of_room || complete_before_ >= search_end_) cancel_search();
}

}  // namespace narrowscope
