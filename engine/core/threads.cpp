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
    const tbb::blocked_range<std::size_t> whole(0, count, grain);
    const auto run_part = [&](const tbb::blocked_range<std::size_t>& part) { run(part.begin(), part.end()); };
    // Isolated, so that a thread that waits here starts no other work on top of its scratch memory.
    tbb::this_task_arena::isolate([&] {
        // Large jobs stay with the thread whose cache holds them. Small ones vary in cost, so an idle thread takes
        // some.
        grain == 1 ? tbb::parallel_for(whole, run_part, tbb::static_partitioner()) : tbb::parallel_for(whole, run_part);
    });
}

}  // namespace narrowscope
