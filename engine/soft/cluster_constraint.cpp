#include "engine/soft/cluster_constraint.hpp"

#include "engine/soft/cluster_hull.hpp"
#include "engine/soft/surface_contact.hpp"

namespace narrowscope {

HullParticle::HullParticle(const HullPoint& point, std::span<Particle> particles) : weights_(point.weights) {
    Real free_weight = 0;
    for (; count_ < weights_.size() && weights_[count_] > 0; ++count_) {
        corners_[count_] = &particles[point.nodes[count_]];
        inverse_mass_ += square(weights_[count_]) * corners_[count_]->inverse_mass;
        if (corners_[count_]->inverse_mass > 0) free_weight += weights_[count_];
    }
    constexpr Real least_free_share = 0.05;
    if (free_weight < least_free_share) inverse_mass_ = 0;
}

Vec3 HullParticle::blend(Vec3 Particle::*place) const {
    Vec3 mix{0};
    for (std::size_t i = 0; i < count_; ++i)
        mix += weights_[i] * (corners_[i]->*place);
    return mix;
}

void HullParticle::push(const Vec3& impulse, Real h) {
    if (inverse_mass_ == 0) return;
    for (std::size_t i = 0; i < count_; ++i)
        corners_[i]->position += h * weights_[i] * corners_[i]->inverse_mass * impulse;
}

ClusterRigidConstraint::ClusterRigidConstraint(ClusterContact& contact, std::span<Particle> particles,
                                               CoupledBody& body)
    : contact_(&contact), point_(contact.on_cluster, particles), body_(&body), normal_(contact.normal),
      lever_arm_(contact.point - body.centre()), in_body_(body.frame().local_point(contact.point)),
      on_plane_(contact.point), level_(dot(contact.point, contact.normal)),
      sampled_at_(body.frame().local_point(point_.position())) {}

void ClusterRigidConstraint::follow_surface(const Vec3& start) {
    const Transform& frame = body_->frame();
    level_ += dot(frame.point(in_body_) - on_plane_, normal_);

    // A corner follows the surface as it slides. Any other point keeps its plane, which a sharp body cannot slip past.
    const Vec3 local_start = frame.local_point(start);
    if (is_corner(contact_->on_cluster) && distance(local_start, sampled_at_) > trusted_slide * contact_->margin) {
        const PointDistance nearest = signed_distance(body_->shape(), local_start);
        sampled_at_ = local_start;
        normal_ = frame.direction(nearest.normal);
        level_ = dot(start, normal_) - nearest.distance;
        lever_arm_ = start - nearest.distance * normal_ - body_->centre();
    }
    on_plane_ = body_->centre() + lever_arm_;
    in_body_ = frame.local_point(on_plane_);
}

void ClusterRigidConstraint::solve(Real h) {
    if (point_.inverse_mass() == 0 && !body_->movable()) return;
    const Vec3 start = point_.start();
    follow_surface(start);
    contact_->hardness = hardness_against(*body_, h);

    // Both impulses act at the hull's point, so that they add no angular momentum.
    const Vec3 lever_arm = start - body_->centre();
    const SurfaceTouch touch{.normal = normal_,
                             .gap = dot(start, normal_) - level_ - contact_->margin,
                             .displacement = point_.position() - start - h * body_->velocity_at(lever_arm),
                             .lever_arm = lever_arm,
                             .inverse_mass = point_.inverse_mass(),
                             .friction = contact_->friction,
                             .hardness = contact_->hardness};
    const Real depth = depth_to_remove(touch, h);
    if (depth <= 0) return;
    const Vec3 impulse = push_off_surface(touch, *body_, depth, h).impulse;
    point_.push(impulse, h);
    body_->apply_impulse(-impulse, lever_arm);
    contact_->impulse += impulse;
}

ClusterClusterConstraint::ClusterClusterConstraint(ClusterContact& contact, std::span<Particle> particles,
                                                   std::span<Particle> others)
    : contact_(&contact), a_(contact.on_cluster, particles), b_(contact.on_other, others) {}

void ClusterClusterConstraint::solve(Real h) {
    const Vec3& normal = contact_->normal;
    const Vec3 offset = a_.start() - b_.start();
    const SurfaceTouch touch{.normal = normal,
                             .gap = dot(offset, normal) - contact_->margin,
                             .displacement = a_.position() - b_.position() - offset,
                             .inverse_mass = a_.inverse_mass() + b_.inverse_mass()};
    const Real depth = depth_to_remove(touch, h);
    if (depth <= 0 || touch.inverse_mass == 0) return;

    const Vec3 sliding = touch.displacement - dot(touch.displacement, normal) * normal;
    const Real undone = std::min(length(sliding), contact_->friction * depth);
    const Vec3 impulse = (depth * normal - undone * unit_or(sliding, Vec3{0})) / (h * touch.inverse_mass);
    a_.push(impulse, h);
    b_.push(-impulse, h);
    contact_->impulse += impulse;
}

}  // namespace narrowscope
