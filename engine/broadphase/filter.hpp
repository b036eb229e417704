/// Which bodies may meet, and what happens when they do. Filters are plain data.
#pragma once

#include <algorithm>
#include <array>
#include <cassert>
#include <cstdint>
#include <string_view>

namespace narrowscope {

/// Weakest first.
enum class Response : std::uint8_t {
    none,   ///< No pair is made.
    touch,  ///< A trigger: contacts and events, but no force.
    block,  ///< The contacts are solved.
};

/// The response's name in scene files.
[[nodiscard]] constexpr std::string_view name_of(Response response) {
    return response == Response::block ? "block" : response == Response::touch ? "touch" : "none";
}

/// What kind of thing a body or a query is. A scene's own channels follow the built-in ones.
using Channel = std::uint8_t;
inline constexpr std::size_t channel_count = 32;
inline constexpr std::array<std::string_view, 8> builtin_channel_names{
    "WorldStatic", "WorldDynamic", "Pawn", "Visibility", "Camera", "PhysicsBody", "Vehicle", "Destructible"};

inline constexpr Channel world_static_channel = 0;
inline constexpr Channel world_dynamic_channel = 1;
inline constexpr Channel visibility_channel = 3;
inline constexpr Channel physics_body_channel = 5;

struct Filter {
    static constexpr std::uint32_t every_bit = 0xFFFFFFFF;

    Channel channel = physics_body_channel;
    std::uint32_t blocks = every_bit;  ///< One bit for each channel that this body blocks,
    std::uint32_t touches = 0;         ///< and one for each that it only touches.
    std::uint8_t mask = 0;             ///< Six ignore bits, for queries.

    [[nodiscard]] Response response_to(Channel other) const {
        assert(other < channel_count);
        if ((blocks >> other & 1U) != 0) return Response::block;
        return (touches >> other & 1U) != 0 ? Response::touch : Response::none;
    }

    void set_response(Channel other, Response response) {
        assert(other < channel_count);
        const std::uint32_t bit = 1U << other;
        blocks = response == Response::block ? blocks | bit : blocks & ~bit;
        touches = response == Response::touch ? touches | bit : touches & ~bit;
    }

    void set_all_responses(Response response) {
        blocks = response == Response::block ? every_bit : 0;
        touches = response == Response::touch ? every_bit : 0;
    }

    bool operator==(const Filter&) const = default;
};

/// Two bodies take the weaker of their responses to each other.
[[nodiscard]] inline Response response_between(const Filter& a, const Filter& b) {
    return std::min(a.response_to(b.channel), b.response_to(a.channel));
}

}  // namespace narrowscope
