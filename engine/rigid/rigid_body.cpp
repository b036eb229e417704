#include "engine/rigid/rigid_body.hpp"

#include "engine/rigid/free_rotation.hpp"
#include "engine/shapes/mass.hpp"

namespace narrowscope {
namespace {

Mat3 in_world_axes(const Mat3& tensor, const Quat& rotation) {
    const Mat3 basis = mat3_cast(rotation);
    return basis * tensor * transpose(basis);
}

}  // namespace

Mat3 RigidBody::inverse_inertia() const {
    return is_simulated() ? in_world_axes(inverse(inertia_per_mass) / mass, pose.rotation) : Mat3{0};
}

Mat3 RigidBody::inertia() const {
    return in_world_axes(inertia_per_mass * mass, pose.rotation);
}

Real RigidBody::kinetic_energy() const {
    return (mass * length_squared(velocity) + dot(angular_velocity, inertia() * angular_velocity)) / 2;
}

void set_shape(RigidBody& body, const Shape& shape) {
    const MassProperties properties = mass_properties(shape);
    body.shape = shape;
    body.local_centre = properties.centre;
    body.inertia_per_mass = properties.inertia_per_mass;
    const Real size = size_of(shape);
    body.radius = 0;
    if (!std::isfinite(size) || size >= plane_reach / 2) return;
    // Both spheres hold the shape: one around its bounds, one around its frame's origin.
    body.radius = std::min(size + distance(bounds_of(shape).centre(), properties.centre),
                           reach_of(shape) + length(properties.centre));
}

void wake(RigidBody& body) {
    body.asleep = false;
    body.still_time = 0;
}

void predict(RigidBody& body, const StepSettings& settings) {
    body.push = {};
    body.predicted = body.is_simulated();
    if (!body.predicted) return;
    const Real h = settings.time_step;
    // Damping comes before gravity, so that a body at rest presses with its whole weight.
    body.velocity = body.velocity * std::exp(-body.linear_damping * h) + h * settings.gravity;
    body.angular_velocity *= std::exp(-body.angular_damping * h);
    // The contact solver must feel the weight of the cloth on a body, though soft bodies are solved after it.
    body.velocity += body.soft_impulse.linear / body.mass;
    if (body.soft_impulse.angular != Vec3{0})
        body.angular_velocity += body.inverse_inertia() * body.soft_impulse.angular;
}

Aabb bounds_of(const RigidBody& body) {
    return bounds_of(body.shape, body.pose);
}

Collider collider_of(const RigidBody& body) {
    const Twist twist = body.twist();
    return {&body.shape, body.pose, body.centre_of_mass(), twist.linear, twist.angular};
}

void integrate(RigidBody& body, const StepSettings& settings) {
    body.predicted = false;
    if (!body.is_moving()) return;
    const Real h = settings.time_step;
    const Vec3 centre = body.centre_of_mass() + h * (body.velocity + body.push.linear);

    Quat rotation = body.pose.rotation;
    if (body.is_dynamic()) {
        const FreeRotation free = rotate_freely(body.inertia_per_mass, conjugate(rotation) * body.angular_velocity, h);
        rotation = rotation * free.turn;
        body.angular_velocity = rotation * free.spin;
        rotation = rotation_by(h * body.push.angular) * rotation;
    } else {
        rotation = rotation_by(h * body.angular_velocity) * rotation;
    }
    body.pose.rotation = normalize(rotation);
    body.pose.position = centre - body.pose.rotation * body.local_centre;
}

}  // namespace narrowscope
