// Soft bodies that collide through their clusters, in a running world.
#include "engine/shapes/compound.hpp"
#include "engine/shapes/heightfield.hpp"
#include "engine/shapes/hull.hpp"
#include "engine/shapes/signed_distance.hpp"
#include "engine/soft/cloth.hpp"
#include "engine/soft/cluster_hull.hpp"
#include "engine/soft/soft_pair_trace.hpp"
#include "tests/engine/world/cluster_support.hpp"

namespace narrowscope::physics_test {
namespace {

constexpr SoftModel by_position = SoftModel::position_based;
constexpr SoftModel by_elements = SoftModel::finite_element;

/// One fixed body of each kind, with its top at y = 0.
std::vector<RigidBody> cluster_pedestals() {
    const std::vector<Vec3> corners{{-1, 0, -1}, {1, 0, -1}, {1, 0, 1}, {-1, 0, 1}};
    std::vector<Vec3> pyramid = corners;
    pyramid.emplace_back(0, -1, 0);
    const Box rail{{0.05, 0.5, 1}};
    const Shape rails = make_compound({{rail, {.position = {-0.15, 0, 0}}}, {rail, {.position = {0.15, 0, 0}}}});
    const auto fixed = [](const Shape& shape, Real height, const Vec3& turn = Vec3{0}) {
        RigidBody body = make_body(shape, {0, height, 0}, Motion::fixed);
        body.pose.rotation = rotation_by(turn);
        body.friction = 1;
        return body;
    };
    return {fixed(Plane{}, 0),
            fixed(Sphere{2}, -2),
            fixed(Box{}, -0.5),
            fixed(Capsule{2, 1}, -2, pi / 2 * z_axis),
            fixed(Cylinder{}, -0.5),
            fixed(Cone{}, -0.5, pi * z_axis),
            fixed(make_hull(pyramid), 0),
            fixed(make_mesh(corners, {{0, 1, 2}, {0, 2, 3}}), 0),
            fixed(make_heightfield(std::vector<Real>(49, 0.0), 7, 0.3), 0),
            fixed(rails, -0.5)};
}

Real nearest_node_to(const RigidBody& rigid, const SoftBody& soft) {
    Real nearest = infinity;
    for (const SoftNode& node : soft.nodes)
        nearest = std::min(nearest, signed_distance(rigid.shape, rigid.pose.local_point(node.position)).distance);
    return nearest;
}

Vec3 cluster_impulse_on(const SoftBody& body) {
    Vec3 sum{0};
    for (const ClusterContact& contact : body.cluster_contacts)
        sum += contact.impulse;
    return sum;
}

bool share_a_node(const Cluster& a, const Cluster& b) {
    return std::ranges::find_first_of(a.nodes, b.nodes) != a.nodes.end();
}

}  // namespace

TEST_CASE("Cloth in clusters drapes over a sphere with no node ever inside") {
    World world;
    const RigidBody sphere = make_body(Sphere{0.5}, {0, 1.5, 0}, Motion::fixed);
    world.add(sphere);
    SoftBody sheet = clustered(make_cloth({{2, 2}, {16, 16}}, {.position = {0, 2.4, 0}}));
    if (GENERATE(false, true)) build_element_clusters(sheet);
    sheet.damping = 1;
    const BodyId cloth = world.add(sheet);
    CAPTURE(sheet.clusters.size());
    for (int step = 0; step < 120; ++step) {
        world.step();
        REQUIRE(nearest_node_to(sphere, *world.soft(cloth)) > sheet.margin / 2);
    }
    CHECK(world.soft(cloth)->rigid_contacts.empty());
    CHECK(world.bounds(cloth).max.y == Approx(2.03).margin(0.03));
    CHECK(world.bounds(cloth).min.y < 1.2);
}

TEST_CASE("A solid in clusters rests on each kind of rigid shape") {
    const SoftModel model = GENERATE(by_position, by_elements);
    for (const RigidBody& pedestal : cluster_pedestals()) {
        CAPTURE(model, name_of(type_of(pedestal.shape)));
        World world;
        world.add(pedestal);
        SoftBody cube = cluster_cube(model, {0.01, 0.35, 0.02});
        cube.damping = 4;
        const BodyId id = world.add(cube);
        run_for(world, 1.5);
        world.edit_soft(id, [](SoftBody& body) { body.damping = 0; });
        run_for(world, 0.3);
        const SoftBody& rested = *world.soft(id);
        CHECK(centre_of_mass(rested).y == Approx(0.25 + cube.margin).margin(0.004));
        CHECK(nearest_node_to(pedestal, rested) > cube.margin / 2);
        CHECK(fastest_node(rested) < 0.02);
        CHECK(cluster_impulse_on(rested).y == Approx(g * world.settings().time_step).epsilon(0.03));
    }
}

TEST_CASE("One hull rests on a post that is narrower than it, without rocking") {
    World world;
    SoftBody cube = make_soft_body(block_mesh({Vec3{0.25}, {2, 2, 2}}), {.position = {0.03, 0.27, 0.02}});
    cube.model = GENERATE(by_position, by_elements);
    CAPTURE(cube.model);
    world.add(make_body(Box{{0.15, 0.5, 0.15}}, {0, -0.5, 0}, Motion::fixed));
    const BodyId id = world.add(clustered(cube, 1));
    run_for(world, 1);
    CHECK(fastest_node(*world.soft(id)) < 0.005);
    CHECK(distance(centre_of_mass(*world.soft(id)), Vec3{0.03, 0.255, 0.02}) < 0.002);
}

TEST_CASE("The seams between the hulls of a flat slab give no slanted contacts") {
    World world;
    const SoftBody slab = make_soft_body(block_mesh({{1, 0.1, 0.5}, {9, 2, 4}}), {.position = {0, -0.1, 0}});
    const BodyId id = world.add(clustered(slab, 12));
    RigidBody ball = make_body(Sphere{0.2}, {GENERATE(range(-0.45, 0.5, 0.13)), 0.22, 0.03});
    ball.velocity = {10, 0, 0};
    world.add(ball);
    world.detect();
    std::size_t between_nodes = 0;
    for (const ClusterContact& contact : world.soft(id)->cluster_contacts) {
        if (is_corner(contact.on_cluster)) continue;
        ++between_nodes;
        CHECK(contact.normal.y < -0.998);
    }
    CHECK(between_nodes > 0);
}

TEST_CASE("A hull stops a body that is smaller than the gaps between nodes") {
    World world;
    SoftBody net = clustered(make_cloth({{2, 2}, {4, 4}}));
    for (const std::size_t corner : {0, 3, 12, 15})
        pin(net, corner);
    net.damping = 2;
    world.add(net);
    RigidBody pea = make_body(GENERATE(Shape{Sphere{0.05}}, Shape{Box{Vec3{0.05}}}), {0.1, 0.5, -0.05});
    pea.mass = 0.1;
    const BodyId id = world.add(pea);
    run_for(world, 2);
    CHECK(position_of(world, id).y > -0.3);
}

TEST_CASE("Friction stops a sliding solid in clusters where Coulomb's law says") {
    const SoftModel model = GENERATE(by_position, by_elements);
    CAPTURE(model);
    World world = world_with_floor();
    SoftBody cube = cluster_cube(model, {0, 0.255, 0});
    set_velocity(cube, {2, 0, 0});
    const BodyId id = world.add(cube);
    run_for(world, 1.2);
    CHECK(centre_of_mass(*world.soft(id)).x == Approx(2 * 2 / (2 * 0.25 * g)).epsilon(0.05));
}

TEST_CASE("A rigid body that hits clusters keeps momentum and gains no energy") {
    const SoftModel model = GENERATE(by_position, by_elements);
    World world = weightless_world();
    const BodyId cube = world.add(cluster_cube(model, Vec3{0}));
    RigidBody body = make_body(GENERATE(Shape{Sphere{0.2}}, Shape{Box{Vec3{0.2}}}, Shape{Capsule{}}), {0.1, 1.2, 0.05});
    body.velocity = {0, -3, 0};
    body.angular_velocity = {1, 0, 0.5};
    world.add(body);
    CAPTURE(model, name_of(type_of(body.shape)));
    const Totals before = totals_of(world);
    run_for(world, 0.6);
    const Totals after = totals_of(world);
    CHECK(momentum_of(*world.soft(cube)).y < -0.8);
    CHECK(distance(after.momentum, before.momentum) < 1e-9);
    CHECK(distance(after.angular_momentum, before.angular_momentum) < 0.05 * length(before.angular_momentum));
    CHECK(after.kinetic_energy < before.kinetic_energy);
}

TEST_CASE("Two bodies in clusters collide and keep momentum, whatever their models") {
    const SoftModel first = GENERATE(by_position, by_elements);
    const SoftModel second = GENERATE(by_position, by_elements);
    CAPTURE(first, second);
    World world = weightless_world();
    SoftBody thrown = cluster_cube(first, {-0.8, 0.03, 0.02});
    set_velocity(thrown, {3, 0, 0});
    const BodyId a = world.add(thrown);
    const BodyId b = world.add(cluster_cube(second, Vec3{0}));
    const Totals before = totals_of(world);
    for (int step = 0; step < 30; ++step) {
        world.step();
        REQUIRE(distance(centre_of_mass(*world.soft(a)), centre_of_mass(*world.soft(b))) > 0.47);
        REQUIRE(world.soft(a)->face_node_contacts.empty());
    }
    CHECK(momentum_of(*world.soft(b)).x > 1.4);
    CHECK(distance(totals_of(world).momentum, before.momentum) < 1e-9);
    CHECK(totals_of(world).kinetic_energy < before.kinetic_energy);
}

TEST_CASE("One body in clusters rests on another") {
    const SoftModel lower = GENERATE(by_position, by_elements);
    const SoftModel upper = GENERATE(by_position, by_elements);
    CAPTURE(lower, upper);
    World world = world_with_floor();
    std::array cubes{cluster_cube(lower, {0, 0.255, 0}), cluster_cube(upper, {0.06, 0.77, 0.04})};
    cubes[0].damping = cubes[1].damping = 2;
    const BodyId under = world.add(cubes[0]);
    const BodyId top = world.add(cubes[1]);
    run_for(world, 2);
    REQUIRE(distance(centre_of_mass(*world.soft(top)), Vec3{0.06, 0.765, 0.04}) < 0.01);
    // A known limit: a position-based solid stays on a finite-element one, but keeps trembling.
    if (lower == by_position || upper == by_elements) CHECK(fastest_node(*world.soft(top)) < 0.02);
    CHECK_FALSE(world.contacts(*world.find_pair(under, top)).empty());
}

TEST_CASE("Self collision keeps clusters apart, and skips those that share a node") {
    // A strip folded in two: the lower half is pinned, and the upper half falls on it.
    SoftBody strip = make_cloth({{2, 0.4}, {17, 4}});
    build_element_clusters(strip);
    strip.collision.mode = SoftCollision::clusters;
    strip.collision.self = GENERATE(false, true);
    strip.material.bending = 0;
    strip.damping = 2;
    pin_inside(strip, {{-2, -1, -1}, {0.01, 1, 1}});
    for (SoftNode& node : strip.nodes)
        if (!node.pinned()) node.position = node.predicted = rotation_by(0.8 * pi * z_axis) * node.position;
    World world;
    const BodyId id = world.add(strip);
    run_for(world, 1);

    const SoftBody& folded = *world.soft(id);
    CHECK((world.bounds(id).min.y >= 0) == strip.collision.self);
    CHECK(world.self_contacts(id).empty() != strip.collision.self);
    for (const ClusterContact& contact : folded.cluster_contacts)
        REQUIRE_FALSE(share_a_node(folded.clusters[contact.cluster], folded.clusters[contact.other.cluster]));
}

TEST_CASE("Self collision leaves a body in clusters at rest") {
    World world = weightless_world();
    SoftBody ball = clustered(make_soft_body(ball_mesh({0.5, 5})), 24);
    ball.collision.self = true;
    const BodyId id = world.add(ball);
    run_for(world, 0.1);
    CHECK(fastest_node(*world.soft(id)) < 1e-9);
}

TEST_CASE("The trace of a cluster pair names each contact, and changes nothing") {
    const bool on_soft = GENERATE(false, true);
    World world;
    const BodyId cube = world.add(cluster_cube(by_position, {0.05, 0.52, 0.03}));
    const BodyId other = on_soft ? world.add(cluster_cube(by_position, Vec3{0}))
                                 : world.add(make_body(Sphere{0.26}, Vec3{0}, Motion::fixed));
    world.step();
    World untraced = world;
    untraced.step();
    SoftPairTrace trace;
    world.step({.traced_pair = world.find_pair(cube, other)->key, .soft_pair = &trace});
    CHECK(world.hash() == untraced.hash());

    REQUIRE(trace.searches.size() == 1);
    const SoftSearch& search = trace.searches[0];
    CHECK(search.kind == (on_soft ? SoftSearchKind::cluster_cluster : SoftSearchKind::cluster_rigid));
    const std::vector<ClusterContact>& contacts = world.soft(cube)->cluster_contacts;
    std::size_t accepted = 0;
    for (const SoftCandidate& candidate : search.candidates) {
        REQUIRE(search.traversal.steps.at(candidate.step).action == TreeAction::report);
        if (candidate.verdict != CandidateVerdict::accepted) continue;
        ++accepted;
        const ClusterContact& contact = contacts.at(candidate.contact.value().index);
        CHECK(distance(candidate.point, contact.point + contact.distance * contact.normal) < 1e-6);
    }
    CHECK(accepted > 0);
    CHECK(accepted == contacts.size());
}

}  // namespace narrowscope::physics_test
