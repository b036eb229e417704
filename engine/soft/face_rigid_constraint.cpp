#include "engine/soft/face_rigid_constraint.hpp"

#include "engine/shapes/closest_point.hpp"
#include "engine/soft/face_rigid_contact.hpp"
#include "engine/soft/surface_contact.hpp"

namespace narrowscope {
namespace {

/// A point that is all but on a pinned corner could only be lifted by flinging the free corners away.
constexpr Real least_free_weight = 0.05;

}  // namespace

FaceRigidConstraint::FaceRigidConstraint(FaceRigidContact& contact, const std::array<Particle*, 3>& corners,
                                         CoupledBody& body, Real margin)
    : contact_(&contact), corners_(corners), body_(&body), margin_((1 - tolerated_dip) * margin),
      weights_(contact.weights), sampled_at_(body.frame().local_point(blend(&Particle::position))) {
    sample_.distance = contact.distance;
    sample_.normal = body.frame().local_direction(contact.normal);
}

Vec3 FaceRigidConstraint::blend(Vec3 Particle::*place) const {
    return weights_.x * (corners_[0]->*place) + weights_.y * (corners_[1]->*place) + weights_.z * (corners_[2]->*place);
}

/// Projects onto the body, back onto the face and onto the body again, which can only bring the two points nearer.
void FaceRigidConstraint::follow_nearest_points() {
    const Transform& frame = body_->frame();
    const Vec3 local_start = frame.local_point(blend(&Particle::start));
    const PointDistance first = signed_distance(body_->shape(), local_start);
    // Once the face has cut into a sharp body, the shortest way out is sideways, past it. The old plane knows better.
    if (first.distance <= 0 || sample_.distance <= 0) return;

    const Vec3 on_body = frame.point(local_start - first.distance * first.normal);
    const Nearest on_face =
        nearest_on_triangle(corners_[0]->start - on_body, corners_[1]->start - on_body, corners_[2]->start - on_body);
    const Vec3 place = frame.local_point(on_body + on_face.point);
    const PointDistance second = signed_distance(body_->shape(), place);
    if (second.distance <= 0 || dot(second.normal, sample_.normal) <= 0) return;
    weights_ = {on_face.weights[0], on_face.weights[1], on_face.weights[2]};
    sampled_at_ = place;
    sample_ = second;
}

void FaceRigidConstraint::solve(Real h) {
    const auto touch_now = [&] {
        const Vec3 start = blend(&Particle::start);
        const Vec3 lever_arm = start - body_->centre();
        return SurfaceTouch{.displacement = blend(&Particle::position) - start - h * body_->velocity_at(lever_arm),
                            .lever_arm = lever_arm,
                            .friction = contact_->friction,
                            .hardness = hardness_against(*body_, h)};
    };
    const auto slid = [&] { return body_->frame().local_point(blend(&Particle::start)) - sampled_at_; };

    SurfaceTouch touch = touch_now();
    Vec3 slide = slid();
    const Real moved = length(slide);
    if (sample_.distance - moved - length(touch.displacement) > margin_) return;
    if (moved > trusted_slide * margin_) {
        follow_nearest_points();
        touch = touch_now();
        slide = slid();
    }
    touch.normal = body_->frame().direction(sample_.normal);
    touch.gap = sample_.distance + dot(slide, sample_.normal) - margin_;
    const Real depth = depth_to_remove(touch, h);
    if (depth <= 0) return;

    const Vec3 inverse_masses{corners_[0]->inverse_mass, corners_[1]->inverse_mass, corners_[2]->inverse_mass};
    const Vec3 mobility = weights_ * inverse_masses;
    touch.inverse_mass = dot(weights_, mobility);
    if (!body_->movable() && dot(weights_, sign(inverse_masses)) < least_free_weight) return;

    const Vec3 impulse = push_off_surface(touch, *body_, depth, h).impulse;
    for (int corner = 0; corner < 3; ++corner)
        corners_[static_cast<std::size_t>(corner)]->position += h * mobility[corner] * impulse;
    body_->apply_impulse(-impulse, touch.lever_arm);
    contact_->impulse += impulse;
}

}  // namespace narrowscope
