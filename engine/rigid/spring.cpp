#include "engine/rigid/spring.hpp"

namespace narrowscope {

void pull(RigidBody& body, const Spring& spring, const StepSettings& settings) {
    if (!body.is_simulated()) return;
    const Real h = settings.time_step;
    const Real rate = 2 * pi * Spring::frequency;
    const Real stiffness = body.mass * square(rate);
    const Real damping = 2 * body.mass * rate;
    const Vec3 held = body.pose.point(spring.point);
    const Vec3 lever_arm = held - body.centre_of_mass();
    const Mat3 arm = cross_matrix(lever_arm);

    // A torque slows the spin, in proportion to the inertia about the held point: the body's own inertia is too small
    // a part of that to stop it from swinging like a pendulum.
    const Mat3 inertia_ratio = Mat3{1} - body.mass * body.inverse_inertia() * arm * arm;
    const Mat3 spin_kept = inverse(Mat3{1} + h * Spring::spin_damping * inertia_ratio);
    body.angular_velocity = spin_kept * body.angular_velocity;
    const Mat3 inverse_inertia = spin_kept * body.inverse_inertia();
    const Mat3 velocity_per_impulse = Mat3{body.inverse_mass()} - arm * inverse_inertia * arm;

    // The force is taken at the end of the step, where the held point's place and velocity depend on the impulse.
    const Real drag = damping + h * stiffness;
    const Vec3 force = stiffness * (spring.target - held) - drag * body.twist().at(lever_arm);
    Vec3 impulse = inverse(Mat3{1} + h * drag * velocity_per_impulse) * (h * force);

    const Real most = h * body.mass * std::max(Spring::top_acceleration, 10 * length(settings.gravity));
    if (length(impulse) > most) impulse *= most / length(impulse);
    body.velocity += impulse / body.mass;
    body.angular_velocity += inverse_inertia * cross(lever_arm, impulse);
}

}  // namespace narrowscope
