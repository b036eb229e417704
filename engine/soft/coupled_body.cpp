#include "engine/soft/coupled_body.hpp"

namespace narrowscope {
namespace {

void add_scaled(Twist& sum, Real factor, const Twist& term) {
    sum.linear += factor * term.linear;
    sum.angular += factor * term.angular;
}

}  // namespace

CoupledBody::CoupledBody(RigidBody& body)
    : body_(&body), inverse_mass_(body.inverse_mass()), inverse_inertia_(body.inverse_inertia()),
      centre_(body.centre_of_mass()), rotation_(body.pose.rotation), frame_(body.pose), velocity_(body.twist()) {
    add_scaled(velocity_, 1, body.push);
}

void CoupledBody::begin_substep(Real share_of_step) {
    accelerate({-share_of_step * body_->soft_impulse.linear, -share_of_step * body_->soft_impulse.angular});
}

void CoupledBody::apply_impulse(const Vec3& impulse, const Vec3& lever_arm) {
    if (!movable()) return;
    const Twist about_centre{impulse, cross(lever_arm, impulse)};
    add_scaled(received_, 1, about_centre);
    accelerate(about_centre);
}

void CoupledBody::end_substep(Real h) {
    if (!body_->is_moving()) return;
    add_scaled(strayed_, h, gained_);
    centre_ += h * velocity_.linear;
    rotation_ = rotation_by(h * velocity_.angular) * rotation_;
    frame_ = Transform(Pose{centre_ - rotation_ * body_->local_centre, rotation_});
}

void CoupledBody::finish(Real time_step) {
    if (!movable()) return;
    body_->velocity += gained_.linear;
    body_->angular_velocity += gained_.angular;
    add_scaled(body_->push, 1 / time_step, strayed_);
    add_scaled(body_->push, -1, gained_);
    body_->soft_impulse = received_;
}

Mat3 CoupledBody::response_at(const Vec3& lever_arm) const {
    const Mat3 lever = cross_matrix(lever_arm);
    return Mat3{inverse_mass_} - lever * inverse_inertia_ * lever;
}

void CoupledBody::accelerate(const Twist& impulse) {
    const Twist change{inverse_mass_ * impulse.linear, inverse_inertia_ * impulse.angular};
    add_scaled(velocity_, 1, change);
    add_scaled(gained_, 1, change);
}

}  // namespace narrowscope
