#include "engine/soft/node_rigid_constraint.hpp"

#include "engine/soft/surface_contact.hpp"

namespace narrowscope {

NodeRigidConstraint::NodeRigidConstraint(NodeRigidContact& contact, Particle& node, CoupledBody& body, Real margin)
    : contact_(&contact), node_(&node), body_(&body), margin_(margin),
      sampled_at_(body.frame().local_point(node.position)) {
    sample_.distance = contact.distance;
    sample_.normal = body.frame().local_direction(contact.normal);
}

void NodeRigidConstraint::solve(Real h) {
    const Vec3 local_start = body_->frame().local_point(node_->start);
    const Vec3 lever_arm = node_->start - body_->centre();
    const Vec3 displacement = node_->position - node_->start - h * body_->velocity_at(lever_arm);

    // A distance changes no faster than the point moves, which rules out most candidates without a new sample.
    const Real moved = distance(local_start, sampled_at_);
    if (sample_.distance - moved - length(displacement) > margin_) return;
    if (moved > trusted_slide * margin_) {
        // Sampled where the substep began: by its end the node may be beyond a thin shape.
        sampled_at_ = local_start;
        sample_ = signed_distance(body_->shape(), local_start);
    }

    const SurfaceTouch touch{.normal = body_->frame().direction(sample_.normal),
                             .gap = sample_.distance + dot(local_start - sampled_at_, sample_.normal) - margin_,
                             .displacement = displacement,
                             .lever_arm = lever_arm,
                             .inverse_mass = node_->inverse_mass,
                             .friction = contact_->friction,
                             .hardness = hardness_against(*body_, h)};
    const Real depth = depth_to_remove(touch, h);
    if (depth <= 0) return;

    const SurfacePush push = push_off_surface(touch, *body_, depth, h);
    NodeRigidContact& contact = *contact_;
    contact.impulse_per_displacement = push.impulse_per_displacement;
    contact.lever_arm = lever_arm;
    contact.displacement_per_impulse = h * node_->inverse_mass;
    contact.sliding_kept = push.sliding_kept;
    contact.hardness = touch.hardness;

    node_->position += contact.displacement_per_impulse * push.impulse;
    body_->apply_impulse(-push.impulse, lever_arm);
    contact.impulse += push.impulse;
}

}  // namespace narrowscope
