#include "app/explain/contact_history.hpp"

#include "app/explain/wording.hpp"

#include <fmt/format.h>

namespace narrowscope {

std::string point_name(const Contact& contact) {
    return contact.serial == 0 ? "candidate" : fmt::format("#{}", contact.serial);
}

std::string_view title_of(PointFate fate) {
    switch (fate) {
    case PointFate::created: return "created";
    case PointFate::matched: return "matched";
    case PointFate::replaced: return "replaced";
    case PointFate::kept: return "kept";
    case PointFate::dropped: return "dropped";
    }
    return "";
}

std::string rule_text(const PointEvent& event) {
    const std::string value = length_text(event.value);
    const std::string limit = length_text(event.threshold);
    switch (event.rule) {
    case PointRule::no_neighbour:
        return std::isinf(event.value) ? "there was no old point to match"
                                       : fmt::format("the nearest old point was {} away, beyond {}", value, limit);
    case PointRule::same_feature:
        return fmt::format("the same corners and edges made it, {} away, within {}", value, limit);
    case PointRule::nearest: return fmt::format("the nearest old point was {} away, within {}", value, limit);
    case PointRule::still_valid: return fmt::format("its gap and slide were at most {}, within {}", value, limit);
    case PointRule::gap: return fmt::format("its gap of {} was beyond {}", value, limit);
    case PointRule::slide: return fmt::format("it had slid {}, beyond {}", value, limit);
    case PointRule::reduction: return "four other points span more area";
    case PointRule::not_in_patch: return "the new patch has no point for it";
    }
    return "";
}

void ContactHistory::record(std::int64_t frame, const PairTrace& trace) {
    for (const LeafTrace& leaf : trace.leaves)
        for (const PointEvent& event : leaf.events)
            add(frame, {leaf.a.part, leaf.b.part}, event);
    // These events do not name their parts, but no leaf of this frame has touched the points that they end.
    for (const PointEvent& event : trace.out_of_reach) {
        const auto ended = std::find_if(lives_.begin(), lives_.end(), [&](const PointLife& life) {
            return life.is_present && life.serial == event.contact.serial && life.spells.back().last_frame < frame;
        });
        if (ended == lives_.end()) continue;
        ended->spells.push_back({frame, frame, event});
        ended->is_present = false;
    }
}

void ContactHistory::add(std::int64_t frame, PartPair parts, const PointEvent& event) {
    if (event.contact.serial == 0) return;
    const auto found = std::find_if(lives_.rbegin(), lives_.rend(), [&](const PointLife& life) {
        return life.serial == event.contact.serial && life.parts == parts;
    });
    // A manifold that is made again numbers its points from the start.
    if (found == lives_.rend() || found->dropped() || event.fate == PointFate::created) {
        if (found != lives_.rend()) found->is_present = false;
        lives_.push_back({parts, event.contact.serial, {{frame, frame, event}}, event.fate != PointFate::dropped});
        return;
    }
    found->is_present = event.fate != PointFate::dropped;
    std::vector<PointSpell>& spells = found->spells;
    // A point is refreshed and then replaced within one frame; only the outcome is news.
    if (spells.back().first_frame == frame && spells.back().event.fate == PointFate::kept && spells.size() > 1)
        spells.pop_back();
    if (spells.back().event.fate == event.fate && spells.back().event.rule == event.rule) {
        spells.back().last_frame = frame;
        spells.back().event = event;
    } else {
        spells.push_back({frame, frame, event});
    }
}

}  // namespace narrowscope
