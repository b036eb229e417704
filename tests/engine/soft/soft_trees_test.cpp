#include "engine/soft/soft_trees.hpp"

#include "engine/soft/cloth.hpp"
#include "engine/soft/face_node_contact.hpp"
#include "engine/soft/feature_sweep.hpp"
#include "engine/soft/soft_pair_trace.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/random.hpp"

#include <set>

namespace narrowscope {
namespace {

using NodeAndFace = std::pair<std::uint32_t, std::uint32_t>;

/// A strip rolled up through `angle`, each turn a little inside the last, and shaken.
SoftBody rolled_strip(Real angle, testing::Random& random) {
    SoftBody strip = make_cloth({{2, 0.3}, {20, 4}});
    for (SoftNode& node : strip.nodes) {
        const Real turned = angle * (node.position.x + 1) / 2;
        const Real radius = 2 / angle - 0.005 * turned;
        node.position = Vec3{radius * std::cos(turned), radius * std::sin(turned), node.position.z};
        node.predicted = node.position += random.vector(-0.004, 0.004);
    }
    refresh_normals(strip);
    strip.collision.self = true;
    return strip;
}

std::set<NodeAndFace> self_contacts_of(SoftBody body, bool culling) {
    body.collision.cone_culling = culling;
    refit_trees(body);
    std::vector<FaceNodeContact> contacts;
    find_self_contacts(body, contacts);
    std::set<NodeAndFace> found;
    for (const FaceNodeContact& contact : contacts)
        found.emplace(contact.node, contact.face);
    CHECK(found.size() == contacts.size());
    return found;
}

FeaturePoints random_feature_points(testing::Random& random) {
    return {random.vector(-1, 1), random.vector(-1, 1), random.vector(-1, 1), random.vector(-1, 1)};
}

}  // namespace

TEST_CASE("The node and face trees find the contacts that trying every pair finds") {
    testing::Random random(11);
    SoftBody a = rolled_strip(5, random);
    SoftBody b = rolled_strip(5.3, random);
    carry(b, {}, {{0.01, 0, 0.05}, rotation_by({0.1, 0, 0.4})});
    b.slot = 1;
    refit_trees(a);
    std::vector<FaceNodeContact> contacts;
    find_face_node_contacts(a, b, contacts);

    std::set<NodeAndFace> found;
    for (const FaceNodeContact& contact : contacts)
        found.emplace(contact.node, contact.face);
    std::set<NodeAndFace> expected;
    for (std::uint32_t node = 0; node < a.nodes.size(); ++node) {
        for (std::uint32_t face = 0; face < b.faces.size(); ++face) {
            const auto [p, q, r] = corners_of(b, b.faces[face]);
            const FeatureGap gap = nearest_features(FeatureKind::node_face, {a.nodes[node].position, p, q, r});
            if (length(gap.offset) < 1.5 * (a.margin + b.margin)) expected.emplace(node, face);
        }
    }
    CHECK(expected.size() > 50);
    CHECK(found == expected);
}

TEST_CASE("Each cone holds the normals of all the faces below it") {
    testing::Random random(12);
    SoftBody strip = rolled_strip(GENERATE(1.0, 4.0, 9.0), random);
    strip.collision.cone_culling = true;
    refit_trees(strip);
    Real worst_excess = -infinity;
    for (std::size_t face = 0; face < strip.faces.size(); ++face) {
        for (NodeIndex at = strip.face_tree.node(static_cast<NodeIndex>(face)).parent; at != no_node;
             at = strip.face_tree.node(at).parent) {
            const NormalCone& cone = strip.cones[static_cast<std::size_t>(at)];
            const Vec3& normal = strip.faces[face].normal;
            const Real angle = std::atan2(length(cross(cone.axis, normal)), dot(cone.axis, normal));
            worst_excess = std::max(worst_excess, angle - cone.half_angle);
        }
    }
    CHECK(worst_excess < 1e-9);
    CHECK(merged(NormalCone{y_axis, 0}, NormalCone{-y_axis, 0}).half_angle == pi);
    CHECK(merged(NormalCone{y_axis, 0.1}, NormalCone{x_axis, 0}).half_angle == Approx(0.1 + pi / 4));
}

TEST_CASE("Cone culling skips a gently curved sheet at the root, and keeps the contacts of a roll") {
    testing::Random random(13);
    SoftBody curved = rolled_strip(1, random);
    curved.collision.cone_culling = true;
    refit_trees(curved);
    SoftPairTrace trace;
    find_self_contacts(curved, curved.face_node_contacts, &trace);
    CHECK(trace.searches.at(0).traversal.steps.size() == 1);

    const SoftBody roll = rolled_strip(9, random);
    const std::set<NodeAndFace> all = self_contacts_of(roll, false);
    std::set<NodeAndFace> between_turns;
    for (const auto& [node, face] : all)
        if (distance(roll.rest_positions[node], roll.rest_positions[roll.faces[face].nodes[0]]) > 0.5)
            between_turns.emplace(node, face);
    const std::set<NodeAndFace> culled = self_contacts_of(roll, true);
    CHECK(between_turns.size() > 20);
    CHECK(std::ranges::includes(culled, between_turns));
    CHECK(std::ranges::includes(all, culled));
}

TEST_CASE("A sweep of two features misses no approach that dense sampling sees") {
    const FeatureKind kind = GENERATE(FeatureKind::node_face, FeatureKind::edge_edge);
    const Real clearance = 0.05;
    testing::Random random(14);
    int hits = 0;
    for (int trial = 0; trial < 300; ++trial) {
        const FeaturePoints start = random_feature_points(random);
        const FeaturePoints end = random_feature_points(random);
        Real nearest = infinity;
        for (int sample = 0; sample <= 200; ++sample) {
            FeaturePoints now;
            for (std::size_t point = 0; point < 4; ++point)
                now[point] = mix(start[point], end[point], sample / 200.0);
            nearest = std::min(nearest, length(nearest_features(kind, now).offset));
        }
        if (length(nearest_features(kind, start).offset) < clearance) continue;
        const bool hit = sweep_features(kind, start, end, clearance).has_value();
        CAPTURE(trial, nearest);
        if (nearest < clearance / 2) REQUIRE(hit);
        if (nearest > 1.5 * clearance) REQUIRE_FALSE(hit);
        hits += hit ? 1 : 0;
    }
    CHECK(hits > 15);
}

}  // namespace narrowscope
