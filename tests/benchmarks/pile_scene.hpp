/// Randomly turned unit cubes over a bin, with sleeping off.
#pragma once

#include "tests/support/documents.hpp"
#include "tests/support/random.hpp"

namespace narrowscope::bench {

/// The bin is 19 m across for 2,000 cubes, and has the same floor for each cube at any other count.
inline Document cube_pile(int cubes) {
    Document document;
    const auto add = [&](const Vec3& half_extents, const Vec3& position, Motion motion) -> BodyDescription& {
        const ObjectId id = document.new_id();
        BodyDescription body = testing::new_body(id, fmt::format("body {}", id.value), Box{half_extents}, position);
        body.motion = motion;
        return document.scene.bodies.emplace_back(std::move(body));
    };
    constexpr Real pitch = 1.8;
    const int across = static_cast<int>(std::lround(std::sqrt(cubes / 20.0)));
    const Real half_width = (pitch * across + 1) / 2;
    add({half_width + 1, 0.5, half_width + 1}, {0, -0.5, 0}, Motion::fixed);
    for (const Real side : {-half_width - 0.5, half_width + 0.5}) {
        add({0.5, 20, half_width + 1}, {side, 20, 0}, Motion::fixed);
        add({half_width + 1, 20, 0.5}, {0, 20, side}, Motion::fixed);
    }
    testing::Random random(1);
    for (int index = 0; index < cubes; ++index) {
        const Vec3 cell{index % across, index / (across * across), index / across % across};
        const Vec3 corner{1.4 - half_width, 1, 1.4 - half_width};
        add(Vec3{0.5}, corner + pitch * cell, Motion::dynamic).placement.rotation = random.rotation();
    }
    document.scene.settings.sleeping = false;
    return document;
}

}  // namespace narrowscope::bench
