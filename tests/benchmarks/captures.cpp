/// Opening, seeking in and auditing a capture of a gigabyte.
#include "app/explain/audit/audit.hpp"
#include "tests/benchmarks/benchmark.hpp"
#include "tests/support/random.hpp"
#include "tests/support/scratch_folder.hpp"

#include <fmt/format.h>

namespace narrowscope::bench {
namespace {

/// Crates that stand on a floor, each with its four right contacts in every frame.
void write_standing_crates(const std::filesystem::path& file, std::size_t bytes) {
    constexpr int crates = 200;
    std::ofstream out(file);
    out << R"({"format": "narrowscope-capture", "version": 1, "engine": "A benchmark"})" << '\n'
        << R"({"type": "shape", "name": "crate", "shape": {"type": "box", "half_extents": [0.5, 0.5, 0.5]}})" << '\n'
        << R"({"type": "body", "name": "floor", "shape": {"type": "plane"}})" << '\n';
    std::vector<std::string> poses;
    std::vector<std::string> contacts;
    for (int crate = 0; crate < crates; ++crate) {
        out << fmt::format(R"({{"type": "body", "name": "crate {}", "shape": "crate"}})", crate) << '\n';
        poses.push_back(fmt::format(R"({{"body": "crate {}", "position": [{}, 0.499, 0]}})", crate, 2 * crate));
        for (const Vec2 corner : {Vec2{-0.5, -0.5}, Vec2{-0.5, 0.5}, Vec2{0.5, -0.5}, Vec2{0.5, 0.5}})
            contacts.push_back(fmt::format(
                R"({{"a": "crate {}", "b": "floor", "point_b": [{}, 0, {}], "normal": [0, 1, 0], "distance": -0.001}})",
                crate, 2 * crate + corner.x, corner.y));
    }
    const std::string frame = fmt::format(R"({{"type": "frame", "poses": [{}], "contacts": [{}]}})",
                                          fmt::join(poses, ", "), fmt::join(contacts, ", "));
    for (std::size_t written = 0; written < bytes; written += frame.size() + 1)
        out << frame << '\n';
}

Report report_capture(bool quick) {
    const testing::ScratchFolder folder;
    const std::filesystem::path file = folder.path() / "crates.jsonl";
    write_standing_crates(file, quick ? 1'000'000 : 1'000'000'000);

    const std::size_t heap_before = heap_bytes();
    std::size_t most_heap = heap_before;
    const auto timed = [&](const auto& work) {
        const double start = processor_milliseconds();
        work();
        const double time = processor_milliseconds() - start;
        most_heap = std::max(most_heap, heap_bytes());
        return time;
    };
    Capture::Shared capture;
    const double opening = timed([&] { capture = Capture::open(file).value(); });
    testing::Random random(1);
    std::vector<double> seeks(20);
    CapturedFrame frame;
    for (double& seek : seeks)
        seek = timed([&] { frame = capture->frame(random.below(static_cast<int>(capture->frame_count()))).value(); });
    Audit audit;
    double auditing = 0;
    bool readable = true;
    while (readable && audit.frames_done() < capture->frame_count())
        auditing += timed([&] { readable = audit.advance(*capture, 0.5).has_value(); });
    return {{{"frames", static_cast<double>(capture->frame_count())},
             {"seconds to open", opening / 1e3},
             {"median seek in ms", median(seeks)},
             {"seconds to audit", auditing / 1e3},
             {"most heap in MB", static_cast<double>(most_heap - heap_before) / 1e6}},
            readable && audit.total() == 0};
}

const Registered capture_benchmarks{{.name = "capture/1gb", .report = report_capture}};

}  // namespace
}  // namespace narrowscope::bench
