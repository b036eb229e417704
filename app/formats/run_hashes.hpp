/// The hashes that a saved run carries, so that a replay anywhere else can be held to them.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace narrowscope {

struct RunHashes {
    std::int64_t interval = 1;
    /// `World::hash` at frames `interval`, twice that and so on, after each one's inputs.
    std::vector<std::uint64_t> values;

    [[nodiscard]] std::int64_t last_frame() const { return interval * static_cast<std::int64_t>(values.size()); }
    [[nodiscard]] std::optional<std::uint64_t> at(std::int64_t frame) const;
    /// Call it for rising frames. It keeps those that fall on the interval, which doubles when there are too many.
    void note(std::int64_t frame, std::uint64_t hash);
    /// Whether `note` would keep this frame.
    [[nodiscard]] bool wants(std::int64_t frame) const { return frame == last_frame() + interval; }

    /// For the user, when `frame` is the first whose hash is not the stored one.
    [[nodiscard]] std::string difference_text(std::int64_t frame) const;

    bool operator==(const RunHashes&) const = default;
};

}  // namespace narrowscope
