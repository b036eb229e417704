/// One substep of a soft body's point against a rigid surface: what nodes and faces have in common.
#pragma once

#include "engine/soft/coupled_body.hpp"

namespace narrowscope {

/// The tangent plane stands in for the surface until the point has moved this share of the margin.
inline constexpr Real trusted_slide = 0.1;
/// The share of an old penetration that a substep removes, where no rigid body sets it.
inline constexpr Real contact_hardness = 0.02;

/// The share of an old penetration that a substep removes: in a sixtieth of a second, all of it against a body that
/// gives way and a tenth against one that does not. In this solver a correction becomes velocity, so a point that
/// starts inside is eased out rather than shot out.
[[nodiscard]] inline Real hardness_against(const CoupledBody& body, Real h) {
    return std::min<Real>(1, (body.movable() ? 1 : 0.1) * 60 * h);
}

struct SurfaceTouch {
    Vec3 normal{0, 1, 0};
    Real gap = 0;          ///< Beyond the margin, when the substep began.
    Vec3 displacement{0};  ///< Of the point against the body, in this substep.
    Vec3 lever_arm{0};
    Real inverse_mass = 0;  ///< Of the point.
    Real friction = 0;
    Real hardness = contact_hardness;  ///< The share of a negative gap that this substep removes.
};

struct SurfacePush {
    Vec3 impulse{0};  ///< On the point.
    Mat3 impulse_per_displacement{0};
    Real sliding_kept = 1;
};

/// How far the point must be lifted; not positive if the surface does not hold it back.
[[nodiscard]] inline Real depth_to_remove(const SurfaceTouch& touch, Real h) {
    constexpr Real fastest_escape = 1;  // m/s
    const Real approach = -dot(touch.displacement, touch.normal);
    return approach + (touch.gap >= 0 ? -touch.gap : std::min(-touch.hardness * touch.gap, fastest_escape * h));
}

/// The impulse that lifts the point by `depth` and undoes as much of its sliding as Coulomb's law allows.
[[nodiscard]] SurfacePush push_off_surface(const SurfaceTouch& touch, const CoupledBody& body, Real depth, Real h);

}  // namespace narrowscope
