// Sweeps at convex shapes, checked against certificates that share no code with the cast.
// NARROWSCOPE_CASTS=100000 asks for a longer run.
#include "engine/shapes/signed_distance.hpp"
#include "tests/engine/queries/cast_support.hpp"

#include <cstdlib>

namespace narrowscope::testing {
namespace {

int cast_count(int usual) {
    const char* asked = std::getenv("NARROWSCOPE_CASTS");
    return asked != nullptr ? std::atoi(asked) : usual;
}

Real outside_by(const PlacedShape& placed, const Vec3& point) {
    return signed_distance(placed.shape, placed.pose.local_point(point)).distance;
}

/// Not late, because a plane that the path crosses lies between the two; not early, because they share a point.
void check_certificate(const QueryVolume& volume, const PlacedShape& target, const ShapeHit& hit, Real slack) {
    const ShapePair met{volume_after(volume, hit.distance), target};
    CHECK(hit.termination == Termination::converged);
    CHECK(dot(hit.normal, volume.direction) < 1e-7);
    CHECK(std::abs(met.gap_along(hit.normal) - volume.inflation) <= slack);
    CHECK(outside_by(target, hit.point) <= slack);
    CHECK(outside_by(met.a, hit.point) <= volume.inflation + slack);
}

Real least_distance_by_thirds(const QueryVolume& volume, const PlacedShape& target) {
    const auto at = [&](Real t) { return query_pair(volume_after(volume, t), target).separation.distance; };
    Real low = 0;
    Real high = volume.max_distance;
    for (int round = 0; round < 45; ++round) {
        const Real third = (high - low) / 3;
        (at(low + third) < at(high - third) ? high -= third : low += third);
    }
    return at(low) - volume.inflation;
}

}  // namespace

TEST_CASE("A sweep stops where the two shapes first touch, and a miss says by how much") {
    Random random(501);
    int hits = 0;
    int misses = 0;
    for (int trial = 0; trial < cast_count(500); ++trial) {
        CAPTURE(trial);
        const PlacedShape target{random_convex(random), random.pose(1)};
        const Pose start{5.0 * random.direction(), random.rotation()};
        const Shape shape = random_convex(random);
        QueryVolume volume = swept_volume(shape, start, random.vector(-1, 1) - start.position, 10);
        if (random.chance(0.2)) volume.inflation = 0.1;
        if (const auto hit = only_hit(volume, target)) {
            check_certificate(volume, target, *hit, 1e-7);
            ++hits;
        } else {
            const Separation closest = closest_approach(volume, {nullptr, &target.shape, target.pose});
            CHECK(closest.distance > 0);
            CHECK(closest.distance == Approx(least_distance_by_thirds(volume, target)).margin(1e-6));
            CHECK(std::abs(outside_by(target, closest.point_b)) < 1e-6);
            ++misses;
        }
    }
    CHECK(hits > 100);
    CHECK(misses > 50);
}

TEST_CASE("Sweeps from 10 km, of tiny shapes at huge ones, and along shared axes are as exact") {
    Random random(502);
    for (int trial = 0; trial < cast_count(2400); ++trial) {
        CAPTURE(trial);
        constexpr std::array families{Family::tiny_on_huge,       Family::on_grid,
                                      Family::shared_axis,        Family::thin,
                                      Family::nearly_shared_axis, Family::far_and_scaled};
        const ShapeType type_a = random_convex_type(random);
        ShapePair pair = random_pair(random, families[trial % 6], type_a, random_convex_type(random));
        // Set the two touching, then back A off along a path that must lead to just there.
        set_gap(pair, 0.1 * pair.size());
        const Separation apart = query_pair(pair.a, pair.b).separation;
        const Vec3 back = normalize(apart.normal + (random.chance(0.3) ? 0 : 0.9) * random.direction());
        const Real length = trial % 5 == 0 ? 1e4 : 3 * pair.size();
        Pose start = pair.a.pose;
        start.position += length * back - apart.distance * apart.normal;
        const QueryVolume volume = swept_volume(pair.a.shape, start, -back, 2 * length);
        // Aimed a little way in, since a path through a lone corner may pass it by.
        QueryVolume thick = volume;
        thick.inflation = 1e-3 * pair.size();
        const Real slack = 1e-7 * pair.size() + 1e-13 * (length + glm::length(start.position) + reach_of(pair.b.shape));
        const auto thick_hit = only_hit(thick, pair.b);
        REQUIRE(thick_hit);
        check_certificate(thick, pair.b, *thick_hit, slack);
        const auto hit = only_hit(volume, pair.b);
        if (hit) check_certificate(volume, pair.b, *hit, slack);
        if (!hit) CHECK(least_distance_by_thirds(volume, pair.b) > -slack);
    }
}

TEST_CASE("A swept point finds what a ray finds by formula") {
    Random random(503);
    for (int trial = 0; trial < cast_count(600); ++trial) {
        CAPTURE(trial);
        const PlacedShape target{random_convex(random), random.pose(0.3)};
        const Vec3 origin = (trial % 3 == 0 ? 1e4 : 4) * random.direction();
        const QueryVolume ray = ray_volume(origin, random.vector(-0.5, 0.5) - origin, 2e4);
        const auto by_formula = only_hit(ray, target);
        const auto by_sweep = only_hit(with_shape(ray), target);
        REQUIRE(by_formula.has_value() == by_sweep.has_value());
        if (by_formula) CHECK(std::abs(by_formula->distance - by_sweep->distance) < 1e-6);
    }
}

TEST_CASE("Moving, turning and scaling the whole scene carries a hit along") {
    Random random(504);
    for (int trial = 0; trial < cast_count(200); ++trial) {
        CAPTURE(trial);
        const Pose motion = random.pose(500);
        const auto cast = [&](Real scale, const Pose& frame) {
            Random same(trial);
            const auto placed = [&](const Vec3& position) {
                const ShapeType type = random_convex_type(same);
                const Shape shape = random_convex(same, type, scale * same.vector(0.25, 1));
                return PlacedShape{shape, frame * Pose{scale * position, same.rotation()}};
            };
            const PlacedShape moving = placed({-4, 0.3, 0.2});
            QueryVolume volume = swept_volume(moving.shape, moving.pose, frame.rotation * x_axis, 8 * scale);
            if (trial % 3 == 0) volume.kind = QueryKind::raycast;
            return only_hit(volume, placed(Vec3{0}));
        };
        const Real scale = random.magnitude(1e-3, 1e3);
        const auto plain = cast(1, {});
        const auto carried = cast(scale, motion);
        REQUIRE(plain.has_value() == carried.has_value());
        if (!plain) continue;
        CHECK(std::abs(carried->distance / scale - plain->distance) < 1e-6);
        CHECK(distance(carried->normal, motion.rotation * plain->normal) < 1e-3);
    }
}

TEST_CASE("Glancing sweeps are right to the micrometre") {
    for (const Real inset : {1e-2, 1e-4, 1e-6, -1e-6}) {
        for (const Shape& round : {Shape{Sphere{1}}, Shape{Cylinder{1, 1}}}) {
            CAPTURE(inset, round.index());
            const auto hit = only_hit(swept_volume(round, {{-5, 0, 2 - inset}}, x_axis), {round, {}});
            REQUIRE(hit.has_value() == (inset > 0));
            if (hit) CHECK(std::abs(hit->distance - (5 - std::sqrt(4 - square(2 - inset)))) < 1e-6);
        }
    }
}

TEST_CASE("Touching counts, at the start, on the way and at the very end") {
    const PlacedShape crate{Box{}, {}};
    CHECK(only_hit(swept_volume(Box{}, {{0, 1, 0}}, y_axis), crate).value().initial_overlap);
    CHECK(only_hit(swept_volume(Box{}, {{-3, 1, 0}}, x_axis), crate).value().distance == Approx(2));
    CHECK(only_hit(swept_volume(Box{}, {{-3, 0.2, 0}}, x_axis, 2), crate).value().distance == Approx(2));
    CHECK_FALSE(only_hit(swept_volume(Box{}, {{-3, 0.2, 0}}, x_axis, 1.999999), crate));
    CHECK(only_hit({QueryKind::overlap, Sphere{0.5}, {{1, 0, 0}}}, crate));
    CHECK_FALSE(only_hit({QueryKind::overlap, Sphere{0.5}, {{1.000001, 0, 0}}, -x_axis, 5}, crate));
    CHECK(only_hit({QueryKind::overlap, Cone{}, {{1.2, 0.5, 0}}, x_axis, 0, 0.25}, crate));
}

TEST_CASE("A plane stops sweeps and thick rays that descend, and no others") {
    const PlacedShape floor{Plane{}, {}};
    const auto hit = only_hit(swept_volume(Cone{0.5, 1}, {{0, 4, 0}}, {4, -3, 0}), floor);
    CHECK(hit.value().distance == Approx(5));
    CHECK(hit.value().normal == y_axis);
    QueryVolume ray = ray_volume({0, 4, 0}, -y_axis, infinity);
    ray.inflation = 0.5;
    CHECK(only_hit(ray, floor).value().distance == Approx(3.5));
    ray.direction = x_axis;
    CHECK_FALSE(only_hit(ray, floor));
    CHECK(closest_approach(ray, {nullptr, &floor.shape}).distance == Approx(3.5));
    CHECK(closest_approach(ray_volume({0, 4, 0}, -y_axis, 3), {nullptr, &floor.shape}).distance == Approx(1));
}

TEST_CASE("A sweep that starts inside reports its reversed direction, or the way out if asked") {
    const PlacedShape crate{Box{}, {}};
    QueryVolume volume = swept_volume(Cylinder{0.2, 0.5}, {{0, 0.9, 0}}, x_axis);
    const ShapeHit plain = only_hit(volume, crate).value();
    CHECK(plain.initial_overlap);
    CHECK(plain.distance == 0);
    CHECK(plain.normal == -x_axis);
    volume.inflation = 0.05;
    const ShapeHit measured = only_hit(volume, crate, {.measure_initial_overlap = true}).value();
    CHECK(measured.initial_overlap);
    CHECK(measured.distance == Approx(-0.15));
    CHECK(measured.normal.y == Approx(1));
    CHECK(measured.point.y == Approx(0.5));
}

TEST_CASE("A sweep that runs out of rounds says so, and stops where the way was still clear") {
    const QueryVolume volume = swept_volume(Sphere{1}, {{-5, 1.9, 0}}, x_axis);
    const ShapeHit capped = only_hit(volume, {Sphere{1}, {}}, {.max_rounds = 2}).value();
    CHECK(capped.termination == Termination::iteration_cap);
    CHECK(capped.distance > 4);
    CHECK(capped.distance < only_hit(volume, {Sphere{1}, {}}).value().distance);
}

}  // namespace narrowscope::testing
