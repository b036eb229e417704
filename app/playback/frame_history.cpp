#include "app/playback/frame_history.hpp"

#include <chrono>
#include <numeric>

namespace narrowscope {
namespace {

/// A timeline reads them all for each picture.
constexpr std::size_t most_records = std::size_t{1} << 18U;
constexpr std::size_t least_records = 16;
/// With its share of the deque's blocks and index.
constexpr std::size_t record_bytes = sizeof(FrameRecord) + 8;

/// Counts stand in for the clock, so that a busy machine does not change where checkpoints go.
double work_of_step(const World& world) {
    const PhaseCounts& counts = world.counts();
    std::size_t work = world.bodies().size() + counts.pairs + 8 * (counts.awake_bodies + counts.pairs_tested) +
                       16 * counts.contacts_solved;
    for (const BodyId id : world.bodies())
        if (const SoftBody* body = world.soft(id)) work += 16 * body->nodes.size();
    return static_cast<double>(work + 1);
}

}  // namespace

void advance_timed(World& world, PhaseTimes& times) {
    float& time = times[static_cast<std::size_t>(world.next_phase())];
    const auto start = std::chrono::steady_clock::now();
    world.advance_phase();
    time = std::chrono::duration<float, std::milli>(std::chrono::steady_clock::now() - start).count();
}

void step_timed(World& world, PhaseTimes& times) {
    const std::int64_t frame = world.frame();
    while (world.frame() == frame)
        advance_timed(world, times);
}

std::uint8_t frame_event::of(const WorldEvent& event) {
    const bool is_trigger = event.response == Response::touch;
    switch (event.kind) {
    case EventKind::contact_begin: return is_trigger ? trigger : contact_begin;
    case EventKind::contact_end: return is_trigger ? trigger : contact_end;
    case EventKind::sleep: return sleep;
    case EventKind::wake: return wake;
    default: return 0;
    }
}

void FrameRecord::absorb(const FrameRecord& later) {
    for (const auto count : {&FrameRecord::awake, &FrameRecord::pairs, &FrameRecord::tested, &FrameRecord::contacts,
                             &FrameRecord::impacts})
        this->*count = std::max(this->*count, later.*count);
    for (std::size_t phase = 0; phase < times.size(); ++phase)
        times[phase] = std::max(times[phase], later.times[phase]);
    step_time = std::max(step_time, later.step_time);
    events |= later.events;
    work = later.work;
}

FrameRecord record_of(const World& world) {
    const PhaseCounts& counts = world.counts();
    FrameRecord record{.awake = static_cast<std::uint32_t>(counts.awake_bodies),
                       .pairs = static_cast<std::uint32_t>(counts.pairs),
                       .tested = static_cast<std::uint32_t>(counts.pairs_tested),
                       .contacts = static_cast<std::uint32_t>(counts.contacts)};
    for (const WorldEvent& event : world.events()) {
        if (event.kind == EventKind::contact_begin) ++record.impacts;
        record.events |= frame_event::of(event);
    }
    return record;
}

const FrameRecord& FrameHistory::at(std::int64_t frame) const {
    assert(frame >= 0 && frame < end_);
    return records_[static_cast<std::size_t>(frame / stride_)];
}

std::optional<std::uint64_t> FrameHistory::hash_at(std::int64_t frame) const {
    if (frame == end_) return end_hash_;
    if (frame < 0 || frame > end_ || frame % stride_ != 0) return std::nullopt;
    return at(frame).hash;
}

double FrameHistory::work_before(std::int64_t frame) const {
    frame = std::min(frame, end_);
    if (frame == 0) return 0;
    const std::int64_t first = (frame - 1) / stride_ * stride_;
    const double before = first == 0 ? 0 : at(first - 1).work;
    const auto share = static_cast<double>(frame - first) / static_cast<double>(std::min(stride_, end_ - first));
    return before + share * (at(first).work - before);
}

std::size_t FrameHistory::memory_bytes() const {
    return records_.size() * record_bytes;
}

void FrameHistory::note_step(const World& world, const PhaseTimes& times) {
    assert(end_hash_ && world.frame() == end_ + 1);
    FrameRecord record = record_of(world);
    record.hash = std::exchange(end_hash_, std::nullopt).value_or(0);
    record.times = times;
    record.step_time = std::accumulate(times.begin(), times.end(), 0.0F);
    record.work = work_before(end_) + work_of_step(world);
    if (end_++ % stride_ == 0)
        records_.push_back(record);
    else
        records_.back().absorb(record);
}

void FrameHistory::cut_at(std::int64_t frame) {
    if (frame > end_) return;
    end_hash_.reset();
    if (frame == end_) return;
    const double work = work_before(frame);
    end_ = frame;
    records_.resize(static_cast<std::size_t>((frame + stride_ - 1) / stride_));
    // A merged record cannot be split, and must not show what no longer happens.
    if (frame % stride_ != 0) records_.back() = {.hash = records_.back().hash, .work = work};
}

void FrameHistory::fit(std::size_t bytes) {
    while (records_.size() > std::clamp(bytes / record_bytes, least_records, most_records)) {
        for (std::size_t index = 0; index < records_.size(); ++index) {
            if (index % 2 == 0)
                records_[index / 2] = records_[index];
            else
                records_[index / 2].absorb(records_[index]);
        }
        records_.resize((records_.size() + 1) / 2);
        stride_ *= 2;
    }
}

}  // namespace narrowscope
