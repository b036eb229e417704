/// What happened to a manifold's points, frame by frame.
#pragma once

#include "engine/narrowphase/pair_trace.hpp"

#include <span>
#include <string>

namespace narrowscope {

/// "#3", or "candidate" for a point that never joined its manifold.
[[nodiscard]] std::string point_name(const Contact& contact);
[[nodiscard]] std::string_view title_of(PointFate fate);
/// The rule that decided the event, with its value and threshold.
[[nodiscard]] std::string rule_text(const PointEvent& event);

/// The same fate by the same rule in each of a run of frames.
struct PointSpell {
    std::int64_t first_frame = 0;
    std::int64_t last_frame = 0;
    PointEvent event;  ///< The last frame's.
};

struct PointLife {
    PartPair parts;
    std::uint32_t serial = 0;
    std::vector<PointSpell> spells;  ///< Oldest first, and never empty.
    bool is_present = true;          ///< False once it is dropped, or a new manifold has given its serial to another.

    [[nodiscard]] bool dropped() const { return spells.back().event.fate == PointFate::dropped; }
};

class ContactHistory {
public:
    /// Frames must come in rising order.
    void record(std::int64_t frame, const PairTrace& trace);

    /// In the order of their first events.
    [[nodiscard]] std::span<const PointLife> lives() const { return lives_; }

private:
    void add(std::int64_t frame, PartPair parts, const PointEvent& event);

    std::vector<PointLife> lives_;
};

}  // namespace narrowscope
