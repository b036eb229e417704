/// How long a seek takes, and how much memory a recording does. A paddle stirs the bodies, so that none falls asleep.
#include "app/playback/session.hpp"
#include "tests/benchmarks/benchmark.hpp"
#include "tests/support/documents.hpp"
#include "tests/support/random.hpp"

#include <cstdio>
#include <malloc.h>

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

/// By the allocator's count, which owes nothing to the recording's own.
std::size_t heap_bytes() {
    const struct mallinfo2 heap = mallinfo2();
    return heap.uordblks + heap.hblkhd;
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

/// Returns false if a seek arrived at other bits than those first played.
bool report_seeks(Session& session) {
    const Recording& recording = session.recording();
    bool exact = true;
    const auto time_seek = [&](std::int64_t frame) {
        const std::optional<std::uint64_t> played = recording.frames().hash_at(frame);
        const double start = thread_milliseconds();
        session.seek(frame);
        const double time = thread_milliseconds() - start;
        exact = exact && played == session.live().world.hash();
        return time;
    };
    session.seek(0);
    const double hardest = time_seek(hardest_frame(recording));
    testing::Random random(2);
    std::vector<double> times(60);
    for (double& time : times)
        time = time_seek(random.below(static_cast<int>(recording.end())));
    std::ranges::sort(times);
    std::printf("  budget %4.0f MiB: %3zu checkpoints, %5.1f MiB by its own count, %5.1f on the heap; seeks: median "
                "%3.0f ms, slowest %3.0f, hardest frame %3.0f; %s\n",
                mebibytes(recording.budget()), recording.checkpoints().size(), mebibytes(recording.memory().total()),
                mebibytes(heap_bytes_of(recording)), times[times.size() / 2], times.back(), hardest,
                exact ? "all bit-exact" : "NOT EXACT");
    std::fflush(stdout);
    return exact;
}

bool report_seeking() {
    Session session(stirred_pen(500));
    const double start = thread_milliseconds();
    session.seek(frames_a_minute);
    std::printf("playback/seek-500, 60 s of 500 bodies: %.2f ms a step with recording; it ends with %zu contacts\n",
                (thread_milliseconds() - start) / frames_a_minute, session.world().counts().contacts);
    bool passed = true;
    for (const std::size_t budget : {Recording::default_budget, Recording::default_budget / 4}) {
        session.recording().set_budget(budget);
        passed = report_seeks(session) && heap_bytes_of(session.recording()) <= budget && passed;
    }
    return passed;
}

bool report_long_run() {
    constexpr std::size_t budget = std::size_t{16} << 20U;
    Session session(stirred_pen(20), budget);
    const Recording& recording = session.recording();
    const std::size_t at_start = heap_bytes();
    std::printf("playback/memory, an hour of 20 bodies in %.0f MiB, with an edit in the past half way\n",
                mebibytes(budget));
    std::size_t peak = 0;
    for (std::int64_t minute = 1; minute <= 60; ++minute) {
        if (minute == 31) {
            session.seek(29 * frames_a_minute);
            if (!session.edit(SetVelocity{session.scene().bodies.back().id, {0, 3, 0}})) return false;
        }
        while (session.frame() < minute * frames_a_minute) {
            session.seek(session.frame() + 100);
            peak = std::max(peak, heap_bytes() - at_start);
        }
        if (minute != 1 && minute % 10 != 0) continue;
        std::printf("  minute %2d: %5.2f MiB by its own count, the heap has grown by %5.2f, at most %5.2f\n",
                    static_cast<int>(minute), mebibytes(recording.memory().total()), mebibytes(heap_bytes() - at_start),
                    mebibytes(peak));
        std::fflush(stdout);
    }
    return peak <= budget;
}

const Registered seek_benchmark({.name = "playback/seek-500", .report = report_seeking});
const Registered memory_benchmark({.name = "playback/memory", .report = report_long_run});

}  // namespace
}  // namespace narrowscope::bench
