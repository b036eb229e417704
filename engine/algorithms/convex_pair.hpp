/// Two convex shapes in the frame of the first, seen through their Minkowski difference A - B.
///
/// A - B holds every a - b. It contains the origin exactly when the shapes overlap, and the origin's signed distance
/// from it is theirs from each other. Its support point needs only one support point of each shape.
#pragma once

#include "engine/algorithms/traces.hpp"
#include "engine/shapes/closest_point.hpp"
#include "engine/shapes/support.hpp"

namespace narrowscope {

struct ConvexPair {
    const Shape* a;
    const Shape* b;
    Transform b_in_a;
    Skins skins;
    Real size;                  ///< Of the smaller shape.
    Real rounding;              ///< The error that rounding alone leaves in this pair's lengths.
    Vec3 relative_velocity{0};  ///< Of A against B. Only a hint, for BEPU's tester.

    /// One of the shapes may be a plane, for the closed form and for clipping.
    ConvexPair(const Shape& shape_a, const Shape& shape_b, const Transform& frame_b);

    [[nodiscard]] Real skin() const { return skins.a + skins.b; }
    /// In metres.
    [[nodiscard]] Real tolerance(const SearchSettings& settings) const { return settings.tolerance * size + rounding; }

    /// `direction` may have any length.
    [[nodiscard]] SupportPoint core_support(const Vec3& direction) const {
        // Built in place: a copy of what was just computed stalls the processor.
        SupportPoint found{.on_a = narrowscope::core_support(*a, direction),
                           .on_b = b_in_a.point(narrowscope::core_support(*b, b_in_a.local_direction(-direction)))};
        found.point = found.on_a - found.on_b;
        return found;
    }

    /// With the skins. `direction` has unit length.
    [[nodiscard]] SupportPoint support(const Vec3& direction) const {
        return with_skins(core_support(direction), direction);
    }
    [[nodiscard]] SupportPoint with_skins(const SupportPoint& core, const Vec3& direction) const {
        return {core.point + skin() * direction, core.on_a + skins.a * direction, core.on_b - skins.b * direction};
    }

    /// The gap between the shapes along a unit normal from B towards A. The signed distance is the greatest such gap.
    [[nodiscard]] SupportPlane plane_along(const Vec3& normal) const {
        return {normal, dot(core_support(-normal).point, normal) - skin()};
    }

    /// A point well inside A - B.
    [[nodiscard]] Vec3 inner_point() const {
        return narrowscope::inner_point(*a) - b_in_a.point(narrowscope::inner_point(*b));
    }
};

/// Keeps the plane with the wider gap.
inline void keep_better(SupportPlane& best, const SupportPlane& other) {
    if (other.gap > best.gap) best = other;
}

[[nodiscard]] Nearest nearest_on_simplex(const Simplex& simplex);

/// The mix of a simplex's vertices with these weights.
[[nodiscard]] SupportPoint blend(const Simplex& simplex, const std::array<Real, 4>& weights);

/// The answer for a plane and the cores' points on it, with no upper bound or termination yet. Any disagreement between
/// the points and the plane is shared between the two points.
[[nodiscard]] Separation separation_at(const SupportPlane& plane, const SupportPoint& cores, const Skins& skins);

}  // namespace narrowscope
