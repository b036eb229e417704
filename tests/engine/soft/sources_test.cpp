/// The generators, the lattice fill and the carried render mesh.
#include "engine/soft/generators.hpp"
#include "engine/soft/render_mesh.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/random.hpp"

namespace narrowscope {
namespace {

std::ptrdiff_t links_of_kind(const SoftBody& body, LinkKind kind) {
    return std::ranges::count(body.links, kind, &SoftLink::kind);
}

/// Around the Y axis, with radii 1 and 0.4.
SoftMesh torus_sheet() {
    constexpr std::uint32_t around = 24;
    constexpr std::uint32_t across = 12;
    const auto point = [](std::uint32_t i, std::uint32_t j) { return i % around * across + j % across; };
    SoftMesh sheet;
    for (std::uint32_t i = 0; i < around; ++i) {
        for (std::uint32_t j = 0; j < across; ++j) {
            const Real turn = 2 * pi * i / around;
            const Real tube = 2 * pi * j / across;
            const Real radius = 1 + 0.4 * std::cos(tube);
            sheet.points.emplace_back(radius * std::cos(turn), 0.4 * std::sin(tube), radius * std::sin(turn));
            sheet.triangles.push_back({point(i, j), point(i + 1, j), point(i + 1, j + 1)});
            sheet.triangles.push_back({point(i, j), point(i + 1, j + 1), point(i, j + 1)});
        }
    }
    return sheet;
}

/// The tetrahedra must add up to the volume within the surface, which they do only if none overlaps another.
void check_sound_solid(const SoftBody& body) {
    Real volume = 0;
    Real smallest = infinity;
    for (const SoftTetra& tetra : body.tetras) {
        volume += tetra.rest_volume;
        smallest = std::min(smallest, tetra.rest_volume);
    }
    CHECK(smallest > 0.05 * volume / static_cast<Real>(body.tetras.size()));
    CHECK(volume_of(body) == Approx(volume));
    CHECK(body.rest_volume == Approx(volume));
}

}  // namespace

TEST_CASE("A rope is a chain with a bending link over each inner node") {
    const SoftBody rope = make_soft_body(rope_mesh({3, 7}), {}, 6);
    REQUIRE(rope.nodes.size() == 7);
    CHECK(links_of_kind(rope, LinkKind::structural) == 6);
    CHECK(links_of_kind(rope, LinkKind::bending) == 5);
    CHECK(rope.nodes[0].position.x == Approx(-1.5));
    CHECK(rope.nodes[0].mass == Approx(0.5));
    CHECK(rope.nodes[3].mass == Approx(1));
    CHECK(rope.faces.empty());
}

TEST_CASE("A block is filled exactly, and its faces look out") {
    const Pose pose = testing::Random(1).pose(3);
    const SoftBody block = make_soft_body(block_mesh({{1, 0.5, 0.25}, {5, 4, 2}}), pose, 2);
    CHECK(block.tetras.size() == 6 * 4 * 3);
    CHECK(block.faces.size() == 4 * (12 + 4 + 3));
    CHECK(block.rest_volume == Approx(1));
    check_sound_solid(block);
    for (const SoftFace& face : block.faces)
        REQUIRE(dot(face.normal, block.nodes[face.nodes[0]].position - pose.position) > 0.24);
    CHECK(distance(centre_of_mass(block), pose.position) < 1e-12);
}

TEST_CASE("A ball and its shell have the same round surface") {
    const int resolution = GENERATE(6, 9);
    const SoftBody solid = make_soft_body(ball_mesh({2, resolution}));
    const SoftBody shell = make_soft_body(ball_mesh({2, resolution, true}));
    check_sound_solid(solid);
    CHECK(solid.rest_volume == Approx(4 * pi / 3 * 8).epsilon(0.07));
    CHECK(shell.rest_volume == Approx(solid.rest_volume));
    CHECK(shell.tetras.empty());
    CHECK(shell.nodes.size() == shell.faces.size() / 2 + 2);  // Euler's formula.
    for (const SoftNode& node : shell.nodes) {
        REQUIRE(length(node.position) == Approx(2));
        REQUIRE(dot(node.normal, node.position) > 1.95);
    }
}

TEST_CASE("Loose triangles wound at random weld into a closed shell") {
    const SoftMesh torus = torus_sheet();
    testing::Random random(2);
    SoftMesh soup;
    for (auto corners : torus.triangles) {
        if (random.chance(0.5)) std::swap(corners[0], corners[1]);
        const auto first = static_cast<std::uint32_t>(soup.points.size());
        for (const std::uint32_t corner : corners)
            soup.points.push_back(torus.points[corner]);
        soup.triangles.push_back({first, first + 1, first + 2});
    }
    CHECK(volume_of(soup) == 0);
    SoftMesh sheet = welded(soup);
    CHECK(sheet.points.size() == torus.points.size());
    // Pappus's rule, less what the two polygons cut off their circles.
    const Real volume = 24 * std::sin(2 * pi / 24) * 6 * std::sin(2 * pi / 12) * square(0.4);
    CHECK(volume_of(make_soft_body(sheet)) == Approx(volume));
    sheet.triangles.pop_back();
    CHECK(make_soft_body(sheet).rest_volume == 0);
}

TEST_CASE("A lattice fills a torus and leaves its hole open") {
    const SoftMesh torus = torus_sheet();
    const SoftBody filled = make_soft_body(fill_with_tetras(torus, 13));
    check_sound_solid(filled);
    CHECK(filled.rest_volume == Approx(volume_of(torus)).epsilon(0.1));
    Real farthest = 0;
    for (const SoftNode& node : filled.nodes) {
        const Vec3& at = node.position;
        farthest = std::max(farthest, std::hypot(std::hypot(at.x, at.z) - 1, at.y));
    }
    CHECK(farthest < 0.4 + 2.8 / 12);  // Within a cell of the tube.
}

TEST_CASE("A lattice fills a box exactly, and a flat sheet not at all") {
    SoftMesh box = block_mesh({{1, 0.5, 0.5}, {2, 2, 2}});
    SoftMesh sheet{.points = box.points, .triangles = surface_of(box)};
    CHECK(volume_of(fill_with_tetras(sheet, GENERATE(2, 5, 8))) == Approx(2));
    for (Vec3& point : sheet.points)
        point.y = 0;
    CHECK(fill_with_tetras(sheet, 5).tetras.empty());
}

TEST_CASE("A render mesh follows any affine motion of its tetrahedra exactly") {
    const SoftMesh torus = torus_sheet();
    const Pose pose = testing::Random(3).pose(2);
    SoftBody body = make_soft_body(fill_with_tetras(torus, 7), pose);
    CHECK(render_vertices(body).empty());
    embed_render_mesh(body, torus, pose);

    const Mat3 warp{Vec3{1.2, 0.3, 0}, Vec3{-0.1, 0.5, 0.2}, Vec3{0.4, 0, 2}};
    for (SoftNode& node : body.nodes)
        node.position = warp * node.position + y_axis;
    const std::vector<Vec3> vertices = render_vertices(body);
    REQUIRE(vertices.size() == torus.points.size());
    for (std::size_t index = 0; index < vertices.size(); ++index) {
        REQUIRE(distance(vertices[index], warp * pose.point(torus.points[index]) + y_axis) < 1e-9);
        // Any tetrahedron would pass that check, but only a near one has small weights.
        REQUIRE(std::ranges::min(body.render_mesh->vertices[index].weights) > -1);
    }
}

}  // namespace narrowscope
