/// Measures a pair, drops a crate on a floor, and casts a ray at it.
#include <narrowscope/engine.hpp>

#include <cstdio>

int main() {
    using namespace narrowscope::engine;
    const Shape crate = Shape::box({0.5, 0.5, 0.5});
    const Distance gap = signed_distance(Shape::cylinder(0.25, 1), {{2, 0, 0}}, crate, {});
    std::printf("%.3f m apart\n", gap.distance);

    World world;
    world.add({Shape::plane(), {}, Motion::fixed});
    const BodyId falling = world.add({crate, {{0, 3, 0}}});
    for (int step = 0; step < 180; ++step)
        world.step();
    std::printf("resting at %.2f m on %zu contacts\n", world.pose(falling).position.y, world.contacts().size());

    if (const std::optional<Hit> hit = world.cast_ray({0, 5, 0}, {0, -1, 0}, 10))
        std::printf("hit after %.2f m\n", hit->distance);
}
