/// A few numbers about every step of a run, in bounded memory.
#pragma once

#include "engine/world/world.hpp"

#include <deque>

namespace narrowscope {

/// Milliseconds by the clock, indexed by `Phase`.
using PhaseTimes = std::array<float, all_phases.size()>;

/// `World::advance_phase`, noting how long it took.
void advance_timed(World& world, PhaseTimes& times);
/// `World::step`, noting how long each remaining phase took.
void step_timed(World& world, PhaseTimes& times);

/// What a timeline marks: one bit each.
namespace frame_event {
inline constexpr std::uint8_t contact_begin = 1;
inline constexpr std::uint8_t contact_end = 2;
inline constexpr std::uint8_t trigger = 4;  ///< Entered or left.
inline constexpr std::uint8_t sleep = 8;
inline constexpr std::uint8_t wake = 16;

/// 0 for an event that is not marked.
[[nodiscard]] std::uint8_t of(const WorldEvent& event);
}  // namespace frame_event

/// Of one step, or of several in a row: then each count and time is the largest among them.
struct FrameRecord {
    std::uint64_t hash = 0;  ///< Of the world at the start of the first, after its inputs.
    std::uint32_t awake = 0;
    std::uint32_t pairs = 0;
    std::uint32_t tested = 0;
    std::uint32_t contacts = 0;
    std::uint32_t impacts = 0;  ///< Pairs that began to touch.
    std::uint8_t events = 0;    ///< `frame_event` bits.
    PhaseTimes times{};
    float step_time = 0;
    double work = 0;  ///< Of the whole run up to the end of the last: an estimate from counts, in no unit.

    /// Becomes the record of its own steps and those that follow them.
    void absorb(const FrameRecord& later);
};

/// The counts and events of the step that the world is in, or has just finished.
[[nodiscard]] FrameRecord record_of(const World& world);

/// One record a step while they fit. After that neighbours are merged, so a record covers 2 steps, then 4, and so on.
class FrameHistory {
public:
    /// The first frame whose step has not been recorded.
    [[nodiscard]] std::int64_t end() const { return end_; }
    /// Record `i` begins at frame `i * stride()`.
    [[nodiscard]] const std::deque<FrameRecord>& records() const { return records_; }
    [[nodiscard]] std::int64_t stride() const { return stride_; }
    /// The frame must be before `end()`.
    [[nodiscard]] const FrameRecord& at(std::int64_t frame) const;
    /// What `replay(document, frame)` hashes to. Known at `end()`, and at the multiples of `stride()` before it.
    [[nodiscard]] std::optional<std::uint64_t> hash_at(std::int64_t frame) const;
    /// The effort of replaying from frame 0 to this one.
    [[nodiscard]] double work_before(std::int64_t frame) const;
    [[nodiscard]] std::size_t memory_bytes() const;

    /// The world is at frame `end()`, after its inputs.
    void note_start(const World& world) { end_hash_ = world.hash(); }
    /// The world has just made the step from `end()`.
    void note_step(const World& world, const PhaseTimes& times);
    void cut_at(std::int64_t frame);
    void fit(std::size_t bytes);

private:
    std::deque<FrameRecord> records_;
    std::int64_t stride_ = 1;
    std::int64_t end_ = 0;
    std::optional<std::uint64_t> end_hash_;
};

}  // namespace narrowscope
