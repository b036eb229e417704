#include "tests/benchmarks/benchmark.hpp"

#include <malloc.h>
#include <sys/resource.h>

#include <algorithm>
#include <chrono>
#include <cstdlib>
#include <ctime>

namespace {
thread_local std::size_t allocations_made = 0;
}

// Out of line, or GCC sees `free` meet a pointer from `new`.
[[gnu::noinline]] void* operator new(std::size_t bytes) {
    ++allocations_made;
    if (void* memory = std::malloc(std::max<std::size_t>(bytes, 1))) return memory;
    throw std::bad_alloc();
}

[[gnu::noinline]] void operator delete(void* memory) noexcept {
    std::free(memory);
}

[[gnu::noinline]] void operator delete(void* memory, std::size_t /*bytes*/) noexcept {
    std::free(memory);
}

namespace narrowscope::bench {

double processor_milliseconds() {
    timespec own{};
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &own);
    rusage children{};
    getrusage(RUSAGE_CHILDREN, &children);
    return 1e3 * static_cast<double>(own.tv_sec + children.ru_utime.tv_sec + children.ru_stime.tv_sec) +
           1e-3 * static_cast<double>(children.ru_utime.tv_usec + children.ru_stime.tv_usec) +
           1e-6 * static_cast<double>(own.tv_nsec);
}

double clock_milliseconds() {
    return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

std::size_t heap_bytes() {
    const struct mallinfo2 heap = mallinfo2();
    return heap.uordblks + heap.hblkhd;
}

std::size_t allocations() {
    return allocations_made;
}

double median(std::vector<double> values) {
    if (values.empty()) return 0;
    std::ranges::sort(values);
    return (values[values.size() / 2] + values[(values.size() - 1) / 2]) / 2;
}

}  // namespace narrowscope::bench
