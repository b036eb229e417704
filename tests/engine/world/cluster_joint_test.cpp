// Linear and angular joints in a running world.
#include "tests/engine/world/cluster_support.hpp"

namespace narrowscope::physics_test {
namespace {

constexpr std::array joint_models{SoftModel::position_based, SoftModel::finite_element};

Pose joint_frame(const World& world, BodyId id, std::uint32_t cluster) {
    return world.soft(id) ? world.soft(id)->clusters[cluster].frame : world.rigid(id)->pose;
}

/// Joins the clusters that are nearest to `point`.
void join_at(World& world, BodyId soft, BodyId other, const Vec3& point, std::optional<Vec3> axis = {}) {
    ClusterOrBody side{other.index};
    if (world.soft(other)) side.cluster = nearest_cluster(*world.soft(other), point);
    const Pose frame = joint_frame(world, other, side.cluster);
    world.edit_soft(soft, [&](SoftBody& body) {
        add_joint(body, axis ? JointKind::angular : JointKind::linear, nearest_cluster(body, point), side, frame,
                  axis.value_or(point));
    });
}

/// The most that the two sides of one of the body's joints disagree, in metres or radians.
Real worst_joint_error(const World& world, BodyId id) {
    Real worst = 0;
    for (const SoftJoint& joint : world.soft(id)->joints) {
        const Pose other = joint_frame(world, world.body_in(joint.other.slot), joint.other.cluster);
        const Vec3 own = joint_in_world(joint.kind, joint_frame(world, id, joint.cluster), joint.in_cluster);
        worst = std::max(worst, distance(own, joint_in_world(joint.kind, other, joint.in_other)));
    }
    return worst;
}

BodyId add_hook(World& world, const Vec3& position) {
    return world.add(make_body(Sphere{0.02}, position, Motion::fixed));
}

}  // namespace

TEST_CASE("Linear joints hold a chain of a hook, a soft solid and a weight, and carry what hangs below them") {
    SoftBody cube = cluster_cube(GENERATE(from_range(joint_models)), Vec3{0});
    RigidBody weight = make_body(Sphere{0.1}, {0, -0.6, 0});
    weight.mass = GENERATE(0.2, 5.0);
    CAPTURE(cube.model, weight.mass);
    World world;
    const BodyId id = world.add(cube);
    const BodyId hanging = world.add(weight);
    join_at(world, id, add_hook(world, {0, 1, 0}), {0, 0.25, 0});
    join_at(world, id, hanging, {0, -0.25, 0});
    std::array<Real, 2> mean_force{};
    for (int step = 0; step < 120; ++step) {
        world.step();
        for (std::size_t joint = 0; joint < 2; ++joint)
            mean_force[joint] += world.soft(id)->joints[joint].impulse.y / (120 * world.settings().time_step);
    }

    CHECK(worst_joint_error(world, id) < 0.001);
    CHECK(position_of(world, hanging).y == Approx(-0.6).margin(0.01));
    CHECK(mean_force[0] == Approx((1 + weight.mass) * g).epsilon(0.01));
    CHECK(mean_force[1] == Approx(-weight.mass * g).epsilon(0.01));

    world.remove(hanging);
    world.step();
    CHECK(world.soft(id)->joints.size() == 1);
}

TEST_CASE("A hinge swings about its axis and about no other") {
    const SoftModel model = GENERATE(from_range(joint_models));
    CAPTURE(model);
    World world;
    const BodyId id = world.add(cluster_cube(model, {0.5, 0, 0.3}));
    const BodyId hook = add_hook(world, {0, 2, 0});
    join_at(world, id, hook, {0.25, 0, 0.1});
    join_at(world, id, hook, {0.25, 0, 0.1}, z_axis);
    Real lowest = 0;
    for (int step = 0; step < 60; ++step) {
        world.step();
        REQUIRE(worst_joint_error(world, id) < 0.01);
        REQUIRE(centre_of_mass(*world.soft(id)).z == Approx(0.3).margin(0.01));
        lowest = std::min(lowest, centre_of_mass(*world.soft(id)).y);
    }
    CHECK(lowest == Approx(-0.25).margin(0.01));
}

TEST_CASE("An angular joint passes spin across its axis, and none about it") {
    const SoftModel model = GENERATE(from_range(joint_models));
    const bool about_axis = GENERATE(false, true);
    CAPTURE(model, about_axis);
    World world = weightless_world();
    const BodyId id = world.add(cluster_cube(model, Vec3{0}));
    RigidBody wheel = make_body(Sphere{0.4}, {0, 2, 0});
    wheel.angular_velocity = about_axis ? z_axis : x_axis;
    const BodyId other = world.add(wheel);
    join_at(world, id, other, Vec3{0}, z_axis);
    const Totals before = totals_of(world);
    run_for(world, 0.5);

    // The cube has nearly the wheel's inertia, so the two share the spin about evenly.
    const Real spin_left = length(world.rigid(other)->angular_velocity);
    CHECK(spin_left == (about_axis ? Approx(1) : Approx(0.5).margin(0.1)));
    CHECK(worst_joint_error(world, id) < 0.002);
    // The finite-element solver stops short of convergence, and restores only the linear momentum.
    const Real lost_share = model == SoftModel::finite_element ? 0.04 : 0.02;
    CHECK(distance(totals_of(world).angular_momentum, before.angular_momentum) <
          lost_share * length(before.angular_momentum));
}

TEST_CASE("A linear joint passes momentum both ways, and wakes a sleeping body") {
    const SoftModel model = GENERATE(from_range(joint_models));
    const bool soft_pulls = GENERATE(false, true);
    CAPTURE(model, soft_pulls);
    World world = weightless_world();
    SoftBody cube = cluster_cube(model, Vec3{0});
    RigidBody ball = make_body(Sphere{0.2}, {1, 0, 0});
    ball.asleep = soft_pulls;
    if (soft_pulls) set_velocity(cube, {-1, 0, 0});
    if (!soft_pulls) ball.velocity = {1, 0, 0};
    const BodyId id = world.add(cube);
    const BodyId other = world.add(ball);
    join_at(world, id, other, {0.25, 0, 0});
    const Totals before = totals_of(world);
    run_for(world, 0.5);
    CHECK(distance(totals_of(world).momentum, before.momentum) < 1e-9);
    CHECK(distance(world.rigid(other)->velocity, before.momentum / 2.0) < 0.05);
    CHECK(worst_joint_error(world, id) < 0.001);
}

TEST_CASE("Joints between clusters hold, whatever the two models") {
    const SoftModel first = GENERATE(from_range(joint_models));
    const SoftModel second = GENERATE(from_range(joint_models));
    CAPTURE(first, second);
    World world = weightless_world();
    SoftBody pulling = cluster_cube(first, Vec3{0});
    set_velocity(pulling, {-1, 0.3, 0.4});
    const BodyId a = world.add(pulling);
    const BodyId b = world.add(cluster_cube(second, {1, 0, 0}));
    join_at(world, a, b, {0.5, 0, 0});
    join_at(world, a, b, {0.5, 0, 0}, z_axis);
    const Totals before = totals_of(world);
    run_for(world, 0.5);
    CHECK(worst_joint_error(world, a) < 0.002);
    CHECK(momentum_of(*world.soft(b)).x == Approx(-0.5).margin(0.05));
    CHECK(distance(totals_of(world).momentum, before.momentum) < 1e-9);
    CHECK(totals_of(world).kinetic_energy < before.kinetic_energy);
}

TEST_CASE("A joint follows a cluster that turns about its one pin") {
    const SoftModel model = GENERATE(from_range(joint_models));
    CAPTURE(model);
    SoftBody cube = cluster_cube(model, Vec3{0});
    build_clusters(cube, 1);
    pin(cube, 26);
    World world;
    const BodyId id = world.add(cube);
    join_at(world, id, world.add(make_body(Sphere{0.1}, {-0.5, 0, 0})), {-0.25, 0, 0});
    for (int step = 0; step < 40; ++step) {
        world.step();
        REQUIRE(worst_joint_error(world, id) < 0.01);
    }
}

TEST_CASE("A copy of a world with clusters and joints has the same future") {
    World world = world_with_floor();
    const BodyId a = world.add(cluster_cube(GENERATE(from_range(joint_models)), {0, 0.3, 0}));
    const BodyId b = world.add(cluster_cube(GENERATE(from_range(joint_models)), {0.2, 0.9, 0.1}));
    join_at(world, b, world.add(make_body(Box{Vec3{0.1}}, {0.7, 1, 0})), {0.45, 1, 0});
    join_at(world, a, b, Vec3{0}, y_axis);
    run_for(world, 0.3);
    world.detect();
    World copy = world;
    const std::uint64_t at_copy = world.hash();
    run_for(world, 0.3);
    run_for(copy, 0.3);
    CHECK(copy.hash() == world.hash());
    CHECK(copy.hash() != at_copy);
}

}  // namespace narrowscope::physics_test
