/// A benchmark is one job, set up for this engine and for a peer. To add one, put a file in this folder that defines a
/// `const Registered` for it.
#pragma once

#include <functional>
#include <string>
#include <vector>

namespace narrowscope::bench {

/// One engine's side of a benchmark, ready to run. Only `step` is timed.
struct Trial {
    std::function<void()> step;
    /// What came of it, in a few words: speed means nothing if the two sides did different work.
    std::function<std::string()> outcome;
};

struct Benchmark {
    std::string name;
    int steps = 1;
    std::function<Trial()> ours;
    std::function<Trial()> bullet;
    /// In place of the two trials, for a job that no peer does. It prints its own figures, and returns false if a
    /// promise that does not depend on the machine's speed was broken.
    std::function<bool()> report;
};

/// The thread's own time, which other programs on the machine barely disturb.
[[nodiscard]] double thread_milliseconds();

inline std::vector<Benchmark>& all_benchmarks() {
    static std::vector<Benchmark> benchmarks;
    return benchmarks;
}

struct Registered {
    explicit Registered(Benchmark benchmark) { all_benchmarks().push_back(std::move(benchmark)); }
};

}  // namespace narrowscope::bench
