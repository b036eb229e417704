/// Seeded random geometry that is the same with every standard library.
#pragma once

#include "engine/core/math.hpp"

#include <cstdint>
#include <random>

namespace narrowscope::testing {

class Random {
public:
    explicit Random(std::uint64_t seed) : bits_(seed) {}

    Real uniform(Real low, Real high) { return low + (high - low) * static_cast<Real>(bits_() >> 11U) * 0x1p-53; }
    /// Evenly spread over the orders of magnitude from `low` to `high`.
    Real magnitude(Real low, Real high) { return std::exp(uniform(std::log(low), std::log(high))); }
    int below(int count) { return static_cast<int>(bits_() % static_cast<std::uint64_t>(count)); }
    bool chance(Real probability) { return uniform(0, 1) < probability; }
    Vec3 vector(Real low, Real high) { return Vec3{uniform(low, high), uniform(low, high), uniform(low, high)}; }

    Vec3 direction() {
        const Real height = uniform(-1, 1);
        const Real angle = uniform(0, 2 * pi);
        const Real ring = std::sqrt(1 - height * height);
        return {ring * std::cos(angle), height, ring * std::sin(angle)};
    }

    Quat rotation() {
        const Vec3 axis = direction();
        return glm::angleAxis(uniform(0, 2 * pi), axis);
    }

    Pose pose(Real reach) { return Pose{vector(-reach, reach), rotation()}; }

private:
    std::mt19937_64 bits_;
};

}  // namespace narrowscope::testing
