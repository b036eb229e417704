#include "engine/algorithms/ray_cast.hpp"
#include "engine/shapes/compound.hpp"
#include "engine/shapes/heightfield.hpp"
#include "engine/shapes/signed_distance.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/random_shapes.hpp"

namespace narrowscope::testing {
namespace {

/// Steps along the ray by the distance to the shape, which can never overshoot.
std::optional<Real> march(const Shape& shape, const Pose& pose, const Ray& ray) {
    for (Real travelled = 0; travelled < 20;) {
        const Real gap = signed_distance(shape, pose.local_point(ray.at(travelled))).distance;
        if (gap < 1e-10) return travelled;
        travelled += gap;
    }
    return std::nullopt;
}

}  // namespace

TEST_CASE("rays hit where marching along the signed distance stops") {
    Random random(5);
    const Shape hills = make_heightfield({0, 0.3, 0, 0.5, 0.1, 0.2, 0, 0.4, 0}, 3, 0.8);
    const Shape both = make_compound({{hills, {{0, -0.5, 0}}}, {Cone{}, {{0, 0.5, 0}}}});
    int hits = 0;
    for (int round = 0; round < 3000; ++round) {
        const Shape shape = round % 10 == 0 ? both : random_convex(random);
        const Pose pose = round % 3 == 0 ? Pose{} : random.pose(1);
        const Vec3 direction = round % 6 == 0 ? quarter_turns(random) * y_axis : random.direction();
        const Ray ray{pose.position + random.vector(-0.6, 0.6) - random.uniform(0, 4) * direction, direction};
        const std::optional<RayHit> hit = cast_ray(shape, pose, ray, 20);
        const std::optional<Real> marched = march(shape, pose, ray);
        INFO("round " << round << ", " << name_of(type_of(shape)));
        REQUIRE(hit.has_value() == marched.has_value());
        if (!hit) continue;
        ++hits;
        REQUIRE(hit->distance == Approx(*marched).margin(1e-6));
        REQUIRE(hit->initial_overlap == (*marched == 0));
        REQUIRE(dot(hit->normal, direction) <= 0);
    }
    CHECK(hits > 1000);
}

TEST_CASE("rays along a heightfield's borders and diagonals do not slip through") {
    const Shape flat = make_heightfield(std::vector<Real>(25, 0.0), 5, 0.1);
    for (int i = -3; i <= 3; ++i) {
        for (int j = -3; j <= 3; ++j) {
            for (const Vec3& direction : {-y_axis, normalize(Vec3{1, -1, 1})}) {
                const auto hit = cast_ray(flat, {}, {Vec3{i * 0.05, 0, j * 0.05} - 1e4 * direction, direction}, 2e4);
                REQUIRE(hit);
                CHECK(hit->distance == Approx(1e4));
            }
        }
    }
}

}  // namespace narrowscope::testing
