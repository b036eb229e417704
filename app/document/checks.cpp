#include "app/document/checks.hpp"

#include "app/document/limits.hpp"
#include "app/document/range_check.hpp"

namespace narrowscope {
namespace {

RangeCheck check_object(const ObjectDescription& object) {
    RangeCheck check;
    if (object.name.empty()) check.fail("name", "must not be empty");
    check.placement(object.placement).vector("velocity", object.velocity);
    check.positive("mass", object.mass).not_negative("friction", object.friction);
    return check.between("filter.mask", object.filter.mask, 0, 63);
}

void check_pins(RangeCheck& check, const Pins& pins, std::size_t node_count) {
    for (const std::uint32_t node : pins.nodes)
        if (node >= node_count)
            check.fail("pins.nodes", fmt::format("there is no node {}; they run from 0 to {}", node, node_count - 1));
    check.count("pins.boxes", pins.boxes.size(), 0, limits::pin_boxes);
    for (const Aabb& box : pins.boxes) {
        check.vector("pins.boxes", box.min).vector("pins.boxes", box.max);
        if (any(greaterThan(box.min, box.max))) check.fail("pins.boxes", "a box's min exceeds its max");
    }
}

}  // namespace

Result<void> check_body(const BodyDescription& body) {
    RangeCheck check = check_object(body);
    check.vector("angular_velocity", body.angular_velocity).between("restitution", body.restitution, 0, 1);
    check.not_negative("linear_damping", body.linear_damping).not_negative("angular_damping", body.angular_damping);
    if (body.motion == Motion::dynamic && body.shape.type() == ShapeType::plane)
        check.fail("motion", "a plane is infinite, so it can be static or kinematic but not dynamic");
    return check.result();
}

Result<void> check_soft_body(const SoftBodyDescription& body) {
    RangeCheck check = check_object(body);
    const std::size_t nodes = body.node_count();
    for (int axis = 0; axis < 2; ++axis) {
        check.positive("source.size", body.source.size[axis]);
        check.between("source.resolution", body.source.resolution[axis], 2, limits::soft_nodes);
    }
    if (nodes > limits::soft_nodes)
        check.fail("source.resolution", fmt::format("makes {} nodes, and the limit is {}", nodes, limits::soft_nodes));
    check.not_negative("margin", body.margin.value_or(0)).not_negative("damping", body.damping);
    check.between("stiffness.stretch", body.material.stretch, 0, 1);
    check.between("stiffness.shear", body.material.shear, 0, 1);
    check.between("stiffness.bending", body.material.bending, 0, 1);
    check_pins(check, body.pins, nodes);
    return check.result();
}

Result<void> check_settings(const WorldSettings& settings) {
    RangeCheck check;
    check.vector("gravity", settings.gravity).between("time_step", settings.time_step, 1e-6, 1);
    check.between("velocity_iterations", settings.velocity_iterations, 1, limits::iterations);
    check.between("position_iterations", settings.position_iterations, 0, limits::iterations);
    check.between("soft_substeps", settings.soft_substeps, 1, limits::iterations);
    check.between("tree_margin", settings.broadphase.margin, 0, 100);
    check.between("tree_look_ahead", settings.broadphase.look_ahead, 0, 100);
    check.between("search_tolerance", settings.narrowphase.search.tolerance, 0, 1);
    check.between("search_iterations", settings.narrowphase.search.max_iterations, 1, limits::iterations);
    return check.not_negative("search_margin", settings.narrowphase.search.margin).result();
}

Result<void> check_placement(const Placement& placement) {
    return RangeCheck().placement(placement).result();
}

}  // namespace narrowscope
