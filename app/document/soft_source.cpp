#include "app/document/soft_source.hpp"

#include "app/document/limits.hpp"
#include "app/document/range_check.hpp"
#include "engine/core/overloaded.hpp"
#include "engine/soft/render_mesh.hpp"

namespace narrowscope {

struct SoftSource::Built {
    SoftMesh mesh;
    Aabb bounds;
    Real volume = 0;
    std::shared_ptr<const RenderMesh> render_mesh;  ///< Barycentric, so it serves at any pose.
};

namespace {

void check_grid(RangeCheck& check, std::span<const int> resolution) {
    Real nodes = 1;
    for (const int count : resolution) {
        check.between("resolution", count, 2, limits::soft_nodes);
        nodes *= count;
    }
    if (nodes > limits::soft_nodes)
        check.fail("resolution", fmt::format("makes {:.0f} nodes, and the limit is {}", nodes, limits::soft_nodes));
}

void check_each_positive(RangeCheck& check, std::string_view key, const Vec3& values) {
    check.positive(key, values.x).positive(key, values.y).positive(key, values.z);
}

void check_soft_surface(RangeCheck& check, const MeshSource& surface, const std::string& prefix = "") {
    check_each_positive(check, prefix + "scale", abs(surface.scale));
    const std::size_t triangles = surface.mesh->triangles.size();
    if (triangles == 0) check.fail(prefix + "file", "it has no triangles");
    if (triangles > limits::soft_elements)
        check.fail(prefix + "file",
                   fmt::format("it has {} triangles, and the limit is {}", triangles, limits::soft_elements));
    const Aabb bounds = surface.mesh->bounds();
    check.vector(prefix + "scale", surface.scale * bounds.min).vector(prefix + "scale", surface.scale * bounds.max);
}

Result<void> check_soft_geometry(const SoftGeometry& geometry, const std::optional<MeshSource>& render_mesh) {
    RangeCheck check;
    std::visit(Overloaded{[&](const Cloth& cloth) {
                              check.positive("size", cloth.size.x).positive("size", cloth.size.y);
                              check_grid(check, cloth.resolution);
                          },
                          [&](const Rope& rope) {
                              check.positive("length", rope.length);
                              check_grid(check, std::span(&rope.resolution, 1));
                          },
                          [&](const Block& block) {
                              check_each_positive(check, "half_extents", block.half_extents);
                              check_grid(check, block.resolution);
                          },
                          [&](const Ball& ball) {
                              check.positive("radius", ball.radius);
                              check.between("resolution", ball.resolution, 3, limits::soft_resolution);
                          },
                          [&](const SurfaceGeometry& file) {
                              check_soft_surface(check, file.surface);
                              check.between("resolution", file.resolution, 2, limits::soft_resolution);
                          },
                          [&](const TetraGeometry& file) { check_each_positive(check, "scale", abs(file.scale)); }},
               geometry);
    if (render_mesh) check_soft_surface(check, *render_mesh, "render_mesh.");
    return check.result();
}

std::vector<Vec3> scaled_soft_points(std::vector<Vec3> points, const Vec3& scale) {
    for (Vec3& point : points)
        point *= scale;
    return points;
}

/// Wound alike, so that it is lit alike.
SoftMesh sheet_of(const MeshSource& source) {
    SoftMesh sheet = welded(SoftMesh{.points = scaled_soft_points(source.mesh->vertices, source.scale),
                                     .triangles = source.mesh->triangles});
    if (!sheet.triangles.empty()) sheet.triangles = surface_of(sheet);
    return sheet;
}

Result<SoftMesh> mesh_from_surface(const SurfaceGeometry& file) {
    SoftMesh sheet = sheet_of(file.surface);
    if (sheet.triangles.empty()) return failure("file: none of its triangles has an area");
    if (file.hollow) return sheet;
    if (!is_closed(sheet.triangles)) return failure("fill: the surface has holes, so it has no inside to fill");
    SoftMesh solid = fill_with_tetras(sheet, file.resolution);
    if (solid.tetras.empty()) return failure("fill: the surface is too thin for a lattice of this resolution");
    return solid;
}

Result<SoftMesh> mesh_from(const SoftGeometry& geometry) {
    if (const auto* rope = std::get_if<Rope>(&geometry)) return rope_mesh(*rope);
    if (const auto* block = std::get_if<Block>(&geometry)) return block_mesh(*block);
    if (const auto* ball = std::get_if<Ball>(&geometry)) return ball_mesh(*ball);
    if (const auto* file = std::get_if<SurfaceGeometry>(&geometry)) return mesh_from_surface(*file);
    const auto& file = std::get<TetraGeometry>(geometry);
    return SoftMesh{.points = scaled_soft_points(file.mesh->points, file.scale), .tetras = file.mesh->tetras};
}

/// The sizes are in range by now, but may still be too unlike each other.
Result<void> check_built_mesh(const SoftMesh& mesh, bool is_block) {
    const char* size_key = is_block ? "half_extents" : "scale";
    const char* count_key = is_block ? "resolution" : "file";
    if (mesh.points.size() > limits::soft_nodes)
        return failure("{}: makes {} nodes, and the limit is {}", count_key, mesh.points.size(), limits::soft_nodes);
    if (mesh.tetras.size() > limits::soft_elements)
        return failure("{}: makes {} tetrahedra, and the limit is {}", count_key, mesh.tetras.size(),
                       limits::soft_elements);
    for (std::size_t index = 0; index < mesh.tetras.size(); ++index)
        if (std::abs(tetra_fullness(mesh.points, mesh.tetras[index])) < flat_tetra_fullness)
            return failure("{}: makes tetrahedron {} flat", size_key, index);
    RangeCheck check;
    Aabb bounds;
    for (const Vec3& point : mesh.points) {
        check.vector(size_key, point);
        bounds.include(point);
    }
    if (const Real extent = largest_component(bounds.max - bounds.min); extent < limits::smallest)
        check.fail(size_key, fmt::format("makes it {:g} across, and the least is {:g}", extent, limits::smallest));
    return check.result();
}

}  // namespace

Result<SoftSource> SoftSource::build(SoftGeometry geometry, std::optional<MeshSource> render_mesh) {
    if (const Result<void> valid = check_soft_geometry(geometry, render_mesh); !valid)
        return tl::make_unexpected(valid.error());
    SoftSource source;
    source.geometry_ = std::move(geometry);
    source.render_mesh_ = render_mesh;

    const auto built = std::make_shared<Built>();
    if (!std::holds_alternative<Cloth>(source.geometry_)) {
        Result<SoftMesh> mesh = mesh_from(source.geometry_);
        if (!mesh) return tl::make_unexpected(mesh.error());
        if (const auto valid = check_built_mesh(*mesh, std::holds_alternative<Block>(source.geometry_)); !valid)
            return tl::make_unexpected(valid.error());
        built->mesh = std::move(*mesh);
        built->volume = volume_of(built->mesh);
        for (const Vec3& point : built->mesh.points)
            built->bounds.include(point);
        source.built_ = built;
    }

    const auto* surface = std::get_if<SurfaceGeometry>(&source.geometry_);
    if (!render_mesh && surface != nullptr && !surface->hollow) render_mesh = surface->surface;
    if (!render_mesh) return source;
    if (source.tetra_count() == 0) return failure("render_mesh: only tetrahedra can carry one");
    const SoftMesh sheet = sheet_of(*render_mesh);
    if (sheet.triangles.empty()) return failure("render_mesh.file: none of its triangles has an area");
    SoftBody carrier = make_soft_body(built->mesh);
    embed_render_mesh(carrier, sheet);
    built->render_mesh = carrier.render_mesh;
    return source;
}

std::string_view SoftSource::kind() const {
    constexpr std::array<std::string_view, 4> generated{"cloth", "rope", "block", "ball"};
    if (geometry_.index() < generated.size()) return generated[geometry_.index()];
    return tetra_count() > 0 ? "solid" : "shell";
}

std::size_t SoftSource::node_count() const {
    if (built_) return built_->mesh.points.size();
    const auto [columns, rows] = std::get<Cloth>(geometry_).resolution;
    return static_cast<std::size_t>(columns) * static_cast<std::size_t>(rows);
}

std::size_t SoftSource::tetra_count() const {
    return built_ ? built_->mesh.tetras.size() : 0;
}

Real SoftSource::volume() const {
    return built_ ? built_->volume : 0;
}

Aabb SoftSource::bounds() const {
    if (built_) return built_->bounds;
    const Vec2 half = std::get<Cloth>(geometry_).size / 2.0;
    return {{-half.x, 0, -half.y}, {half.x, 0, half.y}};
}

SoftBody SoftSource::make_body(const Pose& pose, Real mass) const {
    if (!built_) return make_cloth(std::get<Cloth>(geometry_), pose, mass);
    SoftBody body = make_soft_body(built_->mesh, pose, mass);
    body.render_mesh = built_->render_mesh;
    return body;
}

Result<SoftSource> scaled(const SoftSource& source, Real factor) {
    SoftGeometry geometry = source.geometry();
    std::visit(Overloaded{[&](Cloth& cloth) { cloth.size *= factor; }, [&](Rope& rope) { rope.length *= factor; },
                          [&](Block& block) { block.half_extents *= factor; },
                          [&](Ball& ball) { ball.radius *= factor; },
                          [&](SurfaceGeometry& file) { file.surface.scale *= factor; },
                          [&](TetraGeometry& file) { file.scale *= factor; }},
               geometry);
    std::optional<MeshSource> render_mesh = source.render_mesh();
    if (render_mesh) render_mesh->scale *= factor;
    return SoftSource::build(std::move(geometry), std::move(render_mesh));
}

Real default_pressure(const SoftSource& source, Real mass) {
    if (!source.is_closed_shell()) return 0;
    // The shell then stands on about a tenth of its cross-section.
    constexpr Real weights_per_kilogram = 100;
    const Real side = std::cbrt(source.volume());
    return std::min(weights_per_kilogram * mass / (side * side), limits::largest);
}

}  // namespace narrowscope
