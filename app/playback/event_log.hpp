/// The latest events of a run.
#pragma once

#include "app/document/object_id.hpp"
#include "engine/world/world.hpp"

#include <deque>
#include <map>

namespace narrowscope {

struct LogEntry {
    std::int64_t frame = 0;
    EventKind kind = EventKind::contact_begin;
    Response response = Response::block;
    ObjectId a;
    ObjectId b;               ///< Invalid for `sleep` and `wake`.
    std::int64_t frames = 1;  ///< A contact's stay events, from `frame` on, are one entry.
};

class EventLog {
public:
    static constexpr std::size_t capacity = 50'000;

    [[nodiscard]] const std::deque<LogEntry>& entries() const { return entries_; }  ///< Oldest first.
    [[nodiscard]] std::int64_t start() const { return start_; }                     ///< It is whole from this frame on.
    [[nodiscard]] std::size_t memory_bytes() const;

    /// Adds the events of the step that the world has just made.
    void note_step(const World& world);
    void cut_at(std::int64_t frame);
    /// Drops the oldest entries beyond `capacity`, or beyond that many bytes.
    void fit(std::size_t bytes);

private:
    void add(const LogEntry& entry);

    std::deque<LogEntry> entries_;
    std::int64_t start_ = 0;
    std::size_t dropped_ = 0;
    /// The entry of each stay that may still grow, counting the dropped entries too.
    std::map<std::pair<ObjectId, ObjectId>, std::size_t> open_stays_;
};

}  // namespace narrowscope
