/// Playing and seeking through steps that are too slow to take between two drawn frames.
#include "app/document/limits.hpp"
#include "app/playback/session.hpp"

#include <numeric>

namespace narrowscope {
namespace {

using Ahead = StepAheadSlot::State;

}  // namespace

bool Session::steps_are_slow() const {
    return std::accumulate(times_.begin(), times_.end(), 0.0) / 1000 > patience_;
}

void Session::begin_step_ahead() {
    if (!ahead_.worker) ahead_.worker = std::make_unique<StepAhead>();
    ahead_.worker->begin(shown_, times_);
    ahead_.state = Ahead::current;
}

/// Once `start_` has taken the worker's step.
void Session::show_step_ahead(StepAhead::Frame& next, bool go_on) {
    // The worker knew nothing of this frame's inputs.
    if (before_inputs_) return show();
    recording_.note_start(start_, document_);
    std::swap(shown_, next.detected);
    times_ = next.detection_times;
    note_shown(std::nullopt, std::nullopt);
    if (!go_on || frame() >= limits::frames) return;
    ahead_.worker->go_on();
    ahead_.state = Ahead::current;
}

/// Returns false if this step is better taken here: it is quick, or edits overtake every step that is begun.
bool Session::play_ahead() {
    const bool wanted = steps_are_slow() && !cursor_.phase && frame() < limits::frames;
    if (ahead_.state != Ahead::current) {
        if (std::exchange(ahead_.state, Ahead::unused) == Ahead::overtaken || !wanted) return false;
        begin_step_ahead();
        return true;
    }
    StepAhead::Frame* next = ahead_.worker->finished();
    if (next == nullptr) return true;

    ahead_.state = Ahead::unused;
    time_owed_ = std::min(time_owed_ - start_.world.settings().time_step, start_.world.settings().time_step);
    std::swap(shown_, next->stepped);
    times_ = next->step_times;
    if (accept_step()) show_step_ahead(*next, playing_ && wanted);
    return true;
}

/// Returns false if the rest of the seek is better done here.
bool Session::seek_ahead() {
    if (start_.world.frame() == seek_target_) return false;
    if (ahead_.state != Ahead::current) {
        if (!steps_are_slow()) return false;
        if (frame() != start_.world.frame() || cursor_.phase) show();
        // A step that was overtaken may still be under way.
        if (!ahead_.worker || ahead_.worker->finished() != nullptr) begin_step_ahead();
        return true;
    }
    StepAhead::Frame* next = ahead_.worker->finished();
    if (next == nullptr) return true;

    ahead_.state = Ahead::unused;
    std::swap(start_.world, next->stepped);
    times_ = next->step_times;
    recording_.note_step(start_, times_);
    apply_inputs();
    const bool arrived = start_.world.frame() == seek_target_;
    if (arrived && (seek_place_.phase || seek_place_.pairs)) return false;
    show_step_ahead(*next, !arrived && steps_are_slow());
    if (arrived) seek_target_.reset();
    return true;
}

}  // namespace narrowscope
