/// The geometric tolerances. Lengths are shares of a shape's size, so a scene behaves alike at any scale.
#pragma once

#include "engine/core/math.hpp"

namespace narrowscope::tolerance {

/// How close a distance's two bounds must come, as a share of the smaller shape's size.
inline constexpr Real exact = 1e-8;
inline constexpr Real simulation = 1e-6;

/// The error that rounding alone leaves in a length, as a share of the largest coordinate involved.
inline constexpr Real rounding = 1e-14;

/// Two unit vectors are parallel when their cross product is shorter than this.
inline constexpr Real parallel = 1e-9;

/// Points this close to one plane or line lie in it, as a share of their shape's size.
inline constexpr Real flat = 1e-9;

/// Faces this close to one plane rest on things as one face. Wide enough for vertices stored as floats.
inline constexpr Real same_face = 1e-5;

/// A clipped patch is reused until the pair has moved by this share of the contact threshold.
inline constexpr Real patch_reuse = 0.1;

/// A contact exists up to this gap, and survives this much sliding, as a share of the smaller shape's size.
inline constexpr Real contact_threshold = 0.02;

}  // namespace narrowscope::tolerance
