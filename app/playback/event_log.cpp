#include "app/playback/event_log.hpp"

namespace narrowscope {
namespace {

/// Each with its share of its container.
constexpr std::size_t log_entry_bytes = sizeof(LogEntry) + 2;
constexpr std::size_t open_stay_bytes = 64;

ObjectId object_tagged(std::uint64_t tag) {
    return {static_cast<std::uint32_t>(tag)};
}

}  // namespace

std::size_t EventLog::memory_bytes() const {
    return entries_.size() * log_entry_bytes + open_stays_.size() * open_stay_bytes;
}

void EventLog::note_step(const World& world) {
    for (const WorldEvent& event : world.events())
        add({world.frame() - 1, event.kind, event.response, object_tagged(event.tag_a), object_tagged(event.tag_b)});
}

void EventLog::add(const LogEntry& entry) {
    if (entry.kind == EventKind::contact_end) open_stays_.erase({entry.a, entry.b});
    if (entry.kind == EventKind::contact_stay) {
        const auto [open, is_new] = open_stays_.try_emplace({entry.a, entry.b}, dropped_ + entries_.size());
        if (!is_new) {
            // A stay whose entry was dropped gets no new one: with more stays than the log holds, that would never end.
            if (open->second >= dropped_) ++entries_[open->second - dropped_].frames;
            return;
        }
    }
    entries_.push_back(entry);
}

void EventLog::cut_at(std::int64_t frame) {
    while (!entries_.empty() && entries_.back().frame >= frame)
        entries_.pop_back();
    start_ = std::min(start_, frame);
    open_stays_.clear();
    for (std::size_t index = 0; index < entries_.size(); ++index) {
        LogEntry& entry = entries_[index];
        if (entry.kind != EventKind::contact_stay || entry.frame + entry.frames < frame) continue;
        entry.frames = frame - entry.frame;
        open_stays_[{entry.a, entry.b}] = dropped_ + index;
    }
}

void EventLog::fit(std::size_t bytes) {
    while (entries_.size() > std::min(capacity, bytes / log_entry_bytes)) {
        start_ = entries_.front().frame + 1;
        entries_.pop_front();
        ++dropped_;
    }
}

}  // namespace narrowscope
