/// Works out a run's next frame on another thread, so that a slow step does not hold up the window.
#pragma once

#include "app/playback/frame_history.hpp"

#include <condition_variable>
#include <mutex>
#include <thread>

namespace narrowscope {

class StepAhead {
public:
    /// Swap these out, and the next step will use the memory that it gets in return.
    struct Frame {
        World stepped;   ///< At the end of the step.
        World detected;  ///< After the next step's narrowphase, if no input comes between.
        PhaseTimes step_times{};
        PhaseTimes detection_times{};
    };

    StepAhead();
    StepAhead(const StepAhead&) = delete;
    StepAhead& operator=(const StepAhead&) = delete;
    ~StepAhead();

    /// From a world in the middle of a step, with the times of its phases so far. Waits for a step under way.
    void begin(const World& world, const PhaseTimes& times);
    /// From the last frame's `detected`, of which it has kept a copy.
    void go_on();
    /// Null while the step is under way.
    [[nodiscard]] Frame* finished();

private:
    enum class State : std::uint8_t { idle, working, closing };

    void work();
    void wait_until_idle();
    void enter(State state);

    World world_;
    PhaseTimes times_{};
    Frame frame_;
    State state_ = State::idle;
    std::mutex mutex_;
    std::condition_variable changed_;
    std::thread thread_;
};

/// A session's worker, made when it is first needed. A copy has none.
struct StepAheadSlot {
    enum class State : std::uint8_t { unused, current, overtaken };

    StepAheadSlot() = default;
    StepAheadSlot(const StepAheadSlot& /*other*/) {}
    StepAheadSlot& operator=(const StepAheadSlot& other) {
        if (this != &other) state = State::unused;
        return *this;
    }

    /// Call it when the world on show changes by other means.
    void overtake() {
        if (state == State::current) state = State::overtaken;
    }

    std::unique_ptr<StepAhead> worker;
    State state = State::unused;  ///< Whether the worker's step follows from the world on show.
};

}  // namespace narrowscope
