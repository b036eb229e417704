/// A convex hull is solid wherever its mesh is hollow, so things collide with what looks like empty space.
#pragma once

#include "app/explain/why/why.hpp"

namespace narrowscope {

/// The shape with every hull that was made from triangles put back as those; none if it has no such hull.
[[nodiscard]] std::optional<ShapeDescription> with_exact_meshes(const ShapeDescription& shape);

/// Whether a closed mesh of the shape surrounds the point, which is in the shape's frame. Such a point is in the
/// model's material, however far it is from the surface.
[[nodiscard]] bool is_in_material(const Shape& shape, const Vec3& point);

/// `clearance` is how far `other` is from the mesh.
[[nodiscard]] WhyTrap hollow_hull_trap(std::string_view hull, std::string_view other, Real clearance);

}  // namespace narrowscope
