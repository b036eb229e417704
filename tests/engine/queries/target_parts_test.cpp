// Exact tests against meshes, heightfields, compounds and soft bodies, checked against trying every part.
#include "engine/shapes/compound.hpp"
#include "engine/shapes/heightfield.hpp"
#include "engine/soft/generators.hpp"
#include "tests/engine/queries/cast_support.hpp"

namespace narrowscope::testing {
namespace {

Heightfield rough_terrain(Random& random, Real roughness) {
    std::vector<Real> heights(std::size_t{7} * 7);
    for (Real& height : heights)
        height = random.uniform(-roughness, roughness);
    return make_heightfield(heights, 7, 1);
}

Mesh triangle_soup(Random& random) {
    std::vector<Vec3> vertices;
    std::vector<TriangleIndices> triangles;
    for (std::uint32_t first = 0; first < 120; first += 3) {
        const Vec3 centre = random.vector(-2, 2);
        for (int corner = 0; corner < 3; ++corner)
            vertices.push_back(centre + random.direction());
        triangles.push_back({first, first + 1, first + 2});
    }
    return make_mesh(vertices, triangles);
}

Compound mixed_compound(Random& random) {
    std::vector<Child> children{{triangle_soup(random), random.pose(1)}, {Plane{}, {{0, -3, 0}}}};
    for (int child = 0; child < 8; ++child)
        children.push_back({random_convex(random), random.pose(2.5)});
    return make_compound(children);
}

void list_parts(const PlacedShape& whole, Part part, std::vector<PlacedPart>& parts) {
    if (const auto* compound = std::get_if<Compound>(&whole.shape)) {
        for (const Child& child : compound->data->children)
            list_parts({child.shape, whole.pose * child.pose}, {++part.child}, parts);
    } else if (const MeshData* surface = surface_of(whole.shape)) {
        for (part.triangle = 0; part.triangle < std::ssize(surface->triangles); ++part.triangle)
            parts.push_back({surface->triangle(part.triangle), whole.pose, part});
    } else {
        parts.push_back({whole.shape, whole.pose, part});
    }
}

void check_against_every_part(const QueryVolume& volume, const QueryTarget& target,
                              const std::vector<PlacedPart>& parts) {
    std::vector<std::pair<Part, Real>> expected;
    Real nearest = infinity;
    for (const PlacedPart& part : parts) {
        const std::vector<ShapeHit> hits = exact_test(volume, {nullptr, &part.shape, part.pose});
        if (hits.empty()) continue;
        expected.emplace_back(part.part, hits[0].distance);
        nearest = std::min(nearest, hits[0].distance);
    }
    const std::vector<ShapeHit> all = exact_test(volume, target, {MeshHits::all});
    CHECK(std::ranges::is_sorted(all, {}, &ShapeHit::distance));
    std::vector<std::pair<Part, Real>> found;
    for (const ShapeHit& hit : all)
        found.emplace_back(hit.part, hit.distance);
    std::ranges::sort(found);
    CHECK((found == expected));

    const auto first = only_hit(volume, target);
    const auto any = only_hit(volume, target, {MeshHits::any});
    REQUIRE(first.has_value() == !expected.empty());
    REQUIRE(any.has_value() == !expected.empty());
    if (first) {
        CHECK(std::abs(first->distance - nearest) < 1e-7);
        CHECK((std::ranges::count(expected, std::pair{any->part, any->distance}) == 1));
        return;
    }
    Real least = infinity;
    for (const PlacedPart& part : parts)
        least = std::min(least, closest_approach(volume, {nullptr, &part.shape, part.pose}).distance);
    CHECK(closest_approach(volume, target).distance == Approx(least).margin(1e-7));
}

QueryVolume random_volume(Random& random, int trial) {
    const Vec3 start = (trial % 7 == 0 ? 1e4 : random.uniform(0, 6)) * random.direction();
    const Vec3 aim = random.vector(-3, 3);
    QueryVolume volume = swept_volume(random_convex(random), {start, random.rotation()}, aim - start, 2e4);
    volume.kind = static_cast<QueryKind>(trial % 3);
    if (random.chance(0.25)) volume.inflation = 0.2;
    if (random.chance(0.25)) volume.max_distance = 3;
    return volume;
}

}  // namespace

TEST_CASE("Trees of triangles and children find what trying every part finds") {
    Random random(511);
    for (const Shape& shape :
         {Shape{rough_terrain(random, 1)}, Shape{triangle_soup(random)}, Shape{mixed_compound(random)}}) {
        const Pose pose = random.pose(1);
        std::vector<PlacedPart> parts;
        list_parts({shape, pose}, {}, parts);
        for (int trial = 0; trial < 90; ++trial) {
            CAPTURE(shape.index(), trial);
            check_against_every_part(random_volume(random, trial), {nullptr, &shape, pose}, parts);
        }
    }
}

TEST_CASE("No ray slips through a heightfield at a vertex, a cell border or a diagonal") {
    Random random(512);
    const Shape terrain = rough_terrain(random, 0.2);
    const MeshData& surface = *surface_of(terrain);
    for (int trial = 0; trial < 1500; ++trial) {
        CAPTURE(trial);
        const Pose pose = trial % 2 == 0 ? Pose{} : random.pose(50);
        const auto [a, b, c] = surface.triangle(random.below(72)).corners;
        const std::array<Vec3, 4> spots{a, mix(a, b, random.uniform(0, 1)), mix(b, c, 0.5), mix(c, a, 0.25)};
        const Vec3 spot = spots[random.below(4)];
        if (std::max(std::abs(spot.x), std::abs(spot.z)) > 2.99) continue;
        const Vec3 up = normalize(y_axis + (random.chance(0.5) ? 0 : 0.5) * random.direction());
        const Real length = (trial % 3 == 0 ? 1e4 : 5) * (random.chance(0.5) ? 1 : -1);
        const QueryVolume ray = ray_volume(pose.point(spot + length * up), pose.rotation * (-length * up), 2e4);
        const auto hit = only_hit(ray, {terrain, pose});
        REQUIRE(hit);
        CHECK(std::abs(hit->distance - std::abs(length)) < 1e-9);
        CHECK(dot(hit->normal, ray.direction) < 0);
    }
}

TEST_CASE("Level rays and sweeps along cell borders find every triangle") {
    Random random(513);
    const Shape terrain = rough_terrain(random, 1);
    std::vector<PlacedPart> parts;
    list_parts({terrain, {}}, {}, parts);
    for (int border = -3; border <= 3; ++border) {
        for (const Vec3& along : {x_axis, -z_axis, Vec3{1, 0, -1}}) {
            CAPTURE(border, along.x, along.z);
            const Vec3 start = Vec3{border, 0, border} - 8.0 * along;
            check_against_every_part(ray_volume(start, along), {nullptr, &terrain}, parts);
            check_against_every_part(swept_volume(Box{}, {start}, along), {nullptr, &terrain}, parts);
        }
    }
}

TEST_CASE("A shape that lands on flat terrain gets the terrain's normal, and its way out is up") {
    Random random(514);
    const PlacedShape flat{rough_terrain(random, 0), {}};
    for (int trial = 0; trial < 150; ++trial) {
        CAPTURE(trial);
        const Shape shape = random_convex(random, static_cast<ShapeType>(trial % 5), Vec3{0.5});
        const Pose pose{{random.below(3) * 0.5, 3, random.below(3) * 0.5}, quarter_turns(random)};
        const Real height = 3 - extent_along({shape, pose}, -y_axis);
        const Vec3 slant = trial % 2 == 0 ? -y_axis : normalize(Vec3{-0.2, -1, 0});
        const ShapeHit hit = only_hit(swept_volume(shape, pose, slant), flat).value();
        CHECK(hit.distance == Approx(height / -slant.y).epsilon(1e-7));
        CHECK(hit.normal.y == Approx(1).epsilon(1e-7));

        const Pose sunk{pose.position - (height + 0.1) * y_axis, pose.rotation};
        const ShapeHit out =
            only_hit(swept_volume(shape, sunk, x_axis), flat, {.measure_initial_overlap = true}).value();
        CHECK(out.distance == Approx(-0.1).margin(1e-6));
        CHECK(out.normal.y == Approx(1));
    }
}

TEST_CASE("The way out of several parts clears them all") {
    Random random(515);
    int overlaps = 0;
    for (int trial = 0; trial < 60; ++trial) {
        CAPTURE(trial);
        const PlacedShape target{trial % 2 == 0 ? Shape{rough_terrain(random, 1)} : mixed_compound(random), {}};
        QueryVolume volume = swept_volume(random_convex(random), random.pose(1), y_axis, 0);
        volume.direction = -y_axis;
        const auto hit = only_hit(volume, target, {.measure_initial_overlap = true});
        if (!hit) continue;
        ++overlaps;
        CHECK(hit->termination == Termination::converged);
        volume.pose.position -= hit->distance * hit->normal;
        CHECK(std::abs(query_pair({volume.shape, volume.pose}, target).separation.distance) < 1e-5);
    }
    CHECK(overlaps > 30);
}

TEST_CASE("A soft solid is hit on its faces, where its nodes are now, and from inside") {
    SoftBody block = make_soft_body(block_mesh({}));
    for (SoftNode& node : block.nodes)
        node.position += Vec3{0, 10, 0};
    const QueryTarget target{&block};
    CHECK(only_hit(ray_volume({0, 15, 0}, -y_axis), target).value().distance == Approx(4.5));
    CHECK(only_hit(swept_volume(Sphere{0.5}, {{-3, 10, 0}}, x_axis), target).value().distance == Approx(2));
    CHECK(only_hit(ray_volume({0, 10, 0}, x_axis), target).value().initial_overlap);
    CHECK(only_hit({QueryKind::overlap, Sphere{0.01}, {{0.1, 10.1, 0}}}, target));
    CHECK(closest_approach(ray_volume({-3, 11, 0}, x_axis), target).distance == Approx(0.5));
    for (const Real height : {0.3, 0.45, 0.55}) {
        const QueryVolume buried = swept_volume(Sphere{0.1}, {{0.02, 10 + height, 0.03}}, x_axis);
        const ShapeHit out = only_hit(buried, target, {.measure_initial_overlap = true}).value();
        CHECK(out.distance == Approx(height - 0.6).margin(1e-6));
        CHECK(out.normal.y == Approx(1));
    }
}

TEST_CASE("A hollow soft ball is a surface, and a rope is as thick as its margin") {
    const SoftBody ball = make_soft_body(ball_mesh({.hollow = true}));
    CHECK(only_hit(ray_volume(Vec3{0}, x_axis), QueryTarget{&ball}).value().distance == Approx(0.5));
    CHECK_FALSE(only_hit({QueryKind::overlap, Sphere{0.1}}, QueryTarget{&ball}));

    const SoftBody rope = make_soft_body(rope_mesh({}));
    const QueryTarget target{&rope};
    CHECK(only_hit(ray_volume({0.3, 2, 0}, -y_axis), target).value().distance == Approx(2 - rope.margin));
    CHECK(only_hit(swept_volume(Box{}, {{0, 0, 3}}, -z_axis), target).value().distance == Approx(2.5 - rope.margin));
    CHECK(closest_approach(ray_volume({0, 2, 1}, -y_axis), target).distance == Approx(1 - rope.margin));
}

TEST_CASE("Tracing an exact test changes no bit, and the trace holds the nearest hit's test") {
    Random random(516);
    const Shape shape = mixed_compound(random);
    for (int trial = 0; trial < 90; ++trial) {
        const QueryVolume volume = random_volume(random, trial);
        const HitOptions options{static_cast<MeshHits>(random.below(3)), random.chance(0.5)};
        ExactTestTrace trace;
        const std::vector<ShapeHit> plain = exact_test(volume, {nullptr, &shape}, options);
        const std::vector<ShapeHit> traced = exact_test(volume, {nullptr, &shape}, options, &trace);
        REQUIRE(plain.size() == traced.size());
        for (std::size_t i = 0; i < plain.size(); ++i) {
            CHECK(plain[i].distance == traced[i].distance);
            CHECK(plain[i].normal == traced[i].normal);
        }
        const auto gave_it = [&](const PartTest& test) { return test.hit && test.part.part == plain[0].part; };
        if (!plain.empty()) CHECK(std::ranges::any_of(trace.tests, gave_it));
    }
}

}  // namespace narrowscope::testing
