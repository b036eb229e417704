/// narrowscope-bench [WORD...]: runs the benchmarks whose names hold any of the words, or all of them.
#include "tests/benchmarks/benchmark.hpp"

#include <algorithm>
#include <cstdio>
#include <ctime>
#include <limits>
#include <numeric>

namespace narrowscope::bench {
namespace {

constexpr int repeats = 3;

struct Timing {
    explicit Timing(int steps) : least(static_cast<std::size_t>(steps), std::numeric_limits<double>::infinity()) {}

    [[nodiscard]] double mean() const {
        return std::accumulate(least.begin(), least.end(), 0.0) / static_cast<double>(least.size());
    }

    std::vector<double> least;  ///< By step, over the repeats, in ms.
    std::string outcome;
};

void time_trial(const Trial& trial, Timing& timing) {
    for (double& least : timing.least) {
        const double start = thread_milliseconds();
        trial.step();
        least = std::min(least, thread_milliseconds() - start);
    }
    timing.outcome = trial.outcome();
}

void print_timing(const char* engine, const Timing& timing) {
    std::printf("  %-12s %8.3f ms a step, slowest %8.3f ms; %s\n", engine, timing.mean(),
                std::ranges::max(timing.least), timing.outcome.c_str());
}

void run_benchmark(const Benchmark& benchmark) {
    Timing ours(benchmark.steps);
    Timing bullet(benchmark.steps);
    // In turns, so that a busy spell falls on both.
    for (int repeat = 0; repeat < repeats; ++repeat) {
        time_trial(benchmark.ours(), ours);
        time_trial(benchmark.bullet(), bullet);
    }
    std::printf("%s, %d steps: %.2f times Bullet's time\n", benchmark.name.c_str(), benchmark.steps,
                ours.mean() / bullet.mean());
    print_timing("Narrowscope", ours);
    print_timing("Bullet", bullet);
    std::fflush(stdout);
}

}  // namespace

double thread_milliseconds() {
    timespec now{};
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return 1e3 * static_cast<double>(now.tv_sec) + 1e-6 * static_cast<double>(now.tv_nsec);
}

}  // namespace narrowscope::bench

int main(int count, char** arguments) {
    using namespace narrowscope::bench;
    const std::vector<std::string> words(arguments + 1, arguments + count);
    std::ranges::sort(all_benchmarks(), {}, &Benchmark::name);
    bool ran = false;
    bool passed = true;
    for (const Benchmark& benchmark : all_benchmarks()) {
        const auto named = [&](const std::string& word) { return benchmark.name.find(word) != std::string::npos; };
        if (!words.empty() && std::ranges::none_of(words, named)) continue;
        if (benchmark.report)
            passed = benchmark.report() && passed;
        else
            run_benchmark(benchmark);
        ran = true;
    }
    if (ran) return passed ? 0 : 1;
    std::fputs("Usage: narrowscope-bench [WORD...], with words from these names:\n", stderr);
    for (const Benchmark& benchmark : all_benchmarks())
        std::fprintf(stderr, "  %s\n", benchmark.name.c_str());
    return 2;
}
