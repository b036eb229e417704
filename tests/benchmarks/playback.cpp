/// How long a seek takes, and how much memory a recording does. A paddle stirs the bodies, so that none falls asleep.
#include "app/playback/session.hpp"
#include "tests/benchmarks/benchmark.hpp"
#include "tests/support/documents.hpp"
#include "tests/support/random.hpp"

namespace narrowscope::bench {
namespace {

constexpr std::int64_t frames_a_minute = 3'600;

/// Spheres, boxes and capsules in a pen, where they lie about two deep.
Document stirred_pen(int bodies) {
    Document document;
    const auto add = [&](const Geometry& geometry, const Vec3& position, Motion motion) -> BodyDescription& {
        const ObjectId id = document.new_id();
        BodyDescription body = testing::new_body(id, fmt::format("body {}", id.value), geometry, position);
        body.motion = motion;
        return document.scene.bodies.emplace_back(std::move(body));
    };
    const int across = static_cast<int>(std::ceil(std::sqrt(bodies / 5.0)));
    const Real half_width = 0.4 * across;
    add(Plane{}, Vec3{0}, Motion::fixed);
    for (const Real side : {-half_width - 0.5, half_width + 0.5}) {
        add(Box{{0.5, 4, half_width + 1}}, {side, 4, 0}, Motion::fixed);
        add(Box{{half_width + 1, 4, 0.5}}, {0, 4, side}, Motion::fixed);
    }
    add(Box{{half_width - 0.6, 0.3, 0.1}}, {0, 0.3, 0}, Motion::kinematic).angular_velocity = {0, 0.5, 0};

    const std::array<Geometry, 3> shapes{Sphere{0.25}, Box{Vec3{0.2}}, Capsule{0.15, 0.15}};
    testing::Random random(1);
    for (int index = 0; index < bodies; ++index) {
        const Vec3 cell{index % across, index / (across * across), index / across % across};
        const Vec3 position = 0.8 * cell + Vec3{0.4 - half_width, 1.2, 0.4 - half_width};
        add(shapes[static_cast<std::size_t>(index) % shapes.size()], position, Motion::dynamic).placement.rotation =
            random.rotation();
    }
    document.scene.settings.sleeping = false;
    return document;
}

double mebibytes(std::size_t bytes) {
    return static_cast<double>(bytes) / (1U << 20U);
}

/// What the allocator gives out for a copy of it.
std::size_t heap_bytes_of(const Recording& recording) {
    const std::size_t before = heap_bytes();
    const Recording copy = recording;  // NOLINT(performance-unnecessary-copy-initialization): the copy is weighed.
    return heap_bytes() - before;
}

/// The frame that is the most work to reach from its checkpoint.
std::int64_t hardest_frame(const Recording& recording) {
    std::int64_t hardest = 0;
    double most = 0;
    for (std::int64_t frame = 0; frame <= recording.end(); ++frame) {
        const FrameHistory& frames = recording.frames();
        const double work =
            frames.work_before(frame) - frames.work_before(recording.checkpoint_for(frame).world.frame());
        if (work <= most) continue;
        most = work;
        hardest = frame;
    }
    return hardest;
}

/// It fails if a seek arrives at other bits than those first played, or the recording passes its budget.
void report_seeks(Session& session, std::size_t budget, Report& report) {
    Recording& recording = session.recording();
    recording.set_budget(budget);
    const auto time_seek = [&](std::int64_t frame) {
        const std::optional<std::uint64_t> played = recording.frames().hash_at(frame);
        const double start = processor_milliseconds();
        session.seek(frame);
        const double time = processor_milliseconds() - start;
        report.passed = report.passed && played == session.live().world.hash();
        return time;
    };
    session.seek(0);
    const double hardest = time_seek(hardest_frame(recording));
    testing::Random random(2);
    std::vector<double> times(60);
    for (double& time : times)
        time = time_seek(random.below(static_cast<int>(recording.end())));
    const auto add = [&](const char* what, double value) {
        report.figures.emplace_back(fmt::format("budget of {} MiB: {}", budget >> 20U, what), value);
    };
    add("MiB on the heap", mebibytes(heap_bytes_of(recording)));
    add("median seek in ms", median(times));
    add("slowest seek in ms", std::max(hardest, std::ranges::max(times)));
    report.passed = report.passed && heap_bytes_of(recording) <= budget;
}

/// A minute of 500 bodies.
Report report_seeking(bool quick) {
    Session session(stirred_pen(quick ? 20 : 500));
    session.seek(quick ? 200 : frames_a_minute);
    Report report;
    for (const std::size_t budget : {Recording::default_budget, Recording::default_budget / 4})
        report_seeks(session, budget, report);
    return report;
}

/// An hour of 20 bodies in the smallest budget, with an edit in the past half way.
Report report_long_run(bool quick) {
    constexpr std::size_t budget = std::size_t{16} << 20U;
    const std::int64_t frames = (quick ? 1 : 60) * frames_a_minute;
    Session session(stirred_pen(20), budget);
    const std::size_t at_start = heap_bytes();
    std::size_t peak = 0;
    const auto play_to = [&](std::int64_t end) {
        while (session.frame() < end) {
            session.seek(session.frame() + 100);
            peak = std::max(peak, heap_bytes() - at_start);
        }
    };
    play_to(frames / 2);
    session.seek(frames / 2 - frames / 60);
    const bool edited = session.edit(SetVelocity{session.scene().bodies.back().id, {0, 3, 0}}).has_value();
    play_to(frames);
    return {{{"budget in MiB", mebibytes(budget)}, {"most growth of the heap in MiB", mebibytes(peak)}},
            edited && peak <= budget};
}

const Registered playback_benchmarks{{.name = "playback/seek-500", .report = report_seeking},
                                     {.name = "playback/memory", .report = report_long_run}};

}  // namespace
}  // namespace narrowscope::bench
