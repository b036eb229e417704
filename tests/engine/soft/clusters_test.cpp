#include "engine/shapes/hull.hpp"
#include "engine/shapes/signed_distance.hpp"
#include "engine/soft/cloth.hpp"
#include "engine/soft/cluster_hull.hpp"
#include "engine/soft/clusters.hpp"
#include "engine/soft/generators.hpp"
#include "tests/support/catch.hpp"

#include <random>

namespace narrowscope {
namespace {

Vec3 random_cluster_vector(std::mt19937& random) {
    std::uniform_real_distribution<Real> coordinate(-1, 1);
    return {coordinate(random), coordinate(random), coordinate(random)};
}

}  // namespace

TEST_CASE("clusters cover every cell and share out the whole mass") {
    SoftBody body = make_soft_body(ball_mesh({0.5, 5}), {}, 3);
    build_clusters(body, 9);
    REQUIRE(body.clusters.size() == 9);
    Real mass = 0;
    for (const Cluster& cluster : body.clusters)
        mass += cluster.mass;
    CHECK(mass == Approx(3));
    for (SoftTetra tetra : body.tetras) {
        std::ranges::sort(tetra.nodes);
        const auto holds = [&](const Cluster& cluster) { return std::ranges::includes(cluster.nodes, tetra.nodes); };
        REQUIRE(std::ranges::any_of(body.clusters, holds));
    }
    build_element_clusters(body);
    CHECK(body.clusters.size() == body.tetras.size());
}

TEST_CASE("the frames of solid and flat clusters recover a rigid motion") {
    std::mt19937 random(4);
    for (SoftBody rest : {make_soft_body(block_mesh({{0.5, 0.2, 0.3}, {4, 3, 3}})), make_cloth({{1, 2}, {6, 6}})}) {
        build_clusters(rest, 4);
        for (int trial = 0; trial < 20; ++trial) {
            const Vec3 turn = trial == 0 ? pi * x_axis : 3.0 * random_cluster_vector(random);
            const Pose moved{random_cluster_vector(random), rotation_by(turn)};
            const Twist twist{random_cluster_vector(random), random_cluster_vector(random)};
            SoftBody body = rest;
            for (SoftNode& node : body.nodes) {
                node.position = moved.point(node.position);
                node.velocity = twist.at(node.position);
            }
            update_clusters(body);
            for (std::size_t index = 0; index < body.clusters.size(); ++index) {
                const Cluster& cluster = body.clusters[index];
                REQUIRE(distance(cluster.frame.position, moved.point(rest.clusters[index].frame.position)) < 1e-12);
                for (const Vec3& axis : {x_axis, y_axis})
                    REQUIRE(distance(cluster.frame.rotation * axis, moved.rotation * axis) < 1e-9);
                REQUIRE(distance(cluster.velocity, twist.at(cluster.frame.position)) < 1e-9);
                REQUIRE(distance(cluster.angular_velocity, twist.angular) < 1e-9);
            }
        }
    }
}

TEST_CASE("a cluster measures like the hull built from its nodes, and names the nodes of its nearest point") {
    std::mt19937 random(5);
    SoftBody body = make_soft_body(block_mesh({Vec3{0.5}, {4, 4, 4}}));
    build_clusters(body, 1);
    std::vector<Vec3> points;
    for (SoftNode& node : body.nodes)
        points.push_back(node.position += 0.1 * random_cluster_vector(random));
    const Shape built = make_hull(points);
    const ClusterHull hull(body, body.clusters[0]);

    for (int trial = 0; trial < 100; ++trial) {
        const Vec3 centre = random_cluster_vector(random);
        const Separation gap = hull.separation_from(Sphere{0.1}, {.position = centre});
        REQUIRE(gap.distance == Approx(signed_distance(built, centre).distance - 0.1).margin(1e-6));
        const HullPoint found = hull.locate(gap.point_a, -gap.normal);
        Vec3 mix{0};
        for (std::size_t i = 0; i < 4; ++i)
            mix += found.weights[i] * points[found.nodes[i]];
        REQUIRE(distance(mix, gap.point_a) < 1e-3);
    }
}

}  // namespace narrowscope
