#include "engine/soft/surface_contact.hpp"

namespace narrowscope {

SurfacePush push_off_surface(const SurfaceTouch& touch, const CoupledBody& body, Real depth, Real h) {
    SurfacePush push;
    Mat3 response{h * touch.inverse_mass};
    if (body.movable()) response += h * body.response_at(touch.lever_arm);
    push.impulse_per_displacement = body.movable() ? inverse(response) : Mat3{1 / (h * touch.inverse_mass)};

    const Vec3& normal = touch.normal;
    const Vec3 sliding = touch.displacement - dot(touch.displacement, normal) * normal;
    const Vec3 sticking = push.impulse_per_displacement * (depth * normal - sliding);
    const Real pressing = dot(sticking, normal);
    const Vec3 gripping = sticking - pressing * normal;
    const Real needed = length(gripping);
    if (needed <= touch.friction * pressing) {
        push.impulse = sticking;
        push.sliding_kept = 0;
        return push;
    }
    // Sliding: the impulse lies on the cone. Friction can turn the body into the point, but may not cancel the lift.
    const Vec3 on_cone = needed > 0 ? normal + touch.friction / needed * gripping : normal;
    const Vec3 lift = response * normal;
    const Real strength = depth / std::max(dot(lift, on_cone), dot(lift, normal) / 2);
    push.impulse = strength * on_cone;
    push.sliding_kept = needed > 0 ? std::max<Real>(0, 1 - touch.friction * strength / needed) : 1;
    return push;
}

}  // namespace narrowscope
