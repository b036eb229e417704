/// Names for things in a world that stay valid when the world is copied.
#pragma once

#include <compare>
#include <cstdint>

namespace narrowscope {

/// A rigid or soft body: its slot, and which of that slot's tenants it is.
struct BodyId {
    static constexpr std::uint32_t no_slot = 0xFFFFFFFF;

    std::uint32_t index = no_slot;
    std::uint32_t generation = 0;

    [[nodiscard]] bool valid() const { return index != no_slot; }
    auto operator<=>(const BodyId&) const = default;
};

/// One convex piece of a shape; -1 where a level does not apply.
struct Part {
    std::int32_t child = -1;     ///< Of a compound.
    std::int32_t triangle = -1;  ///< Of a mesh or heightfield.

    auto operator<=>(const Part&) const = default;
};

struct PartPair {
    Part a;
    Part b;

    auto operator<=>(const PartPair&) const = default;
};

}  // namespace narrowscope
