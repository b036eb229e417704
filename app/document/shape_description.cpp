#include "app/document/shape_description.hpp"

#include "app/document/limits.hpp"
#include "app/document/range_check.hpp"
#include "engine/core/overloaded.hpp"
#include "engine/shapes/compound.hpp"
#include "engine/shapes/heightfield.hpp"
#include "engine/shapes/hull.hpp"

namespace narrowscope {
namespace {

Result<Shape> if_valid(const RangeCheck& check, const Shape& shape) {
    return check.result().map([&] { return shape; });
}

Result<Shape> engine_shape(const Plane& plane) {
    return plane;
}

Result<Shape> engine_shape(const Sphere& sphere) {
    return if_valid(RangeCheck().positive("radius", sphere.radius), sphere);
}

Result<Shape> engine_shape(const Box& box) {
    RangeCheck check;
    for (int axis = 0; axis < 3; ++axis)
        check.positive("half_extents", box.half_extents[axis]);
    return if_valid(check, box);
}

Result<Shape> engine_shape(const Capsule& capsule) {
    return if_valid(RangeCheck().positive("radius", capsule.radius).not_negative("half_height", capsule.half_height),
                    capsule);
}

Result<Shape> engine_shape(const Cylinder& cylinder) {
    return if_valid(RangeCheck().positive("radius", cylinder.radius).positive("half_height", cylinder.half_height),
                    cylinder);
}

Result<Shape> engine_shape(const Cone& cone) {
    return if_valid(RangeCheck().positive("radius", cone.radius).positive("half_height", cone.half_height), cone);
}

/// A negative scale mirrors the shape, as robot descriptions often do.
std::vector<Vec3> scaled_vertices(const MeshSource& source, std::string_view key, RangeCheck& check) {
    assert(source.mesh);
    for (int axis = 0; axis < 3; ++axis)
        check.positive("scale", std::abs(source.scale[axis]));
    check.count(key, source.mesh->vertices.size(), 1, limits::vertices);
    std::vector<Vec3> vertices = source.mesh->vertices;
    for (Vec3& vertex : vertices) {
        vertex *= source.scale;
        if (!check.vector(key, vertex).result()) break;
    }
    return vertices;
}

Result<Shape> engine_shape(const HullGeometry& hull) {
    RangeCheck check;
    const std::vector<Vec3> points = scaled_vertices(hull, hull.file.empty() ? "points" : "file", check);
    return check.result().map([&] { return Shape{make_hull(points)}; });
}

Result<Shape> engine_shape(const MeshGeometry& mesh) {
    RangeCheck check;
    std::vector<Vec3> vertices = scaled_vertices(mesh, mesh.file.empty() ? "vertices" : "file", check);
    const std::vector<TriangleIndices>& triangles = mesh.mesh->triangles;
    if (triangles.empty() && !mesh.file.empty()) check.fail("file", "has points but no faces; it can only be a hull");
    check.count("triangles", triangles.size(), 1, limits::triangles);
    for (std::size_t index = 0; index < triangles.size() && check.result(); ++index) {
        const std::uint32_t highest = std::max({triangles[index][0], triangles[index][1], triangles[index][2]});
        if (highest < vertices.size()) continue;
        check.fail(fmt::format("triangles[{}]", index),
                   fmt::format("there is no vertex {}; they run from 0 to {}", highest, vertices.size() - 1));
    }
    return check.result().map([&] { return Shape{make_mesh(std::move(vertices), triangles)}; });
}

Result<Shape> engine_shape(const HeightfieldGeometry& field) {
    assert(field.heights);
    const std::vector<Real>& heights = *field.heights;
    RangeCheck check;
    if (field.columns < 2 || heights.size() < 2 * field.columns || heights.size() % field.columns != 0)
        check.fail("heights", "needs at least two rows of at least two numbers each");
    check.count("heights", heights.size(), 4, limits::triangles / 2).positive("cell_size", field.cell_size);
    for (const Real height : heights)
        if (!check.between("heights", height, -limits::largest, limits::largest).result()) break;
    return check.result().map([&] { return Shape{make_heightfield(heights, field.columns, field.cell_size)}; });
}

Result<Shape> engine_shape(const CompoundGeometry& compound) {
    assert(compound.children);
    RangeCheck check;
    std::vector<Child> children;
    std::size_t pieces = 0;
    for (const ChildDescription& child : *compound.children) {
        const std::string key = fmt::format("children[{}].", children.size());
        check.placement(child.placement, key);
        if (child.shape.type() == ShapeType::plane)
            check.fail(key + "shape", "a plane is infinite, so it cannot be part of a compound");
        const auto* nested = std::get_if<Compound>(&child.shape.shape());
        pieces += nested != nullptr ? nested->data->children.size() : 1;
        children.push_back({child.shape.shape(), child.placement.pose()});
    }
    check.count("children", pieces, 1, limits::compound_children);
    return check.result().map([&] { return Shape{make_compound(children)}; });
}

std::optional<Mesh> drawable_source(const Geometry& geometry) {
    const auto* hull = std::get_if<HullGeometry>(&geometry);
    if (hull == nullptr || hull->mesh->triangles.empty()) return std::nullopt;
    MeshData mesh{.vertices = hull->mesh->vertices, .triangles = hull->mesh->triangles};
    for (Vec3& vertex : mesh.vertices)
        mesh.bounds.include(vertex *= hull->scale);
    return Mesh{std::make_shared<const MeshData>(std::move(mesh))};
}

Result<void> scale_children(CompoundGeometry& compound, Real factor) {
    std::vector<ChildDescription> children = *compound.children;
    for (ChildDescription& child : children) {
        Result<ShapeDescription> shape = scaled(child.shape, factor);
        if (!shape) return tl::make_unexpected(shape.error());
        child.shape = std::move(*shape);
        child.placement.position *= factor;
    }
    compound.children = std::make_shared<const std::vector<ChildDescription>>(std::move(children));
    return {};
}

void scale_heights(HeightfieldGeometry& field, Real factor) {
    std::vector<Real> heights = *field.heights;
    for (Real& height : heights)
        height *= factor;
    field.heights = std::make_shared<const std::vector<Real>>(std::move(heights));
    field.cell_size *= factor;
}

bool same_geometry(const Geometry& first, const Geometry& second) {
    if (first.index() != second.index()) return false;
    const auto twin = [&]<typename Kind>(const Kind&) -> const Kind& { return std::get<Kind>(second); };
    return std::visit(
        Overloaded{[](const Plane&) { return true; },
                   [&](const Sphere& sphere) { return sphere.radius == twin(sphere).radius; },
                   [&](const Box& box) { return box.half_extents == twin(box).half_extents; },
                   [&](const HullGeometry& hull) { return hull == twin(hull); },
                   [&](const MeshGeometry& mesh) { return mesh == twin(mesh); },
                   [&](const HeightfieldGeometry& field) {
                       return field.heights == twin(field).heights && field.columns == twin(field).columns &&
                              field.cell_size == twin(field).cell_size;
                   },
                   [&](const CompoundGeometry& compound) { return compound.children == twin(compound).children; },
                   [&](const auto& upright) {
                       return upright.radius == twin(upright).radius &&
                              upright.half_height == twin(upright).half_height;
                   }},
        first);
}

}  // namespace

Pose Placement::pose() const {
    return {position, normalize(rotation)};
}

Aabb SourceMesh::bounds() const {
    Aabb box;
    for (const Vec3& vertex : vertices)
        box.include(vertex);
    return box;
}

Result<ShapeDescription> ShapeDescription::build(Geometry geometry) {
    Result<Shape> shape = std::visit([](const auto& kind) { return engine_shape(kind); }, geometry);
    if (!shape) return tl::make_unexpected(shape.error());
    ShapeDescription description;
    description.hull_source_ = drawable_source(geometry);
    description.geometry_ = std::move(geometry);
    description.shape_ = std::move(*shape);
    return description;
}

bool ShapeDescription::operator==(const ShapeDescription& other) const {
    return same_geometry(geometry_, other.geometry_);
}

const MeshSource* ShapeDescription::source() const {
    if (const auto* hull = std::get_if<HullGeometry>(&geometry_)) return hull;
    return std::get_if<MeshGeometry>(&geometry_);
}

HullGeometry hull_of(std::vector<Vec3> points) {
    return {{.mesh = std::make_shared<const SourceMesh>(SourceMesh{.vertices = std::move(points)})}};
}

Result<ShapeDescription> scaled(const ShapeDescription& shape, Real factor) {
    Geometry geometry = shape.geometry();
    Result<void> done;
    std::visit(Overloaded{[](Plane&) {}, [&](Sphere& sphere) { sphere.radius *= factor; },
                          [&](Box& box) { box.half_extents *= factor; },
                          [&](HullGeometry& hull) { hull.scale *= factor; },
                          [&](MeshGeometry& mesh) { mesh.scale *= factor; },
                          [&](HeightfieldGeometry& field) { scale_heights(field, factor); },
                          [&](CompoundGeometry& compound) { done = scale_children(compound, factor); },
                          [&](auto& upright) {
                              upright.radius *= factor;
                              upright.half_height *= factor;
                          }},
               geometry);
    return done.and_then([&] { return ShapeDescription::build(std::move(geometry)); });
}

}  // namespace narrowscope
