#include "engine/soft/joint_constraint.hpp"

#include "engine/soft/cluster_frame.hpp"
#include "engine/soft/clusters.hpp"

namespace narrowscope {
namespace {

/// The share of a joint's error that a substep removes.
constexpr Real joint_hardness = 0.5;
/// A correction becomes velocity, so a joint that an edit has torn open closes no faster than this, in m/s or rad/s.
constexpr Real fastest_closing = 5;

/// The impulse with this effect. It leaves alone a direction in which neither side can move.
Vec3 impulse_for(const Mat3& response, const Vec3& change) {
    return invert_cluster_inertia(response) * change;
}

}  // namespace

JointEnd::JointEnd(JointKind kind, const Vec3& local, Cluster cluster, std::span<Particle> particles)
    : kind_(kind), local_(local), cluster_(std::move(cluster)), particles_(particles), shares_(cluster_.nodes.size()) {}

JointEnd::JointEnd(JointKind kind, const Vec3& local, CoupledBody& body) : kind_(kind), local_(local), body_(&body) {}

Vec3 JointEnd::prepare() {
    const bool linear = kind_ == JointKind::linear;
    if (body_) {
        const Vec3 held = linear ? body_->frame().point(local_) : body_->frame().direction(local_);
        lever_arm_ = held - body_->centre();
        response_ = linear ? body_->response_at(lever_arm_) : body_->state().inverse_inertia;
        return held;
    }
    const auto start_of = [&](std::uint32_t node) { return particles_[node].start; };
    fit_centre_and_inertia(cluster_, start_of);
    fit_rotation(cluster_, start_of);
    const Vec3 held = joint_in_world(kind_, cluster_.frame, local_);

    response_ = Mat3{0};
    for (std::size_t i = 0; i < shares_.size(); ++i) {
        const Particle& particle = particles_[cluster_.nodes[i]];
        shares_[i] = joint_share(kind_, cluster_, cluster_.masses[i], particle.start, held);
        response_ += particle.inverse_mass * shares_[i] * transpose(shares_[i]);
    }
    return held;
}

Vec3 JointEnd::displacement(Real h) const {
    if (body_) {
        const SolverBody& state = body_->state();
        return h * (kind_ == JointKind::linear ? body_->velocity_at(lever_arm_)
                                               : state.velocity.angular + state.push.angular);
    }
    Vec3 moved{0};
    for (std::size_t i = 0; i < shares_.size(); ++i) {
        const Particle& particle = particles_[cluster_.nodes[i]];
        moved += shares_[i] * (particle.position - particle.start);
    }
    return moved;
}

void JointEnd::push(const Vec3& impulse, Real h) {
    if (body_ && kind_ == JointKind::linear) body_->apply_impulse(impulse, lever_arm_);
    if (body_ && kind_ == JointKind::angular) body_->apply_angular_impulse(impulse);
    for (std::size_t i = 0; i < shares_.size(); ++i) {
        Particle& particle = particles_[cluster_.nodes[i]];
        particle.position += h * particle.inverse_mass * (transpose(shares_[i]) * impulse);
    }
}

JointConstraint::JointConstraint(SoftJoint& joint, JointEnd cluster, JointEnd other)
    : joint_(&joint), a_(std::move(cluster)), b_(std::move(other)) {
    joint.impulse = Vec3{0};
}

void JointConstraint::solve(Real h) {
    const Vec3 held_by_a = a_.prepare();
    const Vec3 held_by_b = b_.prepare();
    const bool linear = joint_->kind == JointKind::linear;
    const Vec3 error = linear ? held_by_b - held_by_a : cross(held_by_a, held_by_b);
    const Vec3 closing = std::min(joint_hardness * length(error), fastest_closing * h) * unit_or(error, Vec3{0});
    const Vec3 wanted = (closing - a_.displacement(h) + b_.displacement(h)) / h;

    Mat3 response = a_.response() + b_.response();
    Vec3 impulse{0};
    if (linear) {
        impulse = impulse_for(response, wanted);
    } else {
        // Turning about the axis is free: it gets a response of its own, and is asked for no change.
        const Mat3 along = outerProduct(held_by_b, held_by_b);
        const Mat3 across = Mat3{1} - along;
        response = across * response * across;
        response += (response[0][0] + response[1][1] + response[2][2]) * along;
        impulse = impulse_for(response, across * wanted);
    }
    a_.push(impulse, h);
    b_.push(-impulse, h);
    joint_->impulse += impulse;
}

}  // namespace narrowscope
