#include "engine/core/threads.hpp"

#include <oneapi/tbb/info.h>
#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/task_arena.h>

namespace narrowscope {

void with_threads(int count, const std::function<void()>& work) {
    tbb::task_arena(std::min(count, tbb::info::default_concurrency())).execute(work);
}

void share_ranges(std::size_t count, std::size_t grain, const std::function<void(std::size_t, std::size_t)>& run) {
    if (tbb::this_task_arena::max_concurrency() == 1) return run(0, count);
    // Isolated, so that a thread that waits here starts no other work on top of its scratch memory.
    tbb::this_task_arena::isolate([&] {
        tbb::parallel_for(
            tbb::blocked_range<std::size_t>(0, count, grain),
            [&](const tbb::blocked_range<std::size_t>& range) { run(range.begin(), range.end()); },
            tbb::static_partitioner());
    });
}

}  // namespace narrowscope
