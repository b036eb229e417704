/// What each setting of the position-based model does, and that none depends on the number of substeps.
#include "engine/soft/cloth.hpp"
#include "engine/soft/generators.hpp"
#include "tests/engine/world/physics_support.hpp"

namespace narrowscope::physics_test {
namespace {

SoftBody left_to_settle(SoftBody body, int substeps = 20, const Vec3& gravity = {0, -g, 0}) {
    WorldSettings settings;
    settings.soft_substeps = substeps;
    settings.gravity = gravity;
    World world(settings);
    body.damping = 8;
    const BodyId id = world.add(std::move(body));
    run_for(world, 3);
    return *world.soft(id);
}

/// The squared frequency of a unit mass on a link of this stiffness.
Real spring_per_mass(Real stiffness) {
    return square(1200.0) * stiffness / (1 - stiffness);
}

}  // namespace

TEST_CASE("A link is the spring that its stiffness names") {
    const Real stiffness = GENERATE(1e-4, 1e-2);
    SoftBody rope = make_soft_body(rope_mesh({1, 2}), {.rotation = rotation_by(pi / 2 * z_axis)});
    rope.material.stretch = stiffness;
    pin(rope, 1);
    const SoftBody hung = left_to_settle(rope, GENERATE(5, 20, 80));
    CHECK(strain_of(hung, hung.links[0]) == Approx(g / spring_per_mass(stiffness)).epsilon(1e-3));
    CHECK(hung.residuals.back() == Approx(strain_of(hung, hung.links[0])));
}

TEST_CASE("Bending stiffness holds up a clamped rope or cloth") {
    const bool rope = GENERATE(true, false);
    const auto droop = [&](Real bending, int substeps) {
        SoftBody body = rope ? make_soft_body(rope_mesh({1, 6})) : make_cloth({{1, 0.2}, {6, 2}});
        body.material.bending = bending;
        pin_inside(body, {Vec3{-1}, {-0.29, 1, 1}});
        return -bounds_of(left_to_settle(body, substeps)).min.y;
    };
    CHECK(droop(0, 20) == Approx(0.8).margin(0.02));
    CHECK(droop(0.002, 20) < droop(0, 20) - 0.05);
    CHECK(droop(0.1, 20) < 0.6 * droop(0.002, 20));
    CHECK(droop(0.002, 80) == Approx(droop(0.002, 20)).epsilon(0.02));
}

TEST_CASE("Shear stiffness keeps a cell square") {
    const auto droop = [](Real shear, int substeps) {
        SoftBody cell = make_cloth({{1, 1}, {2, 2}}, {.rotation = rotation_by(pi / 2 * x_axis)});
        cell.material.shear = shear;
        pin_inside(cell, {Vec3{-1}, {0, 1, 1}});
        return -0.5 - bounds_of(left_to_settle(cell, substeps)).min.y;
    };
    // The two diagonals each carry the weight of one free corner, at 45 degrees.
    const Real expected = 2 * g / spring_per_mass(1e-3);
    CHECK(droop(1e-3, 20) == Approx(expected).epsilon(0.02));
    CHECK(droop(1e-3, 80) == Approx(expected).epsilon(0.02));
    CHECK(droop(0, 20) > 0.9);
}

TEST_CASE("Volume stiffness keeps a hanging solid from swelling") {
    const auto growth = [](Real volume, int substeps) {
        SoftBody block = make_soft_body(block_mesh({Vec3{0.5}, {3, 3, 3}}));
        block.material = {.stretch = 2e-4, .volume = volume};
        pin_inside(block, {{-1, 0.49, -1}, Vec3{1}});
        return volume_of(left_to_settle(block, substeps)) - 1;
    };
    const Real unresisted = growth(0, 20);
    const Real resisted = growth(5e-4, 20);
    CHECK(unresisted > 0.02);
    CHECK(resisted < 0.7 * unresisted);
    CHECK(growth(5e-4, 60) == Approx(resisted).epsilon(0.02));
    CHECK(std::abs(growth(1, 20)) < 0.01 * unresisted);
}

TEST_CASE("Pressure swells a shell until its links balance it") {
    SoftBody shell = make_soft_body(ball_mesh({0.5, 4, true}));
    shell.material = {.stretch = 1e-3, .bending = 0, .pressure = 20};
    const SoftBody swollen = left_to_settle(shell, GENERATE(20, 50), Vec3{0});
    const Real volume = volume_of(swollen);
    CHECK(volume > 1.05 * shell.rest_volume);

    // The virial theorem: tension times length, over all links, is three times pressure times volume.
    Real virial = 0;
    for (const SoftLink& link : swollen.links) {
        const Real reduced_mass =
            1 / (shell.nodes[link.nodes[0]].inverse_mass + shell.nodes[link.nodes[1]].inverse_mass);
        const Real strain = strain_of(swollen, link);
        if (link.kind == LinkKind::structural)
            virial += reduced_mass * spring_per_mass(1e-3) * square(link.rest_length) * strain * (1 + strain);
    }
    CHECK(virial == Approx(3 * 20 * shell.rest_volume).epsilon(0.02));
    CHECK(length(centre_of_mass(swollen)) < 1e-9);
}

TEST_CASE("Gas holds up a slack shell on the floor") {
    const auto volume_kept = [](Real pressure, Real volume_keeping) {
        SoftBody shell = make_soft_body(ball_mesh({0.5, 5, true}), {.position = {0, 0.8, 0}});
        shell.material = {.stretch = 1e-4, .bending = 0, .pressure = pressure, .volume_keeping = volume_keeping};
        World world = world_with_floor();
        const BodyId id = world.add(shell);
        run_for(world, 1.5);
        return volume_of(*world.soft(id)) / shell.rest_volume;
    };
    CHECK(volume_kept(0, 0) < 0.5);
    CHECK(volume_kept(20, 0) > 1);
    CHECK(volume_kept(0, 1e7) == Approx(1).margin(0.005));
}

TEST_CASE("Pose matching alone restores a crumpled body, wherever it has turned") {
    SoftBody block = make_soft_body(block_mesh({{0.5, 0.3, 0.2}, {3, 3, 3}}));
    block.material = {.stretch = 0, .volume = 0, .pose_matching = 1e-3};
    carry(block, {}, {{1, 2, 3}, rotation_by(Vec3{1, 2, 0.5})});
    for (std::size_t node = 0; node < block.nodes.size(); node += 2)
        block.nodes[node].position += 0.3 * sin(static_cast<Real>(node) * Vec3{1, 2, 3});
    const SoftBody restored = left_to_settle(block, GENERATE(10, 40), Vec3{0});
    for (const SoftLink& link : restored.links)
        REQUIRE(std::abs(strain_of(restored, link)) < 1e-3);
    CHECK(distance(centre_of_mass(restored), centre_of_mass(block)) < 1e-9);
}

TEST_CASE("Damping is a rate") {
    SoftBody rope = make_soft_body(rope_mesh({1, 3}));
    const SoftBody falling = left_to_settle(rope, GENERATE(10, 40));
    CHECK(momentum_of(falling).y == Approx(-g / 8).epsilon(0.01));
}

TEST_CASE("A fine cloth hung by two corners does not stretch like rubber") {
    SoftBody cloth = make_cloth({{2, 2}, {32, 32}}, {.rotation = rotation_by(pi / 2 * x_axis)});
    pin(cloth, 0);
    pin(cloth, 31);
    const SoftBody hung = left_to_settle(cloth);
    CHECK(hung.nodes[31].position == cloth.nodes[31].position);
    CHECK(distance(hung.nodes[0].position, hung.nodes[31 * 32].position) < 2.005);
    CHECK(hung.residuals.size() == 20);
    CHECK(hung.residuals.back() < 0.005);
    for (const SoftLink& link : hung.links)
        if (link.kind == LinkKind::structural) REQUIRE(strain_of(hung, link) < 0.05);
}

TEST_CASE("A long rope hangs at its own length, even with few substeps") {
    SoftBody rope = make_soft_body(rope_mesh({2, 200}), {.rotation = rotation_by(pi / 2 * z_axis)});
    pin(rope, 199);
    CHECK(bounds_of(left_to_settle(rope, GENERATE(2, 20))).min.y == Approx(-1).margin(1e-3));
}

TEST_CASE("Pins that are too far apart stretch a rope evenly") {
    SoftBody rope = make_soft_body(rope_mesh({1, 21}));
    pin(rope, 0);
    pin(rope, 20);
    rope.nodes[20].position.x += 0.5;
    const SoftBody taut = left_to_settle(rope, 20, Vec3{0});
    // Measured over two links, since a sweep leaves every other one at its rest length.
    for (const SoftLink& link : taut.links)
        if (link.kind == LinkKind::bending) REQUIRE(strain_of(taut, link) < 0.55);
}

TEST_CASE("A solid of any size survives a hard landing") {
    const Real radius = GENERATE(0.002, 0.05, 0.5, 20.0);
    World world = world_with_floor();
    const BodyId id = world.add(make_soft_body(ball_mesh({radius, 5}), {.position = {0, radius + 2, 0}}));
    for (int step = 0; step < 150; ++step) {
        world.step();
        REQUIRE(world.bounds(id).min.y > 0);
    }
    CAPTURE(radius);
    const SoftBody& ball = *world.soft(id);
    CHECK_FALSE(ball.diverged);
    CHECK(volume_of(ball) == Approx(ball.rest_volume).epsilon(0.02));
    CHECK(world.bounds(id).min.y < 2);
}

TEST_CASE("A body that blows up is frozen and names a node, while the rest go on") {
    SoftBody shell = make_soft_body(ball_mesh({0.5, 4, true}), {.position = {0, 0.51, 0}});
    const bool lost_velocity = GENERATE(true, false);
    if (lost_velocity) {
        shell.nodes[17].velocity.x = std::numeric_limits<Real>::quiet_NaN();
    } else {
        shell.links.back().rest_length = 1e6;
    }
    World world = world_with_floor();
    const BodyId id = world.add(shell);
    const BodyId ball = world.add(make_body(Sphere{0.5}, {3, 1, 0}));
    world.step();
    CHECK(std::ranges::count(world.events(), EventKind::diverged, &WorldEvent::kind) == 1);
    run_for(world, 1);

    const SoftBody& frozen = *world.soft(id);
    CHECK(frozen.diverged == SoftElement{ElementKind::node, lost_velocity ? 17 : shell.links.back().nodes[0]});
    CHECK(std::ranges::equal(frozen.nodes, shell.nodes, {}, &SoftNode::position, &SoftNode::position));
    CHECK(position_of(world, ball).y == Approx(0.5).margin(0.005));
}

}  // namespace narrowscope::physics_test
