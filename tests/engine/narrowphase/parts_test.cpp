// Meshes, heightfields and compounds: the midphase, inner edges and times of impact.
#include "engine/narrowphase/time_of_impact.hpp"
#include "engine/shapes/compound.hpp"
#include "engine/shapes/heightfield.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/random_shapes.hpp"

namespace narrowscope::testing {
namespace {

Shape random_with_parts(Random& random, int kind) {
    if (kind == 0) {
        std::vector<Real> heights(16);
        for (Real& height : heights)
            height = random.uniform(-0.4, 0.4);
        return make_heightfield(heights, 4, 0.7);
    }
    if (kind == 1)
        return make_compound({{random_convex(random), random.pose(1)},
                              {random_convex(random), random.pose(1)},
                              {random_with_parts(random, 0), random.pose(1)}});
    return kind == 2 ? random_convex(random) : Plane{};
}

std::vector<PlacedShape> all_parts(const PlacedShape& whole) {
    std::vector<PlacedShape> parts;
    if (const auto* compound = std::get_if<Compound>(&whole.shape)) {
        for (const Child& child : compound->data->children) {
            for (const PlacedShape& part : all_parts({child.shape, whole.pose * child.pose}))
                parts.push_back(part);
        }
    } else if (const MeshData* surface = surface_of(whole.shape)) {
        for (std::size_t i = 0; i < surface->triangles.size(); ++i)
            parts.push_back({surface->triangle(i), whole.pose});
    } else {
        parts.push_back(whole);
    }
    return parts;
}

/// The largest sideways part of any contact normal.
Real steepest_lean(const PlacedShape& a, const PlacedShape& b, bool fix) {
    NarrowphaseSettings settings;
    settings.fix_inner_edges = fix;
    PairHandler handler;
    collide({&a.shape, a.pose}, {&b.shape, b.pose}, settings, handler);
    REQUIRE(handler.contact_count() > 0);
    Real lean = 0;
    for (const Manifold& manifold : handler.manifolds) {
        for (const Contact& contact : manifold.contacts)
            lean = std::max(lean, length(cross(contact.normal, y_axis)));
    }
    return lean;
}

}  // namespace

TEST_CASE("the midphase finds what testing every pair of parts finds") {
    Random random(7);
    for (int round = 0; round < 160; ++round) {
        const PlacedShape a{random_with_parts(random, round % 2), random.pose(2)};
        const PlacedShape b{random_with_parts(random, round / 2 % 4), random.pose(1)};
        Real nearest = infinity;
        std::size_t overlapping = 0;
        for (const PlacedShape& part_a : all_parts(a)) {
            for (const PlacedShape& part_b : all_parts(b)) {
                const Real gap = query_pair(part_a, part_b).separation.distance;
                nearest = std::min(nearest, gap);
                overlapping += gap <= 0 ? 1 : 0;
            }
        }
        for (const PairAnswer& answer : {query_pair(a, b), query_pair(b, a)}) {
            REQUIRE(answer.separation.distance == Approx(nearest).margin(1e-7));
            REQUIRE(answer.overlapping.size() == overlapping);
        }
    }
}

TEST_CASE("a flat surface's contacts all face up, unless the inner-edge fix is off") {
    Random random(8);
    // The second has a T-junction, and no vertex shared by index.
    const std::array<Shape, 2> floors{
        make_heightfield(std::vector<Real>(81, 0.0), 9, 0.5),
        make_mesh(
            {{0, 0, -9}, {-9, 0, 0}, {0, 0, 9}, {0, 0, -9}, {9, 0, 0}, {0, 0, 0}, {0, 0, 0}, {0, 0, 9}, {9, 0, 0}},
            {{0, 1, 2}, {3, 4, 5}, {6, 7, 8}})};
    Real unfixed = 0;
    for (int round = 0; round < 1500; ++round) {
        PlacedShape body{random_convex(random, static_cast<ShapeType>(random.below(6)), random.vector(0.25, 0.5)),
                         random.pose(0.6)};
        if (round % 3 == 0) body.pose.rotation = quarter_turns(random);
        body.pose.position.y = extent_along(body, -y_axis) - random.uniform(0, 0.01);
        const PlacedShape floor{floors[round % 2], {}};
        if (bounds_of(body.shape, body.pose).max.y < 0.05)
            continue;  // A flat hull lying on its side is not above the floor.
        INFO("round " << round);
        REQUIRE(steepest_lean(body, floor, true) < 1e-8);
        REQUIRE(steepest_lean(floor, body, true) < 1e-8);
        unfixed = std::max(unfixed, steepest_lean(body, floor, false));
    }
    CHECK(unfixed > 0.9);
}

TEST_CASE("the fix keeps a real ledge's normals, and does not throw a box off it") {
    const PlacedShape ledge{make_mesh({{0, 0, -5}, {0, 0, 5}, {-5, 0, 0}, {0, -5, 0}}, {{0, 1, 2}, {0, 1, 3}}), {}};
    CHECK(steepest_lean({Sphere{0.5}, {{0.3, 0.39, 0}}}, ledge, true) == Approx(0.3 / std::hypot(0.3, 0.39)));
    CHECK(steepest_lean({Box{}, {{-0.1, 0.498, 0}, rotation_by({0, 0, 0.01})}}, ledge, true) < 0.011);
}

TEST_CASE("conservative advancement stops a bullet at a thin wall") {
    const Shape bullet = Sphere{0.01};
    for (const Shape& wall :
         {Shape{Box{{1, 0.005, 1}}}, Shape{make_heightfield(std::vector<Real>(25, 0.005), 5, 0.5)}}) {
        const Collider shot{&bullet, {{0.1, 2, 0.2}}, {0.1, 2, 0.2}, {0, -300, 0}};
        AdvancementTrace trace;
        const auto impact = time_of_impact(shot, {&wall}, 1.0 / 60, &trace);
        REQUIRE(impact);
        CHECK(pose_after(shot, impact->time).position.y == Approx(0.015).margin(contact_threshold(bullet, wall)));
        CHECK(impact->separation.distance > 0);
        CHECK(trace.steps.back().time == impact->time);
        CHECK_FALSE(time_of_impact(shot, {&wall}, 1.0 / 200));
    }
}

TEST_CASE("spinning shapes never overlap before their time of impact") {
    Random random(9);
    int impacts = 0;
    for (int round = 0; round < 300; ++round) {
        const Shape shape_a = random_convex(random);
        const Shape shape_b = random_with_parts(random, round % 8 == 0 ? 0 : 2);
        const Vec3 start = 4.0 * random.direction();
        const Collider a{&shape_a,
                         {start, random.rotation()},
                         start + random.vector(-0.1, 0.1),
                         -2.0 * start + random.vector(-4, 4),
                         random.vector(-5, 5)};
        const Collider b{&shape_b, random.pose(0), Vec3{0}, Vec3{0}, random.vector(-2, 2)};
        const auto impact = time_of_impact(a, b, 1);
        impacts += impact ? 1 : 0;
        for (int sample = 0; sample <= 30; ++sample) {
            const Real time = (impact ? impact->time : 1) * sample / 30;
            REQUIRE(query_pair({shape_a, pose_after(a, time)}, {shape_b, pose_after(b, time)}).separation.distance > 0);
        }
        if (impact && impact->outcome == AdvancementOutcome::impact)
            REQUIRE(impact->separation.distance <= contact_threshold(shape_a, shape_b));
    }
    CHECK(impacts > 50);
}

}  // namespace narrowscope::testing
