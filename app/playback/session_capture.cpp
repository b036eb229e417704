/// The session's captures.
#include "app/playback/session.hpp"

namespace narrowscope {

void Session::play_capture(Capture::Shared capture) {
    const bool afresh = !capture_ || capture_->run() != capture->run() || capture_->frame_count() == 0;
    capture_ = std::move(capture);
    if (!afresh) return;
    selection_ = {};
    hidden_.clear();
    show_captured(0);
}

void Session::leave_capture() {
    pause();
    capture_.reset();
    captured_ = {};
    ++version_;
}

void Session::show_captured(std::int64_t number) {
    const std::int64_t last = std::max<std::int64_t>(0, capture_->frame_count() - 1);
    Result<CapturedFrame> read = capture_->frame(std::clamp<std::int64_t>(number, 0, last));
    if (!read || number >= last) pause();
    if (!read) {
        capture_error_ = read.error();
        return;
    }
    captured_ = std::move(*read);
    document_ = capture_->document_of(captured_);
    start_run();
    show();
}

/// Frames that there is no time to draw are not even read.
void Session::play_captured() {
    const Real step = capture_->header().time_step;
    const Real frames = std::floor(time_owed_ / step);
    time_owed_ -= frames * step;
    if (frames > 0) show_captured(captured_.number + static_cast<std::int64_t>(frames));
}

}  // namespace narrowscope
