/// One meaning per colour, everywhere. The meaningful ones stay distinct for colour-blind users (Okabe and Ito).
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

namespace narrowscope {

/// sRGB, with straight alpha.
struct Colour {
    std::uint8_t r = 0;
    std::uint8_t g = 0;
    std::uint8_t b = 0;
    std::uint8_t a = 255;

    /// The same colour with an opacity from 0 to 1.
    [[nodiscard]] constexpr Colour with_alpha(double opacity) const {
        return {r, g, b, static_cast<std::uint8_t>(opacity * 255)};
    }
    bool operator==(const Colour&) const = default;
};

/// From 0xRRGGBB.
[[nodiscard]] constexpr Colour rgb(std::uint32_t hex) {
    return {static_cast<std::uint8_t>(hex >> 16), static_cast<std::uint8_t>(hex >> 8), static_cast<std::uint8_t>(hex)};
}

/// `from` at share 0, `to` at share 1.
[[nodiscard]] constexpr Colour blend(Colour from, Colour to, double share) {
    const auto channel = [share](int x, int y) { return static_cast<std::uint8_t>(x + (y - x) * share); };
    return {channel(from.r, to.r), channel(from.g, to.g), channel(from.b, to.b), channel(from.a, to.a)};
}

namespace palette {

inline constexpr Colour shape_a = rgb(0xE69F00);
inline constexpr Colour shape_b = rgb(0x56B4E9);
inline constexpr Colour normal = rgb(0xF0E442);
inline constexpr Colour penetration = rgb(0xD55E00);
inline constexpr Colour separation = rgb(0x009E73);
inline constexpr Colour minkowski = rgb(0xCC79A7);

/// White in the dark theme and near black in the light one: for outlines, origins and plain labels.
inline constexpr Colour ink = rgb(0xFFFFFF);
inline constexpr Colour muted = rgb(0x8B95A7);
inline constexpr Colour selection = rgb(0x8FA2FF);
inline constexpr Colour tight_bounds = rgb(0xC3CCDC);
inline constexpr Colour fat_bounds = rgb(0x7480A0);

inline constexpr Colour static_body = rgb(0x7C8596);
inline constexpr Colour kinematic_body = rgb(0xA79FCB);
inline constexpr Colour dynamic_body = rgb(0xD5D9E0);
inline constexpr Colour sleeping_body = rgb(0x6F7FA3);
inline constexpr Colour soft_body = rgb(0x6FC2C0);
inline constexpr Colour pin = rgb(0xC9A7FF);
inline constexpr Colour predicted = rgb(0xFFD9A0);
inline constexpr Colour anchor = rgb(0xFFB3C7);
inline constexpr Colour node_rigid_contact = rgb(0xFF8F66);
inline constexpr Colour face_rigid_contact = rgb(0xB6E35A);
inline constexpr Colour face_node_contact = rgb(0xF279E0);
inline constexpr Colour cluster_contact = rgb(0x66E0FF);

inline constexpr Colour other_engine = rgb(0xFF4FD8);  ///< Whatever an engine other than ours reported.

inline constexpr Colour query = shape_a;  ///< A query's volume is A in its exact tests.
inline constexpr Colour query_block = rgb(0xFF5470);
inline constexpr Colour query_touch = rgb(0x4FE3B5);

/// X, Y and Z.
inline constexpr std::array frame_axes{rgb(0xFF6B6B), rgb(0x7BE07B), rgb(0x6B9BFF)};
/// From squeezed, through at rest, to stretched.
inline constexpr std::array signed_ramp{rgb(0x2F6BFF), rgb(0xE4E6EB), rgb(0xE5293D)};
/// From nothing to the most.
inline constexpr std::array magnitude_ramp{rgb(0x3B3F8F), rgb(0x25A795), rgb(0xFDE725)};

/// Pale tints that tell neighbouring bodies apart without competing with the meaningful colours.
[[nodiscard]] constexpr Colour body_tint(std::size_t index) {
    constexpr std::array tints{rgb(0xE8D9BC), rgb(0xA9C3E6), rgb(0xB5D6BD),
                               rgb(0xE3B5AB), rgb(0xC5B9E3), rgb(0xD9DDE4)};
    return tints[index % tints.size()];
}

/// Shades of `soft_body`, which tell soft bodies that touch apart.
[[nodiscard]] constexpr Colour soft_tint(std::size_t index) {
    constexpr std::array tints{soft_body, rgb(0xB4DFD2), rgb(0x4C97A8)};
    return tints[index % tints.size()];
}

/// For the levels of a tree: `share` runs from 0 at the root to 1 at the deepest leaf.
[[nodiscard]] constexpr Colour depth_ramp(double share) {
    return blend(rgb(0x6C63FF), rgb(0x7FF0DD), share < 0 ? 0 : share > 1 ? 1 : share);
}

/// The same hue, dark enough to read as a line or as text on a light background.
[[nodiscard]] constexpr Colour for_light_background(Colour colour) {
    const Colour opaque{colour.r, colour.g, colour.b};
    if (opaque == ink) return {24, 29, 39, colour.a};
    constexpr double brightest = 128;
    const double brightness = 0.25 * colour.r + 0.65 * colour.g + 0.1 * colour.b;
    return brightness > brightest ? blend({0, 0, 0, colour.a}, colour, brightest / brightness) : colour;
}

}  // namespace palette
}  // namespace narrowscope
