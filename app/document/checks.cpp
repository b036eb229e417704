#include "app/document/checks.hpp"

#include "app/document/limits.hpp"
#include "app/document/range_check.hpp"

namespace narrowscope {

Result<void> check_object(const ObjectDescription& object) {
    RangeCheck check;
    if (object.name.empty()) check.fail("name", "must not be empty");
    check.placement(object.placement).vector("velocity", object.velocity);
    check.positive("mass", object.mass).not_negative("friction", object.friction);
    return check.result().and_then([&] { return check_filter(object.filter); });
}

Result<void> check_body(const BodyDescription& body) {
    if (Result<void> valid = check_object(body); !valid) return valid;
    RangeCheck check;
    check.vector("angular_velocity", body.angular_velocity).between("restitution", body.restitution, 0, 1);
    check.not_negative("linear_damping", body.linear_damping).not_negative("angular_damping", body.angular_damping);
    check.not_negative("peer_margin", body.peer_margin.value_or(0));
    if (body.motion == Motion::dynamic && body.shape.type() == ShapeType::plane)
        check.fail("motion", "a plane is infinite, so it can be static or kinematic but not dynamic");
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
    check.between("pruner_rebuild_steps", settings.pruners.rebuild_steps, 1, limits::iterations);
    check.between("search_tolerance", settings.narrowphase.search.tolerance, 0, 1);
    check.between("search_iterations", settings.narrowphase.search.max_iterations, 1, limits::iterations);
    return check.not_negative("search_margin", settings.narrowphase.search.margin).result();
}

Result<void> check_placement(const Placement& placement) {
    return RangeCheck().placement(placement).result();
}

}  // namespace narrowscope
