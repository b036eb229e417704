/// The selection's distance, impulse, iterations and energy through a recorded run. Nothing is stored for an object
/// until it is selected: the run is replayed to measure it, a frame at a time.
#pragma once

#include "app/playback/checkpoints.hpp"

namespace narrowscope {

/// Of one step. Where several share a sample: the least distance, and the largest of the rest. A number that does not
/// apply, as when its object is not in the scene, is NaN.
///
/// Two bodies are a pair, and only what passes between them counts. For other numbers of bodies, every pair that holds
/// one counts. With nothing selected, only the energies are measured, of the whole scene.
struct TrackSample {
    static constexpr Real none = std::numeric_limits<Real>::quiet_NaN();

    Real distance = none;     ///< Signed, at the step's start: a pair's gap, the deepest contact, or a cast's block.
    Real impulse = none;      ///< The sum along the contacts' normals, in N s.
    Real iterations = none;   ///< Of the narrowphase's algorithms, summed over the parts tested. Rigid pairs only.
    Real kinetic = none;      ///< At the step's start, in J.
    Real energy = none;       ///< Kinetic, plus that of gravity, which is 0 at the origin.
    std::uint32_t steps = 0;  ///< How many have been measured.
    std::uint8_t events = 0;  ///< `frame_event` bits.

    void absorb(const TrackSample& other);
};

/// Makes one step, from a frame's start after its inputs.
[[nodiscard]] TrackSample measure_step(LiveScene& run, std::span<const ObjectId> objects);

class SelectionTrack {
public:
    [[nodiscard]] const std::vector<ObjectId>& objects() const { return objects_; }
    /// Laid out like `FrameHistory::records`, but may be shorter.
    [[nodiscard]] const std::deque<TrackSample>& samples() const { return samples_; }
    [[nodiscard]] std::int64_t steps_measured() const { return steps_measured_; }
    /// Without the one world that it replays in.
    [[nodiscard]] std::size_t memory_bytes() const { return samples_.size() * (sizeof(TrackSample) + 8); }

    /// Starts again if the objects, or the history's stride, are not those of the samples.
    void follow(std::span<const ObjectId> objects, const FrameHistory& frames);
    /// Measures the first missing step at or after `from`, or else the first of all, or replays one step towards it.
    /// Returns false if none is missing.
    bool advance(const Document& document, const Checkpoints& checkpoints, const FrameHistory& frames,
                 std::int64_t from);
    void cut_at(std::int64_t frame);

private:
    [[nodiscard]] std::int64_t next_missing(std::int64_t from, std::int64_t end) const;

    std::vector<ObjectId> objects_;
    std::deque<TrackSample> samples_;
    std::int64_t stride_ = 1;
    std::int64_t steps_measured_ = 0;
    std::optional<LiveScene> run_;  ///< Before its frame's inputs.
    std::int64_t from_ = 0;
    std::int64_t missing_after_ = 0;  ///< No step from `from_` to this one is missing.
    std::int64_t first_missing_ = 0;  ///< No step before this one is.
};

}  // namespace narrowscope
