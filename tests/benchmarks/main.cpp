#include "app/formats/json.hpp"
#include "engine/core/threads.hpp"
#include "tests/benchmarks/benchmark.hpp"

#include <cstdio>

namespace narrowscope::bench {
namespace {

struct Options {
    bool json = false;
    bool quick = false;
    std::vector<std::string> words;
};

struct Side {
    std::vector<double> times;  ///< One for each round, in ms.
    double error = 0;

    void run_round(const MakeTrial& make) {
        const Trial trial = make();
        const double start = processor_milliseconds();
        trial.run();
        times.push_back(processor_milliseconds() - start);
        if (times.size() == 1) error = trial.error();
    }
};

Json run_comparison(const Benchmark& benchmark, const Options& options) {
    const Comparison job = benchmark.compare(options.quick);
    Side ours;
    std::vector<Side> modes(job.bullet.size());
    // In turns, so that a busy spell falls on both. Short jobs get more rounds.
    constexpr double patience_ms = 4000;
    const double start = clock_milliseconds();
    for (int round = 0; round < (options.quick ? 1 : 9) && (round < 3 || clock_milliseconds() - start < patience_ms);
         ++round) {
        ours.run_round(job.ours);
        for (std::size_t mode = 0; mode < modes.size(); ++mode)
            modes[mode].run_round(job.bullet[mode]);
    }
    const Side& bullet = *std::ranges::min_element(modes, {}, [](const Side& side) { return median(side.times); });
    std::vector<double> ratios;
    for (std::size_t round = 0; round < bullet.times.size(); ++round)
        ratios.push_back(bullet.times[round] / ours.times[round]);
    return {{"name", benchmark.name},
            {"ratio", median(ratios)},
            {"target", benchmark.target},
            {"rounds", ratios.size()},
            {"per", job.work},
            {"microseconds", 1e3 * median(ours.times) / job.count},
            {"bullet_microseconds", 1e3 * median(bullet.times) / job.count},
            {"error_unit", job.error_unit},
            {"error", ours.error},
            {"bullet_error", bullet.error},
            {"passed", ours.error <= bullet.error}};
}

Json run_report(const Benchmark& benchmark, const Options& options) {
    const Report report = benchmark.report(options.quick);
    Json figures = Json::object();
    for (const auto& [name, value] : report.figures)
        figures[name] = value;
    return {{"name", benchmark.name}, {"figures", figures}, {"passed", report.passed}};
}

void print_result(const Json& result) {
    const auto number = [&](const char* key) { return result[key].get<double>(); };
    const auto word = [&](const char* key) { return result[key].get<std::string>(); };
    fmt::print("{:<26}", word("name"));
    if (result.contains("ratio"))
        fmt::print("{:5.2f} times Bullet (target {:g}); {:.5g} against {:.5g} µs a {}; {}: {:.2g} against {:.2g}",
                   number("ratio"), number("target"), number("microseconds"), number("bullet_microseconds"),
                   word("per"), word("error_unit"), number("error"), number("bullet_error"));
    fmt::print("{}\n", result["passed"].get<bool>() ? "" : "  FAILED");
    const Json figures = result.value("figures", Json::object());
    for (auto figure = figures.begin(); figure != figures.end(); ++figure)
        fmt::print("  {:<44} {:.4g}\n", figure.key(), figure->get<double>());
    std::fflush(stdout);
}

int print_usage(std::FILE* stream, int status) {
    fmt::print(stream,
               "Usage: narrowscope-bench [--json] [--quick] [WORD...]\n"
               "Runs the benchmarks whose names hold one of the words, or all of them. The exit status is 1 if\n"
               "an answer is worse than Bullet's, and never depends on a time. --quick makes the jobs small.\n");
    for (const Benchmark& benchmark : all_benchmarks())
        fmt::print(stream, "  {}\n", benchmark.name);
    return status;
}

int run_benchmarks(const std::vector<std::string>& arguments) {
    std::ranges::sort(all_benchmarks(), {}, &Benchmark::name);
    Options options;
    for (const std::string& word : arguments) {
        const auto is_named = [&](const Benchmark& benchmark) {
            return benchmark.name.find(word) != std::string::npos;
        };
        if (word == "--help" || word == "-h") return print_usage(stdout, 0);
        if (word == "--json")
            options.json = true;
        else if (word == "--quick")
            options.quick = true;
        else if (std::ranges::any_of(all_benchmarks(), is_named))
            options.words.push_back(word);
        else
            return print_usage(stderr, 2);
    }
    Json results = Json::array();
    bool passed = true;
    for (const Benchmark& benchmark : all_benchmarks()) {
        const auto named = [&](const std::string& word) { return benchmark.name.find(word) != std::string::npos; };
        if (!options.words.empty() && std::ranges::none_of(options.words, named)) continue;
        with_threads(1, [&] {
            results.push_back(benchmark.compare ? run_comparison(benchmark, options) : run_report(benchmark, options));
        });
        passed = passed && results.back()["passed"].get<bool>();
        if (!options.json) print_result(results.back());
    }
    if (options.json) fmt::print("{}\n", compact_json({{"quick", options.quick}, {"benchmarks", results}}));
    return passed ? 0 : 1;
}

}  // namespace
}  // namespace narrowscope::bench

int main(int count, char** arguments) {
    return narrowscope::bench::run_benchmarks({arguments + 1, arguments + count});
}
