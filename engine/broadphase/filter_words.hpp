/// Filters as four 32-bit words, laid out as Unreal Engine 4 gives them to PhysX.
///
///     layout        word 0      word 1            word 2            word 3's channel field
///     object query  0           wanted channels   0                 0 single, 1 multi
///     trace query   1           blocked channels  touched channels  the trace's channel
///     shape         actor id    blocked channels  touched channels  its own channel
///     simulation    body index  blocked channels  component id      its own channel
#pragma once

#include "engine/broadphase/query_filter.hpp"

namespace narrowscope {

using FilterWords = std::array<std::uint32_t, 4>;

enum class WordLayout : std::uint8_t { object_query, trace_query, shape, simulation };

/// Word 3, from its highest bit down: six bits of ignore mask, five of channel and 21 of flags.
struct PackedWord {
    static constexpr unsigned mask_shift = 26;
    static constexpr unsigned channel_shift = 21;

    std::uint8_t mask = 0;
    Channel channel = 0;
    std::uint32_t flags = 0;

    bool operator==(const PackedWord&) const = default;
};

[[nodiscard]] std::uint32_t pack_word(const PackedWord& fields);
[[nodiscard]] PackedWord unpack_word(std::uint32_t word);

[[nodiscard]] FilterWords query_words(const QueryFilter& filter);
/// What queries see of a body. Bullet's group and mask have no place in the words.
[[nodiscard]] FilterWords shape_words(const Filter& filter, std::uint32_t actor_id);
/// What the solver sees of it. Touch is lost, so a trigger can only be told from its shape words.
[[nodiscard]] FilterWords simulation_words(const Filter& filter, std::uint32_t body_index, std::uint32_t component_id);

/// An object query if word 0 is 0, and otherwise a trace. The words do not say whether a trace is multi.
[[nodiscard]] QueryFilter query_from_words(const FilterWords& words);
[[nodiscard]] Filter shape_from_words(const FilterWords& words);
[[nodiscard]] Filter simulation_from_words(const FilterWords& words);

}  // namespace narrowscope
