#include "app/explain/why/hollow_hull.hpp"

#include "app/explain/wording.hpp"
#include "engine/shapes/compound.hpp"

namespace narrowscope {
namespace {

/// The solid angle that the triangles subtend, in whole spheres: 1 inside a closed surface, and 0 outside.
Real winding_number(const MeshData& mesh, const Vec3& point) {
    Real angle = 0;
    for (const TriangleIndices& corners : mesh.triangles) {
        const Vec3 a = unit_or(mesh.vertices[corners[0]] - point, x_axis);
        const Vec3 b = unit_or(mesh.vertices[corners[1]] - point, x_axis);
        const Vec3 c = unit_or(mesh.vertices[corners[2]] - point, x_axis);
        angle += 2 * std::atan2(dot(a, cross(b, c)), 1 + dot(a, b) + dot(b, c) + dot(c, a));
    }
    return std::abs(angle) / (4 * pi);
}

std::optional<Geometry> exact_geometry(const ShapeDescription& shape) {
    if (shape.hull_source()) return MeshGeometry{*shape.source()};
    const auto* compound = std::get_if<CompoundGeometry>(&shape.geometry());
    if (compound == nullptr) return std::nullopt;
    std::vector<ChildDescription> children = *compound->children;
    bool changed = false;
    for (ChildDescription& child : children) {
        const std::optional<ShapeDescription> exact = with_exact_meshes(child.shape);
        if (exact) child.shape = *exact;
        changed = changed || exact;
    }
    if (!changed) return std::nullopt;
    return CompoundGeometry{std::make_shared<std::vector<ChildDescription>>(std::move(children))};
}

}  // namespace

std::optional<ShapeDescription> with_exact_meshes(const ShapeDescription& shape) {
    const std::optional<Geometry> geometry = exact_geometry(shape);
    if (!geometry) return std::nullopt;
    const Result<ShapeDescription> built = ShapeDescription::build(*geometry);
    return built ? std::optional(*built) : std::nullopt;
}

bool is_in_material(const Shape& shape, const Vec3& point) {
    if (const auto* compound = std::get_if<Compound>(&shape))
        return std::ranges::any_of(compound->data->children, [&](const Child& child) {
            return is_in_material(child.shape, child.pose.local_point(point));
        });
    // An open cup winds most of the way round a point at its bottom, but never all of it.
    const auto* mesh = std::get_if<Mesh>(&shape);
    return mesh != nullptr && winding_number(*mesh->data, point) > 0.999;
}

WhyTrap hollow_hull_trap(std::string_view hull, std::string_view other, Real clearance) {
    return {"hollow-hull", "A hull fills its mesh's hollow",
            fmt::format("{} collides as a convex hull, which is solid where its mesh is hollow. {} meets only that "
                        "filling: it is {} clear of the mesh itself.",
                        hull, other, length_text(clearance))};
}

}  // namespace narrowscope
