/// Two bodies by their slots: what a search finds, before it is known to be new.
#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

namespace narrowscope {

/// The same in either order.
struct SlotPair {
    std::uint32_t lower = 0;
    std::uint32_t higher = 0;

    [[nodiscard]] static SlotPair of(std::uint32_t a, std::uint32_t b) { return {std::min(a, b), std::max(a, b)}; }
    bool operator==(const SlotPair&) const = default;
};

/// Takes the `known` pairs out of `found`, and keeps the order of the rest. No pair may hold one slot twice.
void erase_known(std::vector<SlotPair>& found, std::span<const SlotPair> known);

}  // namespace narrowscope
