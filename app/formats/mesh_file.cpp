#include "app/formats/mesh_file.hpp"

#include "app/document/limits.hpp"
#include "app/formats/files.hpp"
#include "app/formats/input_error.hpp"
#include "app/formats/mesh_readers.hpp"

#include <unordered_map>

namespace narrowscope {
namespace {

SourceMesh read_by_extension(std::string bytes, const std::filesystem::path& file, LoadControl* control) {
    const std::string extension = extension_of(file);
    if (bytes.empty()) reject("the file is empty");
    if (bytes.starts_with("version https://git-lfs")) reject("it is a Git LFS pointer; fetch it with \"git lfs pull\"");
    if (extension == ".obj") return read_obj(std::move(bytes), control);
    if (extension == ".stl") return read_stl(std::move(bytes), control);
    if (extension == ".ply") return read_ply(std::move(bytes), control);
    return read_with_assimp(extension == ".gltf" ? as_utf8(std::move(bytes)) : bytes, file, control);
}

struct PointHash {
    std::size_t operator()(const Vec3& point) const {
        const std::hash<Real> hash;
        return (hash(point.x) * 31 + hash(point.y)) * 31 + hash(point.z);
    }
};

/// Closed and consistently wound means that every edge is walked as often one way as the other.
bool is_consistently_closed(const std::vector<TriangleIndices>& triangles) {
    std::vector<std::uint64_t> rising;
    std::vector<std::uint64_t> falling;
    for (const TriangleIndices& triangle : triangles) {
        for (std::size_t corner = 0; corner < 3; ++corner) {
            const std::uint64_t from = triangle[corner];
            const std::uint64_t to = triangle[(corner + 1) % 3];
            if (from < to) rising.push_back(from << 32U | to);
            if (from > to) falling.push_back(to << 32U | from);
        }
    }
    std::sort(rising.begin(), rising.end());
    std::sort(falling.begin(), falling.end());
    return !rising.empty() && rising == falling;
}

}  // namespace

SourceMesh welded(const SourceMesh& mesh) {
    SourceMesh result{.triangles = mesh.triangles};
    std::unordered_map<Vec3, std::uint32_t, PointHash> number_of;
    std::vector<std::uint32_t> renumbered;
    renumbered.reserve(mesh.vertices.size());
    for (const Vec3& vertex : mesh.vertices) {
        const auto [entry, is_new] = number_of.try_emplace(vertex, static_cast<std::uint32_t>(result.vertices.size()));
        if (is_new) result.vertices.push_back(vertex);
        renumbered.push_back(entry->second);
    }
    for (TriangleIndices& triangle : result.triangles)
        for (std::uint32_t& corner : triangle)
            corner = renumbered[corner];
    return result;
}

bool is_mesh_file(const std::filesystem::path& file) {
    constexpr std::array<std::string_view, 6> extensions{".obj", ".stl", ".ply", ".gltf", ".glb", ".dae"};
    return std::find(extensions.begin(), extensions.end(), extension_of(file)) != extensions.end();
}

Result<SourceMesh> read_mesh(const std::filesystem::path& file, LoadControl* control) {
    Result<std::string> bytes = read_file(file, limits::file_bytes);
    if (!bytes) return tl::make_unexpected(bytes.error());
    try {
        if (!is_mesh_file(file)) reject("a mesh file ends in .obj, .stl, .ply, .gltf, .glb or .dae");
        SourceMesh mesh = read_by_extension(std::move(*bytes), file, control);
        if (mesh.vertices.empty()) reject("it has no vertices");
        report_progress(control, 1, 1);
        return mesh;
    } catch (const InputError& error) {
        return failure("{}: {}", file.string(), error.what());
    }
}

Result<ShapeDescription> import_hull(const std::filesystem::path& file, LoadControl* control) {
    Result<SourceMesh> mesh = read_mesh(file, control);
    if (!mesh) return tl::make_unexpected(mesh.error());
    const MeshSource source{std::make_shared<const SourceMesh>(std::move(*mesh)), full_path(file)};
    Result<ShapeDescription> hull = ShapeDescription::build(HullGeometry{source});
    if (!hull) return failure("{}: {}", file.string(), hull.error());
    if (control != nullptr && control->cancelled) return failure("{}: cancelled", file.string());
    return hull;
}

std::optional<Real> enclosed_volume(const SourceMesh& mesh) {
    if (!is_consistently_closed(welded(mesh).triangles)) return std::nullopt;
    // Measured from the middle, so that a mesh far from the origin keeps its precision.
    const Vec3 middle = mesh.bounds().centre();
    Real six_volumes = 0;
    for (const TriangleIndices& corner : mesh.triangles)
        six_volumes += dot(mesh.vertices[corner[0]] - middle,
                           cross(mesh.vertices[corner[1]] - middle, mesh.vertices[corner[2]] - middle));
    return std::abs(six_volumes) / 6;
}

std::optional<Real> suggested_scale(const Shape& shape) {
    constexpr Real too_small = 0.05;
    constexpr Real too_large = 20;
    const Real extent = 2 * largest_component(bounds_of(shape).half_extents());
    if (type_of(shape) == ShapeType::plane || extent == 0 || (extent >= too_small && extent <= too_large))
        return std::nullopt;
    return std::pow(10.0, -std::round(std::log10(extent)));
}

}  // namespace narrowscope
