/// Four filter words as text: reading them from another engine's log, and saying what each bit means.
#pragma once

#include "app/document/result.hpp"
#include "engine/broadphase/filter_words.hpp"

#include <span>
#include <string>
#include <vector>

namespace narrowscope {

struct FlagWording {
    std::uint32_t flag;
    const char* title;
    const char* effect;
};

/// All seven, lowest bit first.
[[nodiscard]] std::span<const FlagWording> flag_wordings();

/// "00000008 FFFFFFF7 00000000 04400001".
[[nodiscard]] std::string words_text(const FilterWords& words);

/// Four hexadecimal numbers, among any brackets, commas and labels such as `Word0=`. If exactly four numbers start
/// with 0x, the rest of the text is passed over.
[[nodiscard]] Result<FilterWords> parse_filter_words(std::string_view text);

/// A guess: the words do not name their layout.
[[nodiscard]] WordLayout likeliest_layout(const FilterWords& words);

enum class BitField : std::uint8_t { number, blocked, touched, wanted, mask, channel, flag, unused };

struct DecodedBit {
    BitField field = BitField::unused;
    std::string meaning;
};

struct DecodedWord {
    std::string title;    ///< What the word is for.
    std::string meaning;  ///< What its value says.
    std::array<DecodedBit, 32> bits;
};

struct DecodedWords {
    std::array<DecodedWord, 4> words;
    std::vector<std::string> oddities;  ///< What does not fit the layout.
};

/// `channels` are all 32 names.
[[nodiscard]] DecodedWords decode_words(const FilterWords& words, WordLayout layout,
                                        std::span<const std::string> channels);

/// "none", "Pawn, Camera", "all but Visibility" or "all".
[[nodiscard]] std::string channel_set_text(std::uint32_t bits, std::span<const std::string> channels);

/// What the filters alone make of these words and a body, whose group is left out as the words have none.
[[nodiscard]] Response response_of_words(const FilterWords& words, WordLayout layout, const Filter& body);

}  // namespace narrowscope
