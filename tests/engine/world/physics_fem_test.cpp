/// One finite-element solid, against answers from the theory of elasticity.
#include "engine/soft/cloth.hpp"
#include "tests/engine/world/fem_support.hpp"
#include "tests/support/random.hpp"

namespace narrowscope::physics_test {

TEST_CASE("A hanging bar stretches by rho g L^2 / 2E", "[fem]") {
    const ElasticLaw law = GENERATE(ElasticLaw::neo_hookean, ElasticLaw::corotated);
    constexpr Real density = 1000;
    constexpr Real modulus = 5e5;
    SoftBody bar = fem_block({{0.05, 0.5, 0.05}, {3, 11, 3}}, {}, density * 0.01, {law, modulus});
    bar.damping = GENERATE(0.0, 8.0);  // It must not change where the bar comes to rest.
    REQUIRE(pin_inside(bar, {{-1, 0.499, -1}, {1, 1, 1}}) == 9);
    World world;
    const BodyId id = world.add(bar);
    run_for(world, 2);

    const SoftBody& hung = *world.soft(id);
    Real stretch = 0;
    for (std::size_t node = 0; node < bar.nodes.size(); ++node) {
        if (bar.nodes[node].pinned()) CHECK(hung.nodes[node].position == bar.nodes[node].position);
        if (bar.nodes[node].position.y < -0.499) stretch += (-0.5 - hung.nodes[node].position.y) / 9;
    }
    CHECK(stretch == Approx(density * g / (2 * modulus)).epsilon(0.05));
}

TEST_CASE("A finite-element cloth lands on a floor and keeps its size", "[fem]") {
    World world = world_with_floor();
    SoftBody sheet = make_cloth({{1, 1}, {8, 8}}, {{0, 0.5, 0}, rotation_by({0.2, 0, 0.1})}, 0.5);
    sheet.model = SoftModel::finite_element;
    const BodyId id = world.add(sheet);
    run_for(world, 2);
    const SoftBody& landed = *world.soft(id);
    for (const SoftNode& node : landed.nodes)
        CHECK(node.position.y == Approx(landed.margin).margin(1e-3));
    for (const SoftLink& link : landed.links)
        CHECK(std::abs(strain_of(landed, link)) < 0.01);
}

TEST_CASE("A dropped block with Poisson ratio 0.45 rests with its volume", "[fem]") {
    World world = world_with_floor();
    const Pose tilted{{0, 1, 0}, rotation_by({0.3, 0.1, 0.2})};
    const BodyId id = world.add(fem_block({Vec3{0.25}, {4, 4, 4}}, tilted, 125, {.poisson_ratio = 0.45}));
    Real lowest = infinity;
    for (int step = 0; step < 240; ++step) {
        world.step();
        lowest = std::min(lowest, world.bounds(id).min.y);
    }
    const SoftBody& block = *world.soft(id);
    CHECK(lowest > 0);
    CHECK(fastest_node_speed(block) < 2e-3);
    CHECK(volume_of(block) == Approx(0.125).epsilon(0.02));

    Vec3 support{0};
    for (const NodeRigidContact& contact : block.rigid_contacts)
        support += contact.impulse / world.settings().time_step;
    CHECK(distance(support, Vec3{0, 125 * g, 0}) < 0.01 * 125 * g);
}

TEST_CASE("Solids of any size, stiffness and regularity land without sinking or gaining energy", "[fem]") {
    testing::Random random(11);
    for (int trial = 0; trial < 12; ++trial) {
        const Real size = random.magnitude(0.05, 3);
        SoftMesh mesh = block_mesh({size * random.vector(0.3, 0.5), {3, 3, 3}});
        for (Vec3& point : mesh.points)
            point += size * random.vector(-0.08, 0.08);
        const Real height = size + 1;
        SoftBody body = make_soft_body(mesh, {{0, height, 0}, random.rotation()});
        body.model = SoftModel::finite_element;
        body.elasticity = {trial % 2 == 0 ? ElasticLaw::neo_hookean : ElasticLaw::corotated, random.magnitude(1e5, 1e8),
                           random.uniform(0, 0.49)};
        CAPTURE(trial, size, body.elasticity.young_modulus);
        World world = world_with_floor();
        const BodyId id = world.add(body);
        Real lowest = infinity;
        Real most_energy = 0;
        for (int step = 0; step < 90; ++step) {
            world.step();
            lowest = std::min(lowest, world.bounds(id).min.y);
            most_energy =
                std::max(most_energy, totals_of(world).kinetic_energy + g * centre_of_mass(*world.soft(id)).y);
        }
        CHECK_FALSE(world.soft(id)->diverged);
        CHECK(lowest > 0);
        CHECK(most_energy <= g * centre_of_mass(body).y);
        CHECK(volume_of(*world.soft(id)) == Approx(body.rest_volume).epsilon(0.05));
    }
}

TEST_CASE("A free solid falls and spins as a rigid one would", "[fem]") {
    SoftBody cube = fem_cube(Vec3{0});
    for (SoftNode& node : cube.nodes)
        node.velocity = cross(y_axis, node.position);
    World world;
    const BodyId id = world.add(cube);
    const Real spin = totals_of(world).angular_momentum.y;
    run_for(world, 1);
    CHECK(distance(momentum_of(*world.soft(id)), Vec3{0, -g, 0}) < 1e-9);
    // Backward Euler loses up to the share h ω² of a spin in each second.
    CHECK(totals_of(world).angular_momentum.y <= spin);
    CHECK(totals_of(world).angular_momentum.y >= spin * (1 - world.settings().time_step));
}

TEST_CASE("A solid recovers from inverted elements", "[fem]") {
    const ElasticLaw law = GENERATE(ElasticLaw::neo_hookean, ElasticLaw::corotated);
    const int damage = GENERATE(0, 1, 2);
    CAPTURE(law, damage);
    SoftBody cube = fem_cube(Vec3{0}, 10, {law});
    testing::Random random(7);
    for (SoftNode& node : cube.nodes) {
        if (damage == 0) node.position.y *= -0.7;
        if (damage == 1) node.position.y = 0;
        if (damage == 2) node.position += random.vector(-0.25, 0.25);
    }
    REQUIRE(smallest_volume_ratio(cube) <= 0);
    World world = weightless_world();
    const BodyId id = world.add(cube);
    run_for(world, 1.5);
    CHECK_FALSE(world.soft(id)->diverged);
    CHECK(smallest_volume_ratio(*world.soft(id)) > 0.98);
    CHECK(volume_of(*world.soft(id)) == Approx(0.125).epsilon(0.01));
}

TEST_CASE("Both integrators agree where the explicit one is stable", "[fem]") {
    const ElasticLaw law = GENERATE(ElasticLaw::neo_hookean, ElasticLaw::mass_spring);
    const auto sag_with = [&](Integrator integrator) {
        WorldSettings settings;
        settings.time_step = 1.0 / 1000;
        SoftBody cube = fem_cube(Vec3{0}, 100, {law, 3e4, 0.3, 0.001, integrator});
        pin_inside(cube, {{-1, 0.24, -1}, {1, 1, 1}});
        World world(settings);
        const BodyId id = world.add(cube);
        run_for(world, 0.15);
        return centre_of_mass(*world.soft(id)).y;
    };
    const Real sag = sag_with(Integrator::explicit_euler);
    CHECK(sag < -0.005);
    CHECK(sag_with(Integrator::backward_euler) == Approx(sag).epsilon(0.05));
}

TEST_CASE("A solid that diverges is frozen, and its worst element is named", "[fem]") {
    SoftBody bar = fem_block({{1, 0.1, 0.1}, {9, 2, 2}}, {}, 1, {.integrator = Integrator::explicit_euler});
    constexpr std::uint32_t plucked = 8;
    bar.nodes[plucked].position.x += 0.05;
    World world = weightless_world();
    const BodyId id = world.add(bar);
    world.step();
    CHECK(std::ranges::count(world.events(), EventKind::diverged, &WorldEvent::kind) == 1);
    run_for(world, 0.1);

    const SoftBody& frozen = *world.soft(id);
    REQUIRE(frozen.diverged);
    REQUIRE(frozen.diverged->kind == ElementKind::tetra);
    CHECK(std::ranges::count(frozen.tetras[frozen.diverged->index].nodes, plucked) == 1);
    for (std::size_t node = 0; node < bar.nodes.size(); ++node)
        CHECK(frozen.nodes[node].position == bar.nodes[node].position);
}

TEST_CASE("Split impulse lifts a buried solid without launching it", "[fem]") {
    const auto top_speed_with = [](bool split_impulse) {
        World world = world_with_floor();
        const BodyId id = world.add(fem_cube({0, 0.15, 0}, 1, {.split_impulse = split_impulse}));
        Real speed = 0;
        for (int step = 0; step < 60; ++step) {
            world.step();
            speed = std::max(speed, momentum_of(*world.soft(id)).y);
        }
        CHECK(world.bounds(id).min.y == Approx(world.soft(id)->margin).epsilon(0.2));
        return speed;
    };
    const Real launched = top_speed_with(false);
    CHECK(launched > 0.5);
    CHECK(top_speed_with(true) < launched / 50);
}

TEST_CASE("The residual of a finite-element solve is recorded, and falls", "[fem]") {
    SoftBody beam = fem_block({{0.5, 0.1, 0.1}, {6, 3, 3}}, {}, 40);
    pin_inside(beam, {{-1, -1, -1}, {-0.49, 1, 1}});
    World world;
    const BodyId id = world.add(beam);
    world.step();
    const std::vector<Real>& residuals = world.soft(id)->residuals;
    REQUIRE(residuals.size() > 2);
    CHECK(residuals.front() == 1);
    CHECK(residuals.back() < 0.02);
}

TEST_CASE("A copied world of solids has the same future", "[fem]") {
    World world = world_with_floor();
    world.add(fem_cube({0, 0.3, 0}, 5));
    world.add(fem_cube({0.1, 0.9, 0}, 5, {ElasticLaw::corotated}));
    world.add(make_body(Sphere{0.1}, {0, 1.4, 0.05}));
    run_for(world, 0.4);
    World copy = world;
    run_for(world, 0.4);
    CHECK(copy.hash() != world.hash());
    while (copy.frame() < world.frame())
        copy.advance_phase();
    CHECK(copy.hash() == world.hash());
}

}  // namespace narrowscope::physics_test
