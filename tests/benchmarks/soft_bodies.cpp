/// Whole steps of a large cloth and of a large solid.
#include "engine/soft/cloth.hpp"
#include "engine/soft/generators.hpp"
#include "engine/world/world.hpp"
#include "tests/benchmarks/soft_scene.hpp"

namespace narrowscope::bench {
namespace {

void add_obstacle(World& world, const Shape& shape, const Vec3& position) {
    RigidBody body;
    set_shape(body, shape);
    body.pose.position = position;
    world.add(body);
}

Trial our_soft_trial(const SoftScene& scene) {
    WorldSettings settings;
    settings.soft_substeps = scene.substeps;
    const auto world = std::make_shared<World>(settings);
    add_obstacle(*world, Plane{}, Vec3{0});
    if (scene.sphere_radius > 0) add_obstacle(*world, Sphere{scene.sphere_radius}, scene.sphere_centre);
    const BodyId id = world->add(scene.body);
    const auto run = [world, steps = scene.steps] {
        for (int step = 0; step < steps; ++step)
            world->step();
    };
    const auto error = [world, id] {
        std::vector<Vec3> positions;
        for (const SoftNode& node : world->soft(id)->nodes)
            positions.push_back(node.position);
        return world->soft(id)->diverged ? infinity : soft_error(*world->soft(id), positions);
    };
    return {run, error};
}

Comparison compare_soft(const SoftScene& scene, const char* error_unit) {
    return {"simulated second", scene.steps / 60.0, error_unit, [scene] { return our_soft_trial(scene); }, {[scene] {
                return bullet_soft_trial(scene);
            }}};
}

/// As in Bullet, only the nodes collide. Its substeps are the fewest that stretch it no more than Bullet does.
Comparison compare_cloth(bool quick) {
    const int nodes = quick ? 32 : 64;
    SoftScene scene{
        make_cloth({{2, 2}, {nodes, nodes}}, {.position = {0, 2.2, 0}}), 120, quick ? 3 : 2, 0.5, {0, 1.5, 0}};
    scene.body.collision.faces = false;
    return compare_soft(scene, "mean stretch in %");
}

/// 10 x 5 x 10 cells of six tetrahedra, as dense as water.
Comparison compare_solid(bool quick) {
    const Block block{{0.5, 0.25, 0.5}, quick ? std::array{5, 3, 5} : std::array{11, 6, 11}};
    SoftScene scene{make_soft_body(block_mesh(block), {.position = {0, 0.75, 0}}, 500)};
    scene.body.model = SoftModel::finite_element;
    return compare_soft(scene, "volume error in %");
}

/// In the second of two runs, when the bodies have come to rest.
Report report_soft_allocations(bool quick) {
    Report report;
    for (const auto& [name, comparison] : {std::pair{"cloth", compare_cloth(quick)}, {"solid", compare_solid(quick)}}) {
        const Trial trial = comparison.ours();
        trial.run();
        const std::size_t before = allocations();
        trial.run();
        report.figures.emplace_back(std::string(name) + ": allocations a step",
                                    static_cast<double>(allocations() - before) / (60 * comparison.count));
    }
    return report;
}

const Registered soft_benchmarks{{"soft/cloth-64x64", 2, compare_cloth},
                                 {"soft/solid-3000", 2, compare_solid},
                                 {.name = "soft/allocations", .report = report_soft_allocations}};

}  // namespace

double soft_error(const SoftBody& body, const std::vector<Vec3>& positions) {
    Real now = 0;
    Real at_rest = 0;
    for (const SoftTetra& tetra : body.tetras) {
        const auto edge = [&](std::size_t corner) {
            return positions[tetra.nodes[corner]] - positions[tetra.nodes[0]];
        };
        now += dot(edge(1), cross(edge(2), edge(3))) / 6;
        at_rest += tetra.rest_volume;
    }
    if (at_rest > 0) {
        // Under its own weight, a block that is free to bulge loses the share rho g h (1 - 2 nu) / 2E of its volume.
        const Real pressure = 1000 * 9.81 * 0.5 / 2;
        const Real loss = pressure * (1 - 2 * body.elasticity.poisson_ratio) / body.elasticity.young_modulus;
        return std::isfinite(now) ? 100 * std::abs(now / at_rest - (1 - loss)) : infinity;
    }
    for (const SoftLink& link : body.links) {
        if (link.kind != LinkKind::structural) continue;
        now += std::abs(distance(positions[link.nodes[0]], positions[link.nodes[1]]) - link.rest_length);
        at_rest += link.rest_length;
    }
    return 100 * now / at_rest;
}

}  // namespace narrowscope::bench
