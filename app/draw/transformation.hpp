/// What a gizmo does to the things that it holds.
#pragma once

#include "engine/core/math.hpp"

namespace narrowscope {

/// Scales about `from`, then turns about it, then carries it to `to`.
struct Transformation {
    Vec3 from{0};
    Vec3 to{0};
    Quat turn{1, 0, 0, 0};
    /// Along a lone object's own axes. The distances between several scale by `factors.x`.
    Vec3 factors{1};

    [[nodiscard]] bool turns() const { return turn != Quat{1, 0, 0, 0}; }
    [[nodiscard]] bool scales() const { return factors != Vec3{1}; }
    [[nodiscard]] bool is_identity() const { return from == to && !turns() && !scales(); }
    /// A coordinate that does not change keeps its bits, and the pivot lands exactly on `to`.
    [[nodiscard]] Vec3 point(const Vec3& old) const {
        if (old == from) return to;
        return turns() || scales() ? to + turn * (factors.x * (old - from)) : old + (to - from);
    }
    bool operator==(const Transformation&) const = default;
};

/// Which of a shape's three scale factors may differ.
enum class Stretch : std::uint8_t {
    uniform,
    upright,  ///< X and Z go together.
    free,
};

/// Of the factors that must be equal, the one farthest from 1 decides.
[[nodiscard]] inline Vec3 tied_factors(const Vec3& factors, Stretch stretch) {
    const auto bolder = [](Real a, Real b) { return std::abs(a - 1) >= std::abs(b - 1) ? a : b; };
    if (stretch == Stretch::free) return factors;
    const Real across = bolder(factors.x, factors.z);
    return stretch == Stretch::upright ? Vec3{across, factors.y, across} : Vec3{bolder(across, factors.y)};
}

}  // namespace narrowscope
