#include "app/playback/step_ahead.hpp"

namespace narrowscope {

StepAhead::StepAhead() : thread_([this] { work(); }) {}

StepAhead::~StepAhead() {
    wait_until_idle();
    enter(State::closing);
    thread_.join();
}

void StepAhead::begin(const World& world, const PhaseTimes& times) {
    wait_until_idle();
    world_ = world;
    times_ = times;
    go_on();
}

void StepAhead::go_on() {
    enter(State::working);
}

StepAhead::Frame* StepAhead::finished() {
    const std::lock_guard lock(mutex_);
    return state_ == State::idle ? &frame_ : nullptr;
}

void StepAhead::wait_until_idle() {
    std::unique_lock lock(mutex_);
    changed_.wait(lock, [this] { return state_ == State::idle; });
}

void StepAhead::enter(State state) {
    const std::lock_guard lock(mutex_);
    state_ = state;
    changed_.notify_all();
}

void StepAhead::work() {
    while (true) {
        {
            std::unique_lock lock(mutex_);
            changed_.wait(lock, [this] { return state_ != State::idle; });
            if (state_ == State::closing) return;
        }
        step_timed(world_, times_);
        frame_.stepped = world_;
        frame_.step_times = times_;
        while (world_.next_phase() <= Phase::narrowphase)
            advance_timed(world_, times_);
        frame_.detected = world_;
        frame_.detection_times = times_;
        enter(State::idle);
    }
}

}  // namespace narrowscope
