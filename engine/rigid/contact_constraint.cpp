#include "engine/rigid/contact_constraint.hpp"

namespace narrowscope {
namespace {

/// Overlap that is left alone, as a share of the smaller body's radius, so that resting contacts do not flicker.
constexpr Real allowed_overlap = 2e-4;
/// Of the remaining overlap, per step.
constexpr Real overlap_removed = 0.4;
/// Slower impacts, in m/s, do not bounce; nor do those that two steps of gravity would explain.
constexpr Real slowest_bounce = 0.01;
constexpr Real gravity_steps_without_bounce = 2;

/// A radius of 0 stands for an unbounded shape.
Real smaller_radius(const RigidBody& a, const RigidBody& b) {
    return a.radius > 0 && b.radius > 0 ? std::min(a.radius, b.radius) : std::max(a.radius, b.radius);
}

/// The larger eigenvalue of the tangents' 2 x 2 response. Dividing by it never overshoots in any direction.
Real largest_response(const std::array<ContactAxis, 2>& tangents) {
    const Real first = tangents[0].response_to(tangents[0]);
    const Real second = tangents[1].response_to(tangents[1]);
    const Real coupling = tangents[0].response_to(tangents[1]);
    return (first + second) / 2 + std::sqrt(square((first - second) / 2) + square(coupling));
}

/// Adds to a total that may only push, and returns how much was really added.
Real add_without_pulling(Real& total, Real impulse) {
    const Real added = std::max(impulse, -total);
    total += added;
    return added;
}

}  // namespace

ContactTerms usual_terms(const RigidBody& a, const RigidBody& b) {
    return {.friction = a.friction * b.friction, .restitution = std::max(a.restitution, b.restitution)};
}

ContactTerms terms_of(const ContactPair& pair, std::span<const RigidBody> bodies) {
    return pair.modified ? *pair.modified : usual_terms(bodies[pair.a], bodies[pair.b]);
}

Vec3 acting_point(const Contact& contact, const RigidBody& a, const RigidBody& b) {
    // Opposite impulses keep angular momentum only if they act at one point. Against something immovable that
    // point is on the moving body's surface, so that a ball rolls at its true radius however deep it is.
    if (!a.is_simulated()) return contact.point_b;
    return b.is_simulated() ? (contact.point_a + contact.point_b) / Real{2} : contact.point_a;
}

ContactTargets targets_of(const Contact& contact, const RigidBody& a, const RigidBody& b, Real restitution,
                          const StepSettings& settings) {
    ContactTargets targets;
    const Real h = settings.time_step;

    // A contact with a gap is speculative: it lets the bodies close that gap, and no more.
    targets.least_speed = -std::max<Real>(contact.distance, 0) / h;
    const Real excess_overlap = -contact.distance - allowed_overlap * smaller_radius(a, b);
    targets.least_motion = (excess_overlap > 0 ? overlap_removed : 1) * excess_overlap / h;

    if (restitution == 0) return targets;
    const Vec3 point = acting_point(contact, a, b);
    const Real speed =
        dot(contact.normal, a.twist().at(point - a.centre_of_mass()) - b.twist().at(point - b.centre_of_mass()));
    const bool closes = speed < targets.least_speed - slowest_bounce;
    // Reflecting the speed from before this step's gravity retraces the fall exactly. With it, each bounce would gain.
    const Real fall = h * dot(settings.gravity, contact.normal);
    const Real impact_speed = -(speed - (a.is_simulated() ? fall : 0) + (b.is_simulated() ? fall : 0));
    targets.bounces = closes && impact_speed > slowest_bounce + gravity_steps_without_bounce * std::abs(fall);
    targets.idle = !closes && contact.normal_impulse == 0 && excess_overlap <= 0;
    if (targets.bounces) targets.least_speed = restitution * impact_speed;
    return targets;
}

ContactConstraint make_constraint(Contact& contact, const RigidBody& a, const RigidBody& b, SolverBody& solver_a,
                                  SolverBody& solver_b, const ContactTerms& terms, const StepSettings& settings) {
    const Vec3 point = acting_point(contact, a, b);
    const Vec3 lever_a = point - a.centre_of_mass();
    const Vec3 lever_b = point - b.centre_of_mass();
    const auto axis_along = [&](const Vec3& direction) {
        const Vec3 moment_on_a = cross(lever_a, direction);
        const Vec3 moment_on_b = cross(lever_b, direction);
        return ContactAxis{.direction = direction,
                           .moment_on_a = moment_on_a,
                           .moment_on_b = moment_on_b,
                           .spin_of_a = solver_a.inverse_inertia * moment_on_a,
                           .spin_of_b = solver_b.inverse_inertia * moment_on_b,
                           .inverse_mass_a = solver_a.inverse_mass,
                           .inverse_mass_b = solver_b.inverse_mass};
    };
    const Vec3 tangent = perpendicular(contact.normal);
    const Vec3 bitangent = cross(contact.normal, tangent);

    ContactConstraint constraint{targets_of(contact, a, b, terms.restitution, settings)};
    constraint.contact = &contact;
    constraint.a = &solver_a;
    constraint.b = &solver_b;
    constraint.normal = axis_along(contact.normal);
    constraint.tangents = {axis_along(tangent), axis_along(bitangent)};
    constraint.normal_mass = 1 / constraint.normal.response_to(constraint.normal);
    constraint.tangent_mass = 1 / largest_response(constraint.tangents);
    constraint.friction = terms.friction;
    constraint.surface_speed = {dot(terms.surface_velocity, tangent), dot(terms.surface_velocity, bitangent)};
    constraint.normal_impulse = contact.normal_impulse;
    constraint.friction_impulse = {dot(contact.friction_impulse, tangent), dot(contact.friction_impulse, bitangent)};
    return constraint;
}

void add_impulses(ContactConstraint& constraint, const Vec3& impulses) {
    Twist& a = constraint.a->velocity;
    Twist& b = constraint.b->velocity;
    constraint.normal.apply(impulses[0], a, b);
    constraint.tangents[0].apply(impulses[1], a, b);
    constraint.tangents[1].apply(impulses[2], a, b);
    constraint.normal_impulse += impulses[0];
    constraint.friction_impulse += Vec2{impulses[1], impulses[2]};
}

void warm_start(ContactConstraint& constraint) {
    const Vec3 impulses = constraint.impulses();
    constraint.normal_impulse = 0;
    constraint.friction_impulse = Vec2{0};
    add_impulses(constraint, impulses);
}

Real solve_normal(ContactConstraint& constraint) {
    Twist& a = constraint.a->velocity;
    Twist& b = constraint.b->velocity;
    const Real shortfall = constraint.least_speed - constraint.normal.speed(a, b);
    const Real impulse = add_without_pulling(constraint.normal_impulse, constraint.normal_mass * shortfall);
    constraint.normal.apply(impulse, a, b);
    return std::abs(impulse) / constraint.normal_mass;
}

Real solve_friction(ContactConstraint& constraint) {
    Twist& a = constraint.a->velocity;
    Twist& b = constraint.b->velocity;
    const Vec2 sliding{constraint.tangents[0].speed(a, b), constraint.tangents[1].speed(a, b)};
    Vec2 total = constraint.friction_impulse - constraint.tangent_mass * (sliding - constraint.surface_speed);
    // Clamping to a disc rather than per axis keeps friction the same in every direction.
    const Real limit = constraint.friction * constraint.normal_impulse;
    if (dot(total, total) > square(limit)) total *= limit / length(total);

    const Vec2 impulse = total - constraint.friction_impulse;
    constraint.friction_impulse = total;
    constraint.tangents[0].apply(impulse.x, a, b);
    constraint.tangents[1].apply(impulse.y, a, b);
    return std::max(std::abs(impulse.x), std::abs(impulse.y)) / constraint.tangent_mass;
}

Real solve_push(ContactConstraint& constraint) {
    SolverBody& a = *constraint.a;
    SolverBody& b = *constraint.b;
    // The real velocity counts too: a body that is bouncing out anyway must not be lifted as well.
    const Real motion = constraint.normal.speed(a.velocity, b.velocity) + constraint.normal.speed(a.push, b.push);
    const Real shortfall = constraint.least_motion - motion;
    const Real impulse = add_without_pulling(constraint.push_impulse, constraint.normal_mass * shortfall);
    constraint.normal.apply(impulse, a.push, b.push);
    return std::abs(impulse) / constraint.normal_mass;
}

void set_solved_motion(RigidBody& body, const Twist& velocity, const Twist& push) {
    body.velocity = velocity.linear;
    body.angular_velocity = velocity.angular;
    body.push = push;
}

void store_impulses(const ContactConstraint& constraint) {
    constraint.contact->normal_impulse = constraint.normal_impulse;
    constraint.contact->friction_impulse = constraint.friction_impulse.x * constraint.tangents[0].direction +
                                           constraint.friction_impulse.y * constraint.tangents[1].direction;
}

}  // namespace narrowscope
