#include "app/explain/filter_decoder.hpp"

#include "app/formats/text.hpp"

#include <bit>
#include <charconv>

namespace narrowscope {
namespace {

constexpr std::uint32_t geometry_flags = filter_flag::simple_geometry | filter_flag::complex_geometry;
constexpr std::uint32_t known_flags = 0x7F;

constexpr std::array<FlagWording, 7> wordings_of_flags{
    {{filter_flag::simple_geometry, "Simple geometry", "Queries that ask for simple geometry see the body."},
     {filter_flag::complex_geometry, "Complex geometry", "Queries that ask for complex geometry see the body."},
     {filter_flag::continuous, "Continuous", "A dynamic body is swept through each step, so that it cannot tunnel."},
     {filter_flag::contact_events, "Contact events",
      "Blocking contacts are logged if either body asks. A trigger's always are."},
     {filter_flag::static_shape, "Static shape",
      "The body never moves, is kept in the static pruner, and pairs only with dynamic bodies."},
     {filter_flag::modify_contacts, "Modify contacts",
      "Contacts go through the one-way and conveyor rules before they are solved."},
     {filter_flag::kinematic_pairs, "Kinematic pairs",
      "Two kinematic bodies get contacts and events if either asks. Neither is pushed."}}};

struct PastedToken {
    std::string_view text;
    bool is_label = false;  ///< Followed by a colon, an equals sign or an opening bracket.
};

std::vector<PastedToken> split_pasted(std::string_view text) {
    constexpr std::string_view separators = " \t\r\n,;:=|()[]{}<>\"'";
    std::vector<PastedToken> tokens;
    for (std::size_t start = text.find_first_not_of(separators); start != std::string_view::npos;) {
        const std::size_t end = std::min(text.find_first_of(separators, start), text.size());
        const std::size_t next = text.find_first_not_of(" \t\"'", end);
        const bool is_label =
            next != std::string_view::npos && std::string_view(":=([{").find(text[next]) != std::string_view::npos;
        tokens.push_back({text.substr(start, end - start), is_label});
        start = text.find_first_not_of(separators, end);
    }
    return tokens;
}

/// Text copied from a page or a file may hold a byte-order mark or no-break spaces.
std::string with_plain_spaces(std::string_view text) {
    std::string plain(text);
    for (const std::string_view odd : {"\xEF\xBB\xBF", "\xC2\xA0"})
        for (std::size_t at = plain.find(odd); at != std::string::npos; at = plain.find(odd, at))
            plain.replace(at, odd.size(), odd.size(), ' ');
    return plain;
}

bool has_hex_prefix(const PastedToken& token) {
    return same_word(token.text.substr(0, 2), "0x");
}

Result<std::uint32_t> parse_hex_word(const PastedToken& token) {
    std::string_view digits = token.text.substr(has_hex_prefix(token) ? 2 : 0);
    if (!digits.empty() && std::string_view("uUhH.").find(digits.back()) != std::string_view::npos)
        digits.remove_suffix(1);
    std::uint32_t word = 0;
    const std::from_chars_result read = std::from_chars(digits.data(), digits.data() + digits.size(), word, 16);
    if (digits.empty() || read.ptr != digits.data() + digits.size())
        return failure("{} is not a hexadecimal number", in_quotes(token.text));
    if (read.ec != std::errc()) return failure("{} has more than 32 bits; is it decimal?", in_quotes(token.text));
    return word;
}

std::string joined_channels(std::uint32_t bits, std::span<const std::string> channels) {
    std::string list;
    for (std::size_t channel = 0; channel < channel_count; ++channel)
        if ((bits >> channel & 1U) != 0) list += (list.empty() ? "" : ", ") + channels[channel];
    return list;
}

DecodedWord decode_plain(const std::string& title, std::string meaning, BitField field = BitField::number) {
    DecodedWord word{title, std::move(meaning)};
    word.bits.fill({field, title});
    return word;
}

DecodedWord decode_channels(std::string title, std::uint32_t bits, BitField field,
                            std::span<const std::string> channels) {
    DecodedWord word{std::move(title), channel_set_text(bits, channels)};
    const char* verb = field == BitField::blocked ? "blocks" : field == BitField::touched ? "touches" : "wants";
    for (std::size_t channel = 0; channel < channel_count; ++channel)
        word.bits[channel] = {field, fmt::format("{} {}", verb, channels[channel])};
    return word;
}

DecodedWord decode_packed(std::uint32_t bits, WordLayout layout, std::span<const std::string> channels) {
    const PackedWord fields = unpack_word(bits);
    const bool by_type = layout == WordLayout::object_query;
    const std::string channel = !by_type ? fmt::format("channel {}, {}", fields.channel, channels[fields.channel])
                                : fields.channel == 0 ? "single"
                                                      : "multi";
    DecodedWord word = decode_plain("a flag of unknown meaning", "", BitField::unused);
    word.title = by_type ? "mask, multi, flags" : "mask, channel, flags";
    for (unsigned bit = PackedWord::channel_shift; bit < PackedWord::mask_shift; ++bit)
        word.bits[bit] = {BitField::channel, fmt::format("worth {} in the channel field: {}",
                                                         1U << (bit - PackedWord::channel_shift), channel)};
    for (unsigned bit = PackedWord::mask_shift; bit < 32; ++bit)
        word.bits[bit] = {
            BitField::mask,
            fmt::format("worth {} in the ignore mask. A query does not see a body that shares a bit of it.",
                        1U << (bit - PackedWord::mask_shift))};

    std::string flags;
    for (const FlagWording& flag : wordings_of_flags) {
        word.bits[std::countr_zero(flag.flag)] = {BitField::flag, fmt::format("{}. {}", flag.title, flag.effect)};
        if ((fields.flags & flag.flag) != 0) flags += (flags.empty() ? "" : ", ") + lower_case(flag.title);
    }
    word.meaning = fmt::format("mask {}; {}; {}", fields.mask, channel, flags.empty() ? "no flags" : flags);
    return word;
}

std::vector<std::string> oddities_of(const FilterWords& words, WordLayout layout) {
    const PackedWord last = unpack_word(words[3]);
    std::vector<std::string> found;
    const auto note = [&](bool odd, std::string sentence) {
        if (odd) found.push_back(std::move(sentence));
    };
    if (layout == WordLayout::object_query) {
        note(words[0] != 0, "An object query's word 0 is 0.");
        note(words[2] != 0, "An object query's word 2 is 0.");
        note(last.channel > 1, "An object query's channel field is 0 or 1.");
    }
    note(layout == WordLayout::trace_query && words[0] != 1, "A trace's word 0 is 1.");
    const bool has_touches = layout == WordLayout::trace_query || layout == WordLayout::shape;
    note(has_touches && (words[1] & words[2]) != 0, "A channel is both blocked and touched: block wins.");
    if ((last.flags & geometry_flags) == 0 && layout != WordLayout::simulation)
        found.emplace_back(layout == WordLayout::shape ? "It offers no geometry, so no query sees it."
                                                       : "It asks for no geometry, so it sees nothing.");
    note((last.flags & ~known_flags) != 0, fmt::format("Flags {:X} are unknown.", last.flags & ~known_flags));
    return found;
}

}  // namespace

std::span<const FlagWording> flag_wordings() {
    return wordings_of_flags;
}

std::string words_text(const FilterWords& words) {
    return fmt::format("{:08X} {:08X} {:08X} {:08X}", words[0], words[1], words[2], words[3]);
}

Result<FilterWords> parse_filter_words(std::string_view text) {
    const std::string plain = with_plain_spaces(text);
    std::vector<PastedToken> tokens = split_pasted(plain);
    const bool four_prefixed = std::ranges::count_if(tokens, has_hex_prefix) == 4;
    std::erase_if(tokens, [&](const PastedToken& token) {
        if (has_hex_prefix(token)) return false;
        return four_prefixed ||
               (token.is_label && token.text.find_first_not_of("0123456789abcdefABCDEF") != std::string_view::npos);
    });

    FilterWords words{};
    for (std::size_t index = 0; index < tokens.size(); ++index) {
        const Result<std::uint32_t> word = parse_hex_word(tokens[index]);
        if (!word) return tl::make_unexpected(word.error());
        if (index < words.size()) words[index] = *word;
    }
    if (tokens.size() != words.size()) return failure("expected four hexadecimal words, but found {}", tokens.size());
    return words;
}

WordLayout likeliest_layout(const FilterWords& words) {
    const PackedWord last = unpack_word(words[3]);
    const bool only_geometry = (last.flags & ~geometry_flags) == 0;
    // Word 2 of a simulation is an id, which is likely to share bits with the blocked channels.
    if ((words[1] & words[2]) != 0) return WordLayout::simulation;
    if (words[0] == 1 && only_geometry) return WordLayout::trace_query;
    if (words[0] != 0) return WordLayout::shape;
    return words[2] == 0 && last.channel <= 1 && only_geometry ? WordLayout::object_query : WordLayout::simulation;
}

DecodedWords decode_words(const FilterWords& words, WordLayout layout, std::span<const std::string> channels) {
    const std::string first = std::to_string(words[0]);
    DecodedWords decoded{{decode_plain("kind of query", words[0] == 0 ? "by object type" : "a trace"),
                          decode_channels("blocked channels", words[1], BitField::blocked, channels),
                          decode_channels("touched channels", words[2], BitField::touched, channels),
                          decode_packed(words[3], layout, channels)},
                         oddities_of(words, layout)};
    switch (layout) {
    case WordLayout::object_query:
        decoded.words[1] = decode_channels("wanted channels", words[1], BitField::wanted, channels);
        decoded.words[2] = decode_plain("unused", "", BitField::unused);
        break;
    case WordLayout::trace_query: break;
    case WordLayout::shape: decoded.words[0] = decode_plain("actor id", first); break;
    case WordLayout::simulation:
        decoded.words[0] = decode_plain("body index", first);
        decoded.words[2] = decode_plain("component id", std::to_string(words[2]));
        break;
    }
    return decoded;
}

std::string channel_set_text(std::uint32_t bits, std::span<const std::string> channels) {
    if (bits == 0) return "none";
    if (bits == Filter::every_bit) return "all";
    return std::popcount(bits) > 16 ? "all but " + joined_channels(~bits, channels) : joined_channels(bits, channels);
}

Response response_of_words(const FilterWords& words, WordLayout layout, const Filter& body) {
    if (layout == WordLayout::shape) return response_between(shape_from_words(words), body);
    if (layout == WordLayout::simulation)
        return response_between(simulation_from_words(words), simulation_from_words(simulation_words(body, 0, 0)));
    const std::uint32_t kind = layout == WordLayout::trace_query ? 1 : 0;
    return judge(query_from_words({kind, words[1], words[2], words[3]}), body).response();
}

}  // namespace narrowscope
