#include "engine/broadphase/filter_words.hpp"

namespace narrowscope {
namespace {

constexpr std::uint32_t flag_bits = (1U << PackedWord::channel_shift) - 1;

std::uint32_t last_word_of(const Filter& filter) {
    return pack_word({filter.mask, filter.channel, filter.flags});
}

}  // namespace

std::uint32_t pack_word(const PackedWord& fields) {
    assert(fields.mask < 64 && fields.channel < channel_count && fields.flags <= flag_bits);
    return std::uint32_t{fields.mask} << PackedWord::mask_shift |
           std::uint32_t{fields.channel} << PackedWord::channel_shift | fields.flags;
}

PackedWord unpack_word(std::uint32_t word) {
    return {static_cast<std::uint8_t>(word >> PackedWord::mask_shift),
            static_cast<Channel>((word >> PackedWord::channel_shift) % channel_count), word & flag_bits};
}

FilterWords query_words(const QueryFilter& filter) {
    if (filter.by_object_type)
        return {0, filter.object_types, 0,
                pack_word({filter.mask, static_cast<Channel>(filter.multi), filter.geometry})};
    return {1, filter.blocks, filter.touches, pack_word({filter.mask, filter.channel, filter.geometry})};
}

FilterWords shape_words(const Filter& filter, std::uint32_t actor_id) {
    return {actor_id, filter.blocks, filter.touches, last_word_of(filter)};
}

FilterWords simulation_words(const Filter& filter, std::uint32_t body_index, std::uint32_t component_id) {
    return {body_index, filter.blocks, component_id, last_word_of(filter)};
}

QueryFilter query_from_words(const FilterWords& words) {
    const PackedWord last = unpack_word(words[3]);
    const std::uint32_t geometry = last.flags & (filter_flag::simple_geometry | filter_flag::complex_geometry);
    if (words[0] != 0)
        return {
            .channel = last.channel, .blocks = words[1], .touches = words[2], .mask = last.mask, .geometry = geometry};
    return {.by_object_type = true,
            .multi = last.channel != 0,
            .object_types = words[1],
            .mask = last.mask,
            .geometry = geometry};
}

Filter shape_from_words(const FilterWords& words) {
    const PackedWord last = unpack_word(words[3]);
    return {.channel = last.channel, .blocks = words[1], .touches = words[2], .mask = last.mask, .flags = last.flags};
}

Filter simulation_from_words(const FilterWords& words) {
    return shape_from_words({words[0], words[1], 0, words[3]});
}

}  // namespace narrowscope
