#include "engine/soft/coupled_body.hpp"

namespace narrowscope {
namespace {

/// A guess that followed the impulse at once would feed the vibration of a light body on taut cloth.
constexpr Real guess_adaptation = 0.15;

void add_scaled(Twist& sum, Real factor, const Twist& term) {
    sum.linear += factor * term.linear;
    sum.angular += factor * term.angular;
}

}  // namespace

CoupledBody::CoupledBody(RigidBody& body)
    : body_(&body), state_{body.twist(), body.push, body.inverse_mass(), body.inverse_inertia()},
      centre_(body.centre_of_mass()), rotation_(body.pose.rotation), frame_(body.pose) {}

void CoupledBody::begin_substep(Real share_of_step) {
    accelerate({-share_of_step * body_->soft_impulse.linear, -share_of_step * body_->soft_impulse.angular});
}

void CoupledBody::apply_impulse(const Vec3& impulse, const Vec3& lever_arm) {
    if (!movable()) return;
    const Twist about_centre{impulse, cross(lever_arm, impulse)};
    add_scaled(received_, 1, about_centre);
    accelerate(about_centre);
}

void CoupledBody::apply_angular_impulse(const Vec3& impulse) {
    if (!movable()) return;
    received_.angular += impulse;
    accelerate({Vec3{0}, impulse});
}

void CoupledBody::end_substep(Real h) {
    if (!body_->is_moving()) return;
    add_scaled(strayed_, h, gained());
    centre_ += h * (state_.velocity.linear + state_.push.linear);
    rotation_ = rotation_by(h * (state_.velocity.angular + state_.push.angular)) * rotation_;
    frame_ = Transform(Pose{centre_ - rotation_ * body_->local_centre, rotation_});
}

void CoupledBody::finish(Real time_step) {
    if (!movable()) return;
    add_scaled(body_->push, 1 / time_step, strayed_);
    add_scaled(body_->push, -1, gained());
    body_->velocity = state_.velocity.linear;
    body_->angular_velocity = state_.velocity.angular;
    Twist guess;
    if (received_.linear != Vec3{0}) {
        add_scaled(guess, 1 - guess_adaptation, body_->soft_impulse);
        add_scaled(guess, guess_adaptation, received_);
    }
    body_->soft_impulse = guess;
}

Mat3 CoupledBody::response_at(const Vec3& lever_arm) const {
    const Mat3 lever = cross_matrix(lever_arm);
    return Mat3{state_.inverse_mass} - lever * state_.inverse_inertia * lever;
}

void CoupledBody::accelerate(const Twist& impulse) {
    state_.velocity.linear += state_.inverse_mass * impulse.linear;
    state_.velocity.angular += state_.inverse_inertia * impulse.angular;
}

Twist CoupledBody::gained() const {
    Twist change = state_.velocity;
    add_scaled(change, -1, body_->twist());
    return change;
}

}  // namespace narrowscope
