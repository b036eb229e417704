/// A benchmark is one job, set up for this engine and for a peer. To add one, put a file in this folder that defines a
/// `const Registered` for it.
#pragma once

#include <functional>
#include <string>
#include <vector>

namespace narrowscope::bench {

/// One engine's side of a comparison, ready to run once.
struct Trial {
    std::function<void()> run;
    /// Afterwards, and not timed: speed means nothing if the two sides did different work.
    std::function<double()> error;
};

using MakeTrial = std::function<Trial()>;

struct Comparison {
    std::string work;        ///< What a time is for: "pair", "step".
    double count = 1;        ///< How many of those one trial does.
    std::string error_unit;  ///< What an error measures.
    MakeTrial ours;
    std::vector<MakeTrial> bullet;  ///< Its modes. The fastest counts.
};

/// For a job that no peer does.
struct Report {
    std::vector<std::pair<std::string, double>> figures;
    bool passed = true;  ///< False if a promise that does not depend on the machine's speed was broken.
};

/// Each function takes whether to be quick, and one of the two is set.
struct Benchmark {
    std::string name;
    double target = 0;  ///< Bullet's time over ours.
    std::function<Comparison(bool)> compare;
    std::function<Report(bool)> report;
};

/// The thread's own time, which other programs on the machine barely disturb, with that of its finished children.
[[nodiscard]] double processor_milliseconds();
[[nodiscard]] double clock_milliseconds();
/// By the allocator's count.
[[nodiscard]] std::size_t heap_bytes();
/// Calls of `operator new` so far, on this thread.
[[nodiscard]] std::size_t allocations();
[[nodiscard]] double median(std::vector<double> values);

inline std::vector<Benchmark>& all_benchmarks() {
    static std::vector<Benchmark> benchmarks;
    return benchmarks;
}

struct Registered {
    Registered(std::initializer_list<Benchmark> benchmarks) {
        all_benchmarks().insert(all_benchmarks().end(), benchmarks);
    }
};

}  // namespace narrowscope::bench
