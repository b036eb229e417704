/// The hashes that a saved run carries, so that a replay anywhere else can be held to them.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace narrowscope {

struct Document;

struct RunHashes {
    std::int64_t interval = 1;
    /// `World::hash` at frames `interval`, twice that and so on, after each one's inputs.
    std::vector<std::uint64_t> values;

    [[nodiscard]] std::int64_t last_frame() const { return interval * static_cast<std::int64_t>(values.size()); }
    [[nodiscard]] std::optional<std::uint64_t> at(std::int64_t frame) const;
    [[nodiscard]] std::int64_t next_frame() const { return last_frame() + interval; }
    /// The hash of `next_frame`. When there are too many, every other one is dropped.
    void append(std::uint64_t hash);

    /// For the user, when `frame` is the first whose hash is not the stored one.
    [[nodiscard]] std::string difference_text(std::int64_t frame) const;

    bool operator==(const RunHashes&) const = default;
};

/// Each of these two replays the document.
[[nodiscard]] RunHashes hashes_of_run(const Document& document, std::int64_t steps);
/// The first frame, up to `steps`, whose hash is not the stored one.
[[nodiscard]] std::optional<std::int64_t> first_divergence(const Document& document, const RunHashes& stored,
                                                           std::int64_t steps);

}  // namespace narrowscope
