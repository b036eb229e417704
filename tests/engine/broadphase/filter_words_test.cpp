#include "engine/broadphase/filter_words.hpp"
#include "tests/support/catch.hpp"

#include <random>

using namespace narrowscope;

namespace {

constexpr FilterWords wall_words{7, 0xFFFFFFFF, 0, 0x00000013};
constexpr FilterWords pawn_words{8, 0xFFFFFFF7, 0, 0x04400001};
constexpr FilterWords fog_words{9, 0, 0xFFFFFFFF, 0x00200001};

Response answer_of_words(const FilterWords& query, const FilterWords& shape) {
    return judge(query_from_words(query), shape_from_words(shape)).response();
}

}  // namespace

TEST_CASE("A Visibility trace is blocked by a wall, touches fog and misses a pawn") {
    constexpr FilterWords trace{1, 0xFFFFFFFF, 0, 0x00600001};
    CHECK(query_words(QueryFilter{}) == trace);
    CHECK(answer_of_words(trace, wall_words) == Response::block);
    CHECK(answer_of_words(trace, fog_words) == Response::touch);
    CHECK(answer_of_words(trace, pawn_words) == Response::none);
}

TEST_CASE("A Pawn trace that touches WorldStatic takes the weaker response") {
    constexpr FilterWords trace{1, 0xFFFFFFFE, 1, 0x00400001};
    CHECK(answer_of_words(trace, wall_words) == Response::touch);
    CHECK(answer_of_words(trace, pawn_words) == Response::block);
}

TEST_CASE("Object queries ask only for the channel, the mask and the geometry") {
    constexpr FilterWords single{0, 4, 0, 0x00000001};
    CHECK(answer_of_words(single, pawn_words) == Response::block);
    CHECK(answer_of_words(single, wall_words) == Response::none);

    constexpr FilterWords multi{0, 6, 0, 0x00200001};
    CHECK(query_from_words(multi).multi);
    CHECK(answer_of_words(multi, pawn_words) == Response::touch);
    CHECK(answer_of_words(multi, fog_words) == Response::touch);
    CHECK(answer_of_words(multi, wall_words) == Response::none);

    CHECK(answer_of_words({0, 4, 0, 0x04000001}, pawn_words) == Response::none);
    CHECK(answer_of_words({0, 4, 0, 0x08000001}, pawn_words) == Response::block);

    constexpr FilterWords complex{0, 5, 0, 0x00000002};
    CHECK(answer_of_words(complex, pawn_words) == Response::none);
    CHECK(answer_of_words(complex, wall_words) == Response::block);
}

TEST_CASE("Simulation words block both ways or not at all, and pool their flags") {
    const Filter first = simulation_from_words({0, 0xFFFFFFFF, 0xA, 0x00A00005});
    const Filter second = simulation_from_words({0, 0x20, 0xB, 0x00C00009});
    CHECK(response_between(first, second) == Response::block);
    CHECK(pair_has(first, second, filter_flag::continuous));
    CHECK(pair_has(first, second, filter_flag::contact_events));
    CHECK_FALSE(pair_has(first, second, filter_flag::modify_contacts));
    CHECK(response_between(first, simulation_from_words({0, 0xFFFFFFDF, 0xB, 0x00C00009})) == Response::none);
    // A component id is not a set of touched channels.
    CHECK(response_between(first, simulation_from_words({0, 0, 0x20, 0x00C00009})) == Response::none);
}

TEST_CASE("A filter encodes to its words") {
    Filter pawn{.channel = pawn_channel, .mask = 1, .flags = filter_flag::simple_geometry};
    pawn.set_response(visibility_channel, Response::none);
    CHECK(shape_words(pawn, 8) == pawn_words);
    pawn.set_response(camera_channel, Response::touch);
    CHECK(shape_words(pawn, 8) == FilterWords{8, 0xFFFFFFE7, 0x10, 0x04400001});
    CHECK(simulation_words(pawn, 3, 0xB) == FilterWords{3, 0xFFFFFFE7, 0xB, 0x04400001});
    CHECK(pack_word({63, 31, 0x1FFFFF}) == 0xFFFFFFFF);
    CHECK(pack_word({32, 16, 0x100000}) == 0x82100000);
}

TEST_CASE("Any words decode and encode to themselves") {
    std::mt19937 generator(5);
    const auto word = [&] { return static_cast<std::uint32_t>(generator()); };
    for (int trial = 0; trial < 1000; ++trial) {
        const FilterWords words{word(), word(), word(), word()};
        REQUIRE(shape_words(shape_from_words(words), words[0]) == words);
        REQUIRE(simulation_words(simulation_from_words(words), words[0], words[2]) == words);
        const FilterWords trace{1, words[1], words[2], words[3] & 0xFFE00003};
        REQUIRE(query_words(query_from_words(trace)) == trace);
        const FilterWords objects{0, words[1], 0, words[3] & 0xFC200003};
        REQUIRE(query_words(query_from_words(objects)) == objects);
    }
}
