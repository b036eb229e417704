/// Work that a panel hands to another thread, so that the window never waits for it.
#pragma once

#include "app/formats/mesh_file.hpp"
#include "app/ui/context.hpp"

#include <future>
#include <list>

namespace narrowscope::ui {

template <typename Answer>
class Background {
public:
    /// `work` must own all that it uses. Any earlier work is cancelled.
    void start(std::function<Answer(LoadControl&)> work) {
        cancel();
        Job& job = running_.emplace_back();
        job.answer = std::async(std::launch::async, std::move(work), std::ref(job.control));
    }

    void cancel() {
        if (running()) running_.front().control.cancelled = true;
        abandoned_.splice(abandoned_.end(), running_);
    }

    [[nodiscard]] bool running() const { return !running_.empty(); }
    [[nodiscard]] float progress() const { return running() ? running_.front().control.progress.load() : 0; }

    /// The answer, once. Until then it keeps frames coming. Work that is quick arrives in the frame that started it.
    [[nodiscard]] std::optional<Answer> take(Ui& ui) {
        using namespace std::chrono_literals;
        abandoned_.remove_if([](const Job& job) { return job.answer.wait_for(0s) == std::future_status::ready; });
        if (!running()) return std::nullopt;
        ui.animating = true;
        if (!ui.patient && running_.front().answer.wait_for(3ms) != std::future_status::ready) return std::nullopt;
        Answer answer = running_.front().answer.get();
        running_.clear();
        return answer;
    }

private:
    struct Job {
        ~Job() { control.cancelled = true; }

        LoadControl control;
        std::future<Answer> answer;  ///< Its destructor waits for the thread.
    };

    std::list<Job> running_;  ///< One at most.
    std::list<Job> abandoned_;
};

}  // namespace narrowscope::ui
