#include "engine/soft/node_rigid_constraint.hpp"

namespace narrowscope {
namespace {

/// The tangent plane stands in for the surface until the node has moved this share of the margin.
constexpr Real trusted_slide = 0.1;
/// In this solver a correction becomes velocity, so a node that starts inside is eased out rather than shot out.
constexpr Real node_hardness = 0.02;
constexpr Real fastest_escape = 1;  // m/s

/// The impulse on the node that lifts it by `depth` and undoes as much of `sliding` as Coulomb's law allows.
Vec3 node_impulse(NodeRigidContact& contact, const Mat3& response, const Vec3& normal, Real depth,
                  const Vec3& sliding) {
    const Vec3 sticking = contact.impulse_per_displacement * (depth * normal - sliding);
    const Real pressing = dot(sticking, normal);
    const Vec3 gripping = sticking - pressing * normal;
    if (length(gripping) <= contact.friction * pressing) {
        contact.sliding_kept = 0;
        return sticking;
    }
    // Sliding: the impulse lies on the cone. Friction can turn the body into the node, but may not cancel the lift.
    const Vec3 on_cone = normal + contact.friction * unit_or(gripping, Vec3{0});
    const Vec3 lift = response * normal;
    const Real strength = depth / std::max(dot(lift, on_cone), dot(lift, normal) / 2);
    const Real needed = length(gripping);
    contact.sliding_kept = needed > 0 ? std::max<Real>(0, 1 - contact.friction * strength / needed) : 1;
    return strength * on_cone;
}

}  // namespace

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

    const Vec3 normal = body_->frame().direction(sample_.normal);
    const Real gap = sample_.distance + dot(local_start - sampled_at_, sample_.normal) - margin_;
    const Real approach = -dot(displacement, normal);
    const Real depth = approach + (gap >= 0 ? -gap : std::min(-node_hardness * gap, fastest_escape * h));
    if (depth <= 0) return;

    NodeRigidContact& contact = *contact_;
    contact.lever_arm = lever_arm;
    contact.hardness = node_hardness;
    contact.displacement_per_impulse = h * node_->inverse_mass;
    Mat3 response{contact.displacement_per_impulse};
    if (body_->movable()) response += h * body_->response_at(lever_arm);
    contact.impulse_per_displacement = inverse(response);

    const Vec3 impulse = node_impulse(contact, response, normal, depth, displacement + approach * normal);
    node_->position += contact.displacement_per_impulse * impulse;
    body_->apply_impulse(-impulse, lever_arm);
    contact.impulse += impulse;
}

}  // namespace narrowscope
