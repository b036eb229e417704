#include "app/document/filter_description.hpp"
#include "app/explain/filter_decoder.hpp"
#include "tests/support/catch.hpp"

namespace narrowscope {

TEST_CASE("Pasted words are read among brackets, commas, prefixes and labels") {
    const std::string text = GENERATE(
        as<std::string>{}, "8 FFFFFFF7 0 04400001", "(8,fffffff7,0,4400001)", "[0x8, 0XFFFFFFF7, 0x0, 0x04400001]\r\n",
        "\xEF\xBB\xBF{8;\tFFFFFFF7;\xC2\xA0 0; 4400001}", "Word0=8 Word1=FFFFFFF7 Word2 = 0 Word3: 4400001",
        "PxFilterData(0x8u, 0xFFFFFFF7u, 0x0u, 0x4400001u);", "8:FFFFFFF7:0:04400001h",
        "[12.03.07][ 42]LogPhysics: face 3 has 0x8 0xFFFFFFF7 0x0 0x04400001.",
        R"({"word0": "8", "word1": "FFFFFFF7", "word2": "0", "word3": "04400001"})");
    CAPTURE(text);
    const Result<FilterWords> words = parse_filter_words(text);
    REQUIRE(words);
    CHECK(words_text(*words) == "00000008 FFFFFFF7 00000000 04400001");
}

TEST_CASE("Text that is not four words says why") {
    const auto error_of = [](std::string_view text) {
        const Result<FilterWords> words = parse_filter_words(text);
        return words ? "" : words.error();
    };
    CHECK(error_of("") == "expected four hexadecimal words, but found 0");
    CHECK(error_of("1 2 3") == "expected four hexadecimal words, but found 3");
    CHECK(error_of("1 2 3 4 5") == "expected four hexadecimal words, but found 5");
    CHECK(error_of("1 FFFFFFFG 0 1") == R"("FFFFFFFG" is not a hexadecimal number)");
    CHECK(error_of("1 -1 0 1") == R"("-1" is not a hexadecimal number)");
    CHECK(error_of("1 0x 0 1") == R"("0x" is not a hexadecimal number)");
    CHECK(error_of("1 4294967295 0 1") == R"("4294967295" has more than 32 bits; is it decimal?)");
}

TEST_CASE("The layout of typical words is guessed") {
    CHECK(likeliest_layout({0, 6, 0, 0x00200001}) == WordLayout::object_query);
    CHECK(likeliest_layout({1, 0xFFFFFFFE, 1, 0x00400001}) == WordLayout::trace_query);
    CHECK(likeliest_layout({7, 0xFFFFFFFF, 0, 0x13}) == WordLayout::shape);
    CHECK(likeliest_layout({0, 0xFFFFFFFF, 0xA, 0x00A00005}) == WordLayout::simulation);
    CHECK(likeliest_layout({0, 0x20, 0xB, 0x00C00009}) == WordLayout::simulation);
}

TEST_CASE("Words are decoded by their layout, with the scene's names") {
    const std::vector<std::string> channels = all_channel_names(std::vector<std::string>{"Weapon"});
    const FilterWords words{8, 0xFFFFBFF7, 0x4000, 0x04400005};
    const DecodedWords shape = decode_words(words, WordLayout::shape, channels);
    CHECK(shape.words[1].meaning == "all but Visibility, Weapon");
    CHECK(shape.words[2].meaning == "Weapon");
    CHECK(shape.words[2].bits[15].meaning == "touches GameTraceChannel2");
    CHECK(shape.words[3].meaning == "mask 1; channel 2, Pawn; simple geometry, continuous");
    CHECK(shape.oddities.empty());
    for (unsigned bit = 0; bit < 32; ++bit)
        CHECK(shape.words[3].bits[bit].field == (bit > 25   ? BitField::mask
                                                 : bit > 20 ? BitField::channel
                                                 : bit > 6  ? BitField::unused
                                                            : BitField::flag));

    CHECK(decode_words(words, WordLayout::simulation, channels).words[2].meaning == "16384");
    CHECK(decode_words(words, WordLayout::object_query, channels).oddities.size() == 3);
    CHECK(decode_words({0, 6, 0, 0x00200001}, WordLayout::object_query, channels).words[3].meaning ==
          "mask 0; multi; simple geometry");
}

TEST_CASE("Pasted words are judged against a body in the chosen layout") {
    const Filter fog = shape_from_words({9, 0, 0xFFFFFFFF, 0x00200001});
    const FilterWords words{1, 0xFFFFFFFF, 0, 0x00600001};
    CHECK(response_of_words(words, WordLayout::trace_query, fog) == Response::touch);
    CHECK(response_of_words(words, WordLayout::shape, fog) == Response::touch);
    CHECK(response_of_words(words, WordLayout::simulation, fog) == Response::none);
    CHECK(response_of_words({0, 2, 0, 1}, WordLayout::object_query, fog) == Response::block);
}

}  // namespace narrowscope
