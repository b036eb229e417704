#include "app/draw/pointer.hpp"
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

TEST_CASE("an orthographic camera has parallel rays and one scale, with either axis up") {
    testing::Random random(2);
    const Vec2 size{900, 500};
    for (int trial = 0; trial < 200; ++trial) {
        const Real scale = random.magnitude(1e-3, 1e3);
        Camera camera{random.vector(-scale, scale), scale};
        camera.orthographic = true;
        camera.up_axis = random.chance(0.5) ? UpAxis::y : UpAxis::z;
        const Vec3 side = random.direction();
        camera.look_from(side);
        CHECK(distance(camera.axes()[2], side) < 1e-12);
        CHECK(std::abs(dot(camera.axes()[0], camera.up())) < 1e-12);
        CHECK(dot(camera.axes()[1], camera.up()) > 0);
        CHECK(determinant(camera.axes()) == Approx(1));

        const Vec2 pixel{random.uniform(0, size.x), random.uniform(0, size.y)};
        const Ray ray = camera.ray_through(pixel, size);
        CHECK(distance(ray.direction, -side) < 1e-12);
        const Vec3 point = ray.at(random.uniform(1, 100) * scale);
        CHECK(distance(camera.project(point, size).value(), pixel) < 1e-6);
        const Vec3 beside = point + 10 * camera.pixel_length(point, size) * camera.axes()[0];
        CHECK(distance(camera.project(beside, size).value(), pixel + Vec2{10, 0}) < 1e-6);

        const Vec3 anchor = Pointer{camera, size, pixel}.at_depth_of(camera.target);
        camera.zoom(random.uniform(0.5, 2), pixel, size);
        CHECK(distance(camera.project(anchor, size).value(), pixel) < 1e-6);
    }
}

}  // namespace narrowscope
