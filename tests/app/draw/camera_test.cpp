#include "app/draw/camera.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/random.hpp"

namespace narrowscope {

TEST_CASE("picking, zooming and framing agree with projection") {
    testing::Random random(1);
    const Vec2 size{900, 500};
    for (int trial = 0; trial < 200; ++trial) {
        const Real scale = random.magnitude(1e-3, 1e3);
        Camera camera{random.vector(-scale, scale), scale, random.uniform(-4, 4), random.uniform(-1.5, 1.5)};
        const Vec2 pixel{random.uniform(0, size.x), random.uniform(0, size.y)};
        const Ray ray = camera.ray_through(pixel, size);
        CHECK(distance(camera.project(ray.at(3 * scale), size).value(), pixel) < 1e-6);
        CHECK(!camera.project(ray.at(-scale), size));

        const Vec3 beside_target = camera.target + 0.2 * scale * camera.axes()[0];
        const Vec2 anchor = camera.project(beside_target, size).value();
        camera.zoom(random.uniform(0.5, 2), anchor, size);
        CHECK(distance(camera.project(beside_target, size).value(), anchor) < 1e-6);

        const Aabb box{random.vector(-scale, 0), random.vector(0, scale)};
        camera.frame(box, size.x / size.y);
        for (const Vec3& corner : {box.min, box.max, Vec3{box.min.x, box.max.y, box.min.z}}) {
            const Vec2 seen = camera.project(corner, size).value();
            CHECK(seen == clamp(seen, Vec2{0}, size));
        }
    }
}

}  // namespace narrowscope
