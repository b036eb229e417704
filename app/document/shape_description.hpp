/// A shape as the user wrote it, together with the engine shape built from it.
#pragma once

#include "app/document/result.hpp"
#include "engine/shapes/mesh.hpp"

#include <filesystem>
#include <memory>
#include <variant>
#include <vector>

namespace narrowscope {

/// A position and rotation as written: the rotation may have any length but zero.
struct Placement {
    Vec3 position{0};
    Quat rotation{1, 0, 0, 0};

    /// The world's copy, with a unit rotation.
    [[nodiscard]] Pose pose() const;
    bool operator==(const Placement&) const = default;
};

/// Points, and any triangles over them, in their file's units.
struct SourceMesh {
    std::vector<Vec3> vertices;
    std::vector<TriangleIndices> triangles;  ///< Empty for a point cloud.

    [[nodiscard]] Aabb bounds() const;
};

/// What a hull or an exact mesh is built from.
struct MeshSource {
    std::shared_ptr<const SourceMesh> mesh;  ///< Before scaling.
    std::filesystem::path file;              ///< Absolute; empty where the scene lists the points itself.
    Vec3 scale{1};

    bool operator==(const MeshSource&) const = default;
};

struct HullGeometry : MeshSource {};
struct MeshGeometry : MeshSource {};

struct HeightfieldGeometry {
    std::shared_ptr<const std::vector<Real>> heights;  ///< Row by row.
    std::size_t columns = 0;
    Real cell_size = 1;
};

struct ChildDescription;

struct CompoundGeometry {
    std::shared_ptr<const std::vector<ChildDescription>> children;
};

using Geometry = std::variant<Sphere, Box, Capsule, Cylinder, Cone, Plane, HullGeometry, MeshGeometry,
                              HeightfieldGeometry, CompoundGeometry>;

/// Always valid and cheap to copy. To edit one, copy its geometry, change that, and `build` it again.
class ShapeDescription {
public:
    /// A sphere of radius 0.5.
    ShapeDescription() = default;

    /// Checks the numbers and builds the engine shape. An error starts with the key at fault: "radius: ...".
    [[nodiscard]] static Result<ShapeDescription> build(Geometry geometry);

    [[nodiscard]] const Geometry& geometry() const { return geometry_; }
    [[nodiscard]] const Shape& shape() const { return shape_; }
    [[nodiscard]] ShapeType type() const { return type_of(shape_); }
    /// What a hull or mesh was built from; null for any other shape.
    [[nodiscard]] const MeshSource* source() const;
    /// The scaled triangles that a hull was built from, if it had any. For drawing only: the mesh has no tree.
    [[nodiscard]] const std::optional<Mesh>& hull_source() const { return hull_source_; }

    /// Points, heights and children count as the same only if they are shared, which makes this quick.
    bool operator==(const ShapeDescription& other) const;

private:
    Geometry geometry_;
    Shape shape_;
    std::optional<Mesh> hull_source_;
};

struct ChildDescription {
    ShapeDescription shape;
    Placement placement;
};

/// The hull of points that the scene itself lists.
[[nodiscard]] HullGeometry hull_of(std::vector<Vec3> points);

/// The same shape, `factor` times as large.
[[nodiscard]] Result<ShapeDescription> scaled(const ShapeDescription& shape, Real factor);

}  // namespace narrowscope
