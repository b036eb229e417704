/// Whole steps of a large cloth and of a large solid, with default settings.
#include "engine/soft/cloth.hpp"
#include "engine/soft/generators.hpp"
#include "engine/world/world.hpp"
#include "tests/benchmarks/soft_scene.hpp"

#include <cstdio>

namespace narrowscope::bench {
namespace {

void add_obstacle(World& world, const Shape& shape, const Vec3& position) {
    RigidBody body;
    set_shape(body, shape);
    body.pose.position = position;
    world.add(body);
}

Trial our_soft_trial(const SoftScene& scene) {
    const auto world = std::make_shared<World>();
    add_obstacle(*world, Plane{}, Vec3{0});
    if (scene.sphere_radius > 0) add_obstacle(*world, Sphere{scene.sphere_radius}, scene.sphere_centre);
    const BodyId id = world->add(scene.body);
    const auto outcome = [world, id] {
        std::vector<Vec3> positions;
        for (const SoftNode& node : world->soft(id)->nodes)
            positions.push_back(node.position);
        return world->soft(id)->diverged ? "diverged" : describe_shape(*world->soft(id), positions);
    };
    return {[world] { world->step(); }, outcome};
}

Benchmark soft_benchmark(std::string name, const std::function<SoftScene()>& make_scene) {
    return {std::move(name), 120, [make_scene] { return our_soft_trial(make_scene()); },
            [make_scene] { return bullet_soft_trial(make_scene()); }};
}

SoftScene cloth_on_sphere() {
    return {make_cloth({{2, 2}, {64, 64}}, {.position = {0, 2.2, 0}}), 0.5, {0, 1.5, 0}};
}

/// 10 x 5 x 10 cells of six tetrahedra, as dense as water.
SoftScene solid_on_floor(SoftModel model) {
    SoftScene scene{make_soft_body(block_mesh({{0.5, 0.25, 0.5}, {11, 6, 11}}), {.position = {0, 0.75, 0}}, 500)};
    scene.body.model = model;
    return scene;
}

const Registered cloth_benchmark(soft_benchmark("soft/cloth-64x64", cloth_on_sphere));
const Registered position_solid_benchmark(soft_benchmark("soft/solid-3000-pbd",
                                                         [] { return solid_on_floor(SoftModel::position_based); }));
const Registered element_solid_benchmark(soft_benchmark("soft/solid-3000-fem",
                                                        [] { return solid_on_floor(SoftModel::finite_element); }));

}  // namespace

std::string describe_shape(const SoftBody& body, const std::vector<Vec3>& positions) {
    Aabb bounds;
    for (const Vec3& position : positions)
        bounds.include(position);
    Real largest_strain = 0;
    for (const SoftLink& link : body.links) {
        const Real strain = distance(positions[link.nodes[0]], positions[link.nodes[1]]) / link.rest_length - 1;
        if (link.kind == LinkKind::structural) largest_strain = std::max(largest_strain, std::abs(strain));
    }
    std::array<char, 100> text{};
    std::snprintf(text.data(), text.size(), "ends from y = %.3g to %.3g m, largest strain %.3g%%", bounds.min.y,
                  bounds.max.y, 100 * largest_strain);
    return text.data();
}

}  // namespace narrowscope::bench
