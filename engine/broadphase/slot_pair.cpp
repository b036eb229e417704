#include "engine/broadphase/slot_pair.hpp"

#include <bit>

namespace narrowscope {

/// Most of what a search finds is cached already, and hashing those pairs is cheaper than sorting them.
void erase_known(std::vector<SlotPair>& found, std::span<const SlotPair> known) {
    static constexpr SlotPair vacant;
    thread_local std::vector<SlotPair> memory;
    memory.assign(std::bit_ceil(4 * known.size() + 1), vacant);
    const std::span table = memory;
    const auto place_of = [table](SlotPair pair) -> SlotPair& {
        constexpr std::uint64_t golden_ratio = 0x9E3779B97F4A7C15;
        const std::size_t mask = table.size() - 1;
        std::size_t at = ((std::uint64_t{pair.lower} * golden_ratio + pair.higher) * golden_ratio >> 32U) & mask;
        while (table[at] != pair && table[at] != vacant)
            at = (at + 1) & mask;
        return table[at];
    };
    for (const SlotPair pair : known)
        place_of(pair) = pair;
    std::erase_if(found, [&](SlotPair pair) { return place_of(pair) == pair; });
}

}  // namespace narrowscope
