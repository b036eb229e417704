/// The installed interface. Programs rely on every name that this file uses.
#include "tests/support/catch.hpp"

#include <narrowscope/engine.hpp>

#include <cmath>
#include <stdexcept>

namespace narrowscope::engine {

TEST_CASE("the library measures every kind of shape") {
    const Shape ball = Shape::sphere(1);
    const std::vector<Vector> points{{-1, 1, -1}, {1, 1, -1}, {0, 1, 2}, {0, -1, 0}};
    for (const Shape& reaching_one : {ball, Shape::box({3, 1, 2}), Shape::capsule(0.25, 0.75), Shape::cylinder(2, 1),
                                      Shape::cone(2, 1), Shape::hull(points), Shape::mesh(points, {{0, 1, 2}}),
                                      Shape::compound({{Shape::sphere(0.5), {{0, 0.5, 0}}}})}) {
        const Distance found = signed_distance(ball, {{0, 1.75, 0}}, reaching_one, {});
        CHECK(found.distance == Approx(-0.25));
        CHECK(found.normal.y == Approx(1));
        CHECK(found.point_a.y - found.point_b.y == Approx(-0.25));
        CHECK(found.lower <= found.upper);
    }
    const Distance turned = signed_distance(Shape::cylinder(1, 5), {{0, 3, 0}, {0, 0, 2, 2}}, Shape::plane(), {});
    CHECK(turned.distance == Approx(2));
    CHECK(turned.termination == "closed-form");
}

TEST_CASE("the library's world is a value that steps and casts") {
    World world({0, -10, 0}, 0.01);
    const BodyId floor = world.add({.shape = Shape::plane(), .motion = Motion::fixed});
    const BodyId ball = world.add({.shape = Shape::sphere(0.5), .pose = {{0, 2, 0}}, .mass = 3});
    world.step();
    CHECK(world.velocity(ball).y == Approx(-0.1));
    World copy = world;
    for (int step = 0; step < 200; ++step) {
        world.step();
        copy.step();
    }
    CHECK(copy.hash() == world.hash());
    CHECK(world.pose(ball).position.y == Approx(0.5).margin(0.01));
    REQUIRE(world.contacts().size() == 1);
    CHECK(std::pair(world.contacts()[0].a, world.contacts()[0].b) == std::pair(floor, ball));

    world.set_pose(ball, {{5, 4, 0}});
    world.set_velocity(ball, {}, {0, 2, 0});
    CHECK(world.angular_velocity(ball).y == 2);
    CHECK(world.cast_ray({5, 9, 0}, {0, -3, 0}, 20).value().distance == Approx(4.5));
    CHECK(world.sweep(Shape::box({1, 1, 1}), {{5, 9, 0}}, {0, -1, 0}, 20).value().distance == Approx(3.5));
    world.remove(ball);
    CHECK(world.cast_ray({5, 9, 0}, {0, -1, 0}, INFINITY).value().body == floor);
    CHECK_FALSE(world.cast_ray({5, 9, 0}, {0, -1, 0}, 8));
    CHECK_THROWS_AS(world.pose(ball), std::invalid_argument);
}

TEST_CASE("the library refuses what the engine would assert on") {
    CHECK_THROWS_AS(Shape::sphere(NAN), std::invalid_argument);
    CHECK_THROWS_AS(Shape::hull({}), std::invalid_argument);
    CHECK_THROWS_AS(Shape::mesh({{0, 0, 0}}, {{0, 1, 2}}), std::invalid_argument);
    CHECK_THROWS_AS(signed_distance(Shape::plane(), {}, Shape::plane(), {}), std::invalid_argument);
    CHECK_THROWS_AS(World().add({Shape::plane()}), std::invalid_argument);
    CHECK_THROWS_AS(World().add({Shape::sphere(1), {{}, {0, 0, 0, 0}}}), std::invalid_argument);
    CHECK_THROWS_AS(World().cast_ray({}, {}, 1), std::invalid_argument);
}

}  // namespace narrowscope::engine
