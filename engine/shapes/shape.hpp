/// Collision geometry. Each shape has exactly the size written, in its own frame.
#pragma once

#include "engine/core/aabb.hpp"

#include <array>
#include <cstdint>
#include <memory>
#include <string_view>
#include <variant>

namespace narrowscope {

struct Sphere {
    Real radius = 0.5;
};

struct Box {
    Vec3 half_extents{0.5};
};

/// All points within `radius` of a segment along Y.
struct Capsule {
    Real radius = 0.25;
    Real half_height = 0.5;  ///< Half the inner segment.
};

/// Along Y.
struct Cylinder {
    Real radius = 0.5;
    Real half_height = 0.5;
};

/// Apex at +`half_height`, base at -`half_height`.
struct Cone {
    Real radius = 0.5;
    Real half_height = 0.5;
};

/// One piece of a mesh or heightfield, as the narrowphase tests it.
struct Triangle {
    std::array<Vec3, 3> corners{};
};

/// The solid half-space y <= 0.
struct Plane {};

struct HullData;
struct MeshData;
struct HeightfieldData;
struct CompoundData;

/// A convex polytope; see hull.hpp. Copies of this shape and the three below share their immutable data.
struct Hull {
    std::shared_ptr<const HullData> data;
};

/// A two-sided surface of triangles; see mesh.hpp.
struct Mesh {
    std::shared_ptr<const MeshData> data;
};

/// A two-sided surface over a regular grid; see heightfield.hpp.
struct Heightfield {
    std::shared_ptr<const HeightfieldData> data;
};

/// Shapes fixed to one another; see compound.hpp.
struct Compound {
    std::shared_ptr<const CompoundData> data;
};

using Shape = std::variant<Sphere, Box, Capsule, Cylinder, Cone, Hull, Triangle, Plane, Mesh, Heightfield, Compound>;

/// In `Shape`'s order. `soft` has no shape; it is the dispatch table's last row and column.
enum class ShapeType : std::uint8_t {
    sphere,
    box,
    capsule,
    cylinder,
    cone,
    hull,
    triangle,
    plane,
    mesh,
    heightfield,
    compound,
    soft
};
inline constexpr std::size_t shape_type_count = 12;

[[nodiscard]] inline ShapeType type_of(const Shape& shape) {
    return static_cast<ShapeType>(shape.index());
}
/// Convex and bounded: the shapes with a support function.
[[nodiscard]] constexpr bool is_convex(ShapeType type) {
    return type <= ShapeType::triangle;
}
[[nodiscard]] constexpr bool is_polytope(ShapeType type) {
    return type == ShapeType::box || type == ShapeType::hull || type == ShapeType::triangle;
}
[[nodiscard]] constexpr bool is_surface(ShapeType type) {
    return type == ShapeType::mesh || type == ShapeType::heightfield;
}
[[nodiscard]] constexpr bool has_parts(ShapeType type) {
    return is_surface(type) || type == ShapeType::compound;
}
/// The type's name in scene files.
[[nodiscard]] std::string_view name_of(ShapeType type);

/// Stands in for infinity in a plane's bounds, so that centres and areas stay finite.
inline constexpr Real plane_reach = 1e12;

/// World bounds: the tightest box for convex shapes and compounds of them, a box around the turned local box for
/// surfaces. A plane's reach `plane_reach` on every side but the one that an axis-aligned plane faces.
[[nodiscard]] Aabb bounds_of(const Shape& shape, const Pose& pose = {});

/// Half the diagonal of the shape's own bounds, which tolerances are relative to. Infinite for a plane.
[[nodiscard]] Real size_of(const Shape& shape);

/// No point of the shape is farther than this from its frame's origin.
[[nodiscard]] Real reach_of(const Shape& shape);

}  // namespace narrowscope
