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

/// What kind of thing a body or a query is, numbered as in Unreal Engine 4: 0 to 7 are built in, 8 to 13 reserved, and
/// the rest the game's.
using Channel = std::uint8_t;
inline constexpr std::size_t channel_count = 32;
inline constexpr std::array<std::string_view, 8> builtin_channel_names{
    "WorldStatic", "WorldDynamic", "Pawn", "Visibility", "Camera", "PhysicsBody", "Vehicle", "Destructible"};

inline constexpr Channel world_static_channel = 0;
inline constexpr Channel world_dynamic_channel = 1;
inline constexpr Channel pawn_channel = 2;
inline constexpr Channel visibility_channel = 3;
inline constexpr Channel camera_channel = 4;
inline constexpr Channel physics_body_channel = 5;
inline constexpr Channel vehicle_channel = 6;
inline constexpr Channel destructible_channel = 7;
inline constexpr Channel first_game_channel = 14;

/// The low bits of a filter's fourth word. A pair has a flag if either of its bodies does.
namespace filter_flag {
inline constexpr std::uint32_t simple_geometry = 0x01;   ///< Seen by queries that ask for simple geometry.
inline constexpr std::uint32_t complex_geometry = 0x02;  ///< Seen by those that ask for complex geometry.
inline constexpr std::uint32_t continuous = 0x04;        ///< Swept through each step. A world sets it from `ccd`.
inline constexpr std::uint32_t contact_events = 0x08;    ///< Blocking contacts are reported; a trigger's always are.
inline constexpr std::uint32_t static_shape = 0x10;      ///< Pairs only with dynamic bodies. Set from the motion.
inline constexpr std::uint32_t modify_contacts = 0x20;   ///< Contacts go through the rules and the callback.
inline constexpr std::uint32_t kinematic_pairs = 0x40;   ///< Pairs with other kinematic bodies.
}  // namespace filter_flag

[[nodiscard]] constexpr std::uint32_t with_flag(std::uint32_t flags, std::uint32_t flag, bool set) {
    return set ? flags | flag : flags & ~flag;
}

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

    [[nodiscard]] bool has(std::uint32_t flag) const { return (flags & flag) != 0; }
    [[nodiscard]] bool accepts_group_of(const Filter& other) const { return (group_mask & other.group) != 0; }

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

[[nodiscard]] inline bool pair_has(const Filter& a, const Filter& b, std::uint32_t flag) {
    return a.has(flag) || b.has(flag);
}

}  // namespace narrowscope
