/// The Minkowski difference A - B of two convex parts, as something to draw.
#pragma once

#include "app/explain/sketch.hpp"
#include "engine/narrowphase/pair_trace.hpp"
#include "engine/shapes/hull.hpp"

namespace narrowscope {

/// Hulls of support points, in A's frame: exact for small polytopes, and just inside the true body otherwise.
struct MinkowskiBody {
    Hull cores;            ///< Without the skins of spheres and capsules. Null if either part is a plane.
    Hull whole;            ///< The same hull where there are no skins.
    bool faceted = false;  ///< Every edge of `cores` is a real edge, not a seam in a curved surface.

    /// `on_cores` stresses the cores' difference and leaves the whole as a faint shell.
    /// `eye` is the camera, in the axes of the canvas's list.
    void draw(Canvas& canvas, const Vec3& eye, bool on_cores) const;
};

/// Of the shapes that the leaf's algorithm saw: BEPU's tester rounds them by its margins.
[[nodiscard]] MinkowskiBody minkowski_body(const LeafTrace& leaf);

/// The point of the part farthest along `direction`, with both in `frame`. The part must be convex.
[[nodiscard]] Vec3 support_in(const Pose& frame, const PlacedPart& part, const Vec3& direction);

}  // namespace narrowscope
