#include "engine/shapes/compound.hpp"
#include "engine/shapes/heightfield.hpp"
#include "engine/shapes/mass.hpp"
#include "engine/shapes/signed_distance.hpp"
#include "engine/shapes/support.hpp"
#include "engine/shapes/support_face.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/random_shapes.hpp"

namespace narrowscope::testing {
namespace {

std::vector<Vec3> lattice_cube() {
    std::vector<Vec3> points;
    for (int i = 0; i < 54; ++i)
        points.emplace_back(i % 3 - 1, i / 3 % 3 - 1, i / 9 % 3 - 1);
    return points;
}

/// By counting the lattice points inside.
MassProperties counted_mass(const Shape& shape) {
    constexpr int cells = 48;
    const Aabb box = bounds_of(shape);
    const Vec3 cell = (box.max - box.min) / Real{cells};
    Random jitter(1);
    Real count = 0;
    Vec3 sum{0};
    Mat3 squares{0};
    for (int i = 0; i < cells * cells * cells; ++i) {
        const Vec3 p = box.min + cell * (Vec3(i % cells, i / cells % cells, i / cells / cells) + jitter.vector(0, 1));
        if (signed_distance(shape, p, 0).distance > 0) continue;
        ++count;
        sum += p;
        squares += outerProduct(p, p);
    }
    const Mat3 spread = squares / count - outerProduct(sum / count, sum / count);
    return {count * cell.x * cell.y * cell.z, sum / count, Mat3{spread[0][0] + spread[1][1] + spread[2][2]} - spread};
}

}  // namespace

TEST_CASE("a hull keeps only its corners, and merges coplanar faces") {
    const Hull cube = make_hull(lattice_cube());
    CHECK(cube.data->vertices.size() == 8);
    CHECK(cube.data->faces.size() == 6);
    CHECK(cube.data->edges.size() == 12);
}

TEST_CASE("flat, straight and single-point hulls keep their dimension") {
    std::vector<Vec3> points = lattice_cube();
    const Quat turn = rotation_by({0.3, 0.5, 0.7});
    for (const auto& [dimension, corners] : {std::pair{2, 4U}, std::pair{1, 2U}, std::pair{0, 1U}}) {
        std::vector<Vec3> turned;
        for (Vec3& point : points) {
            point[dimension] = 0;
            turned.push_back(turn * point);
        }
        const Hull hull = make_hull(turned);
        CHECK(hull.data->dimension == dimension);
        CHECK(hull.data->vertices.size() == corners);
        CHECK(determinant(mass_properties(hull).inertia_per_mass) > 0);
    }
}

TEST_CASE("a hull's direction map finds a vertex as far as any, also on the seams of its cells") {
    Random random(11);
    for (const int count : {20, 33, 300, 3000}) {
        for (const Vec3& radii : {Vec3{1}, Vec3{1, 1e-3, 5}, Vec3{1, 0, 1}}) {
            std::vector<Vec3> points;
            for (int index = 0; index < count; ++index)
                points.push_back(radii * normalize(random.direction() * glm::sign(radii)) + Vec3{3, 0, 0});
            const Hull hull = make_hull(points);
            Real worst = 0;
            for (int trial = 0; trial < 300; ++trial) {
                const Vec3 direction = trial % 2 == 0 ? random.direction() : glm::round(random.vector(-4, 4));
                const Real reach = dot(core_support(hull, direction), direction);
                for (const Vec3& vertex : hull.data->vertices)
                    worst = std::max(worst, dot(vertex, direction) - reach);
            }
            CHECK(worst < 1e-13);
        }
    }
}

TEST_CASE("random hulls are closed, wound outwards and hold all their points") {
    Random random(2);
    for (int round = 0; round < 200; ++round) {
        const std::vector<Vec3> points =
            random_points(random, random.vector(0.1, 1) * random.magnitude(1e-3, 1e3), 10 + random.below(200));
        const Shape shape = make_hull(points);
        const HullData& hull = *std::get<Hull>(shape).data;
        REQUIRE(hull.vertices.size() + hull.faces.size() == hull.edges.size() + 2);
        for (const HullFace& face : hull.faces) {
            const auto at = [&](int i) { return hull.vertices[hull.corners_of(face)[i]]; };
            REQUIRE(dot(cross(at(1) - at(0), at(2) - at(0)), face.normal) > 0);
        }
        const Vec3 direction = random.direction();
        Real farthest = -infinity;
        for (const Vec3& point : points)
            farthest = std::max(farthest, dot(point, direction));
        REQUIRE(dot(support(shape, direction), direction) == Approx(farthest).epsilon(1e-12));
    }
}

TEST_CASE("support points, bounds, faces and signed distances agree with plain extents") {
    Random random(3);
    for (int round = 0; round < 2000; ++round) {
        const PlacedShape placed{random_convex(random), random.pose(2)};
        const PlacedShape upright{placed.shape, {}};
        const Vec3 direction = random.direction();
        REQUIRE(dot(support(placed.shape, direction), direction) ==
                Approx(extent_along(upright, direction)).margin(1e-12));
        const Aabb box = bounds_of(placed.shape, placed.pose);
        REQUIRE(box.max.x == Approx(placed.pose.position.x + extent_along(placed, x_axis)).margin(1e-12));
        REQUIRE(box.min.z == Approx(placed.pose.position.z - extent_along(placed, -z_axis)).margin(1e-12));
        REQUIRE(size_of(placed.shape) == Approx(length(bounds_of(placed.shape).half_extents())));
        for (const Vec3& corner : support_face(placed.shape, direction).corners)
            REQUIRE(signed_distance(placed.shape, corner).distance <= 1e-9);

        // The signed distance is the point's greatest height above any supporting plane.
        const Vec3 point = random.vector(-1, 1);
        const PointDistance found = signed_distance(placed.shape, point);
        REQUIRE(dot(point, found.normal) - extent_along(upright, found.normal) == Approx(found.distance).margin(1e-9));
        REQUIRE(dot(point, direction) - extent_along(upright, direction) <= found.distance + 1e-9);
    }
}

TEST_CASE("the lanes of every instruction set pick the first farthest vertex") {
    Random random(31);
    for (int count = 1; count < 72; ++count) {
        // On a small lattice, so that many tie.
        std::vector<Vec3> vertices(count);
        for (Vec3& vertex : vertices)
            vertex = glm::round(random.vector(-2, 2));
        for (const VertexLanes::Search search : VertexLanes::searches()) {
            const VertexLanes lanes(vertices, search);
            for (int round = 0; round < 20; ++round) {
                const Vec3 direction = round % 2 == 0 ? random.direction() : glm::round(random.vector(-1, 1));
                const auto first =
                    std::ranges::max_element(vertices, {}, [&](const Vec3& v) { return dot(v, direction); });
                REQUIRE(lanes.farthest(direction) == static_cast<std::size_t>(first - vertices.begin()));
            }
            for (const Real wild : {infinity, -infinity, std::numeric_limits<Real>::quiet_NaN()})
                REQUIRE(lanes.farthest({wild, 1, wild}) < vertices.size());
        }
    }
}

TEST_CASE("a large hull's direction map finds a vertex as far as any") {
    Random random(32);
    for (const Vec3 stretch : {Vec3{1}, Vec3{50, 1, 1}, Vec3{1, 1e-3, 1}}) {
        std::vector<Vec3> points(300);
        for (Vec3& point : points)
            point = stretch * random.direction();
        const Hull hull = make_hull(points);
        REQUIRE_FALSE(hull.data->directions.empty());
        for (int round = 0; round < 2000; ++round) {
            const Vec3 direction = round % 4 == 0 ? glm::round(random.vector(-1, 1)) : random.direction();
            REQUIRE(dot(support(hull, direction), direction) ==
                    Approx(extent_along({hull, {}}, direction)).margin(1e-12));
        }
    }
}

TEST_CASE("mass properties match a count of the points inside") {
    Random random(4);
    const Shape dumbbell =
        make_compound({{Sphere{0.5}, {{1, 0.2, 0}}}, {Cone{0.5, 0.6}, {{-0.5, 0, 0.1}, rotation_by({0.4, 0, 1})}}});
    for (const Shape& shape :
         {Shape{Sphere{0.7}}, Shape{Box{{0.3, 0.5, 0.9}}}, Shape{Capsule{0.4, 0.7}}, Shape{Cylinder{0.4, 0.7}},
          Shape{Cone{0.6, 0.9}}, Shape{make_hull(random_points(random, {1, 0.6, 0.8}, 12))}, dumbbell}) {
        INFO(name_of(type_of(shape)));
        const MassProperties exact = mass_properties(shape);
        const MassProperties counted = counted_mass(shape);
        CHECK(exact.volume == Approx(counted.volume).epsilon(0.01));
        CHECK(distance(exact.centre, counted.centre) < 0.005);
        for (int column = 0; column < 3; ++column)
            CHECK(distance(exact.inertia_per_mass[column], counted.inertia_per_mass[column]) < 0.004);
    }
}

TEST_CASE("a heightfield is centred, starts at -X -Z and splits its cells the stated way") {
    const Shape field = make_heightfield({1, 0, 0, 0, 0, 0}, 3, 2);
    CHECK(bounds_of(field) == Aabb{{-2, 0, -1}, {2, 1, 1}});
    CHECK(signed_distance(field, {-2, 1, -1}).distance == 0);
    CHECK(signed_distance(field, {-1, 0, 0}).distance == Approx(0).margin(1e-12));
}

TEST_CASE("a mesh's tree leaves out repeated and zero-area triangles") {
    const Mesh mesh = make_mesh({{0, 0, 0}, {1, 0, 0}, {0, 0, 1}, {2, 0, 0}, {0, 0, 1}},
                                {{0, 1, 3}, {0, 1, 2}, {4, 1, 0}, {1, 1, 2}});
    REQUIRE(mesh.data->tree.nodes.size() == 1);
    CHECK(mesh.data->tree.nodes[0].item == 1);
}

}  // namespace narrowscope::testing
