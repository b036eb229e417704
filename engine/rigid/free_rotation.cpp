#include "engine/rigid/free_rotation.hpp"

namespace narrowscope {
namespace {

/// In radians. Below it, Newton's method converges in a few iterations for any inertia.
constexpr Real largest_substep_turn = 0.25;
constexpr Real most_spin_substeps = 64;
constexpr int newton_iterations = 3;

/// Solves I (w - spin) + (h / 2) w x I w = 0 for the angular velocity w halfway through the step.
Vec3 midpoint_spin(const Mat3& inertia, const Vec3& spin, Real h) {
    Vec3 midpoint = spin;
    for (int iteration = 0; iteration < newton_iterations; ++iteration) {
        const Vec3 momentum = inertia * midpoint;
        const Vec3 residual = inertia * (midpoint - spin) + h / 2 * cross(midpoint, momentum);
        const Mat3 jacobian = inertia + h / 2 * (cross_matrix(midpoint) * inertia - cross_matrix(momentum));
        midpoint -= inverse(jacobian) * residual;
    }
    return midpoint;
}

}  // namespace

FreeRotation rotate_freely(const Mat3& inertia, const Vec3& spin, Real duration) {
    const Real angle = length(spin) * duration;
    if (angle == 0) return {.spin = spin};
    // Balls and cubes have the same inertia about every axis, and so turn steadily.
    if (inertia == Mat3{inertia[0][0]}) return {rotation_by(spin * duration), spin};
    // Too fast to follow; turning steadily at least keeps the energy.
    if (!(angle <= largest_substep_turn * most_spin_substeps)) return {rotation_by(spin * duration), spin};

    const Real substeps = std::ceil(angle / largest_substep_turn);
    // The rule turns by 2 atan(h w / 2) rather than h w. Stretching the step makes a steady spin exact.
    const Real half_turn = angle / substeps / 2;
    const Real h = duration / substeps * std::tan(half_turn) / half_turn;
    const Mat3 inverse_inertia = inverse(inertia);

    FreeRotation result{.spin = spin};
    for (int substep = 0; substep < static_cast<int>(substeps); ++substep) {
        const Quat turn = normalize(Quat{1, h / 2 * midpoint_spin(inertia, result.spin, h)});
        // The momentum stands still in the world, so in the body's axes it turns the other way.
        result.spin = inverse_inertia * (conjugate(turn) * (inertia * result.spin));
        result.turn = result.turn * turn;
    }
    return result;
}

}  // namespace narrowscope
