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

/// The low bits of a filter's fourth word.
namespace filter_flag {
inline constexpr std::uint32_t simple_geometry = 0x01;   ///< Seen by queries that ask for simple geometry.
inline constexpr std::uint32_t complex_geometry = 0x02;  ///< Seen by those that ask for complex geometry.
inline constexpr std::uint32_t continuous = 0x04;
inline constexpr std::uint32_t contact_events = 0x08;
inline constexpr std::uint32_t static_shape = 0x10;
inline constexpr std::uint32_t modify_contacts = 0x20;
inline constexpr std::uint32_t kinematic_pairs = 0x40;
}  // namespace filter_flag

struct Filter {
    static constexpr std::uint32_t every_bit = 0xFFFFFFFF;

    Channel channel = physics_body_channel;
    std::uint32_t blocks = every_bit;  ///< One bit for each channel that this body blocks,
    std::uint32_t touches = 0;         ///< and one for each that it only touches.
    std::uint8_t mask = 0;             ///< Six ignore bits, for queries.
    std::uint32_t flags = filter_flag::simple_geometry | filter_flag::complex_geometry | filter_flag::contact_events;
    /// Bullet's bits: two bodies meet only if each one's group shares a bit with the other's group mask.
    std::uint32_t group = 1;
    std::uint32_t group_mask = every_bit;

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
