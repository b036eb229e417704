/// Sharing a loop among threads. Each index must write only what is its own, so that no result depends on their number.
#pragma once

#include <cstddef>
#include <functional>

namespace narrowscope {

/// Runs `work`, whose loops use at most this many threads. Without it they use every core.
void with_threads(int count, const std::function<void()>& work);

/// Calls `run(first, end)` for ranges that together cover 0 to `count`. It splits none smaller than about `grain`.
void share_ranges(std::size_t count, std::size_t grain, const std::function<void(std::size_t, std::size_t)>& run);

/// `grain` is how many calls are worth waking a thread for.
template <typename Visit>
void parallel_for(std::size_t count, std::size_t grain, Visit visit) {
    const auto run = [&visit](std::size_t first, std::size_t end) {
        for (std::size_t index = first; index < end; ++index)
            visit(index);
    };
    count < 2 * grain ? run(0, count) : share_ranges(count, grain, run);
}

}  // namespace narrowscope
