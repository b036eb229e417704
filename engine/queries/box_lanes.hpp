/// Four boxes side by side in single precision, so that one run of vector instructions tests them all.
/// Every rounding errs towards a hit: the lanes may let through a box that is just missed, and never the reverse.
#pragma once

#include "engine/core/aabb.hpp"

#include <array>

namespace narrowscope {

using Lanes = std::array<float, 4>;

/// A float that is no less than `value`, and a few units in the last place from it.
[[nodiscard]] inline float float_above(Real value) {
    constexpr Real greatest = std::numeric_limits<float>::max();
    const Real above = value + std::abs(value) * std::numeric_limits<float>::epsilon() + 1e-12;
    return above <= greatest ? static_cast<float>(std::max(above, -greatest)) : std::numeric_limits<float>::infinity();
}

struct BoxLanes {
    static constexpr float endless = std::numeric_limits<float>::infinity();
    static constexpr Lanes no_min{endless, endless, endless, endless};
    static constexpr Lanes no_max{-endless, -endless, -endless, -endless};

    /// The least X, Y and Z, then the greatest. Each lane starts empty.
    std::array<Lanes, 6> sides{no_min, no_min, no_min, no_max, no_max, no_max};

    void set(std::size_t lane, const Aabb& box) {
        for (int axis = 0; axis < 3; ++axis) {
            sides[axis][lane] = box.empty() ? endless : -float_above(-box.min[axis]);
            sides[axis + 3][lane] = box.empty() ? -endless : float_above(box.max[axis]);
        }
    }
};

/// A box that is carried along a direction.
class LaneSweep {
public:
    LaneSweep() = default;
    LaneSweep(const Aabb& box, const Vec3& direction) {
        for (int axis = 0; axis < 3; ++axis) {
            constexpr Real steepest = 1e37;  // Stands in for 1 / 0.
            const Real inverse = std::clamp(1 / direction[axis], -steepest, steepest);
            const std::array ends{-float_above(-box.min[axis]), float_above(box.max[axis])};
            const int back = inverse < 0 ? 1 : 0;
            slabs_[axis] = {ends[1 - back], ends[back], static_cast<float>(inverse), axis + 3 * back,
                            axis + 3 - 3 * back};
        }
    }

    /// For each box, at most how far the sweep goes before it meets it; infinite if it never would.
    [[nodiscard]] Lanes entries(const BoxLanes& boxes) const {
        constexpr float slack = 1 - 16 * std::numeric_limits<float>::epsilon();
        const auto& [x, y, z] = slabs_;
        Lanes result{};
        for (std::size_t lane = 0; lane < result.size(); ++lane) {
            const auto enter = [&](const Slab& s) { return (boxes.sides[s.near][lane] - s.front) * s.inverse; };
            const auto leave = [&](const Slab& s) { return (boxes.sides[s.far][lane] - s.back) * s.inverse; };
            const float from = slack * greater(greater(enter(x), enter(y)), greater(enter(z), 0));
            const float to = lesser(lesser(leave(x), leave(y)), leave(z));
            result[lane] = greater(from, from <= to ? 0 : BoxLanes::endless);
        }
        return result;
    }

private:
    // By value, which the compiler turns into vector instructions more readily than it does std::max.
    static float greater(float a, float b) { return a > b ? a : b; }
    static float lesser(float a, float b) { return a < b ? a : b; }

    struct Slab {
        float front = 0;
        float back = 0;
        float inverse = 0;
        int near = 0;  ///< Into `BoxLanes::sides`.
        int far = 0;
    };
    std::array<Slab, 3> slabs_;
};

}  // namespace narrowscope
