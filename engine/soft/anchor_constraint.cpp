#include "engine/soft/anchor_constraint.hpp"

namespace narrowscope {

void solve_anchor(Anchor& anchor, Particle& node, CoupledBody& body, Real h) {
    if (node.inverse_mass == 0 && !body.movable()) return;
    const Vec3 target = body.frame().point(anchor.point_in_body);
    const Vec3 lever_arm = target - body.centre();
    const Vec3 displacement = node.position - node.start - h * body.velocity_at(lever_arm);
    const Mat3 response = h * (Mat3{node.inverse_mass} + body.response_at(lever_arm));
    const Vec3 wanted = anchor_hardness * (target - node.start) - displacement;
    const Vec3 impulse = anchor.influence * (inverse(response) * wanted);
    node.position += h * node.inverse_mass * impulse;
    body.apply_impulse(-impulse, lever_arm);
    anchor.impulse += impulse;
}

}  // namespace narrowscope
