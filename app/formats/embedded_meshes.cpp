#include "app/formats/embedded_meshes.hpp"

#include "app/document/limits.hpp"
#include "app/formats/tetra_file.hpp"
#include "app/formats/text.hpp"
#include "engine/core/overloaded.hpp"

namespace narrowscope {
namespace {

template <std::size_t Corners>
auto read_embedded_cells(const JsonValue& list, std::size_t limit, std::size_t vertex_count) {
    return list.read_list(limit, [&](const JsonValue& value) {
        value.expect_numbers(Corners);
        std::array<std::uint32_t, Corners> cell{};
        for (std::size_t corner = 0; corner < Corners; ++corner)
            cell[corner] = static_cast<std::uint32_t>(value[corner].integer(0, std::int64_t(vertex_count) - 1));
        return cell;
    });
}

TetraMesh read_embedded_solid(std::vector<Vec3> points, const JsonValue& list) {
    TetraMesh mesh{std::move(points)};
    mesh.tetras = read_embedded_cells<4>(list, limits::soft_elements, mesh.points.size());
    std::vector<bool> used(mesh.points.size());
    for (std::array<std::uint32_t, 4>& corners : mesh.tetras) {
        if (tetra_fullness(mesh.points, corners) < 0) std::swap(corners[2], corners[3]);
        for (const std::uint32_t corner : corners)
            used[corner] = true;
    }
    if (const auto unused = std::find(used.begin(), used.end(), false); unused != used.end())
        list.fail(fmt::format("vertex {} is no tetrahedron's corner", unused - used.begin()));
    return mesh;
}

SharedMesh read_embedded_mesh(JsonObject& object, bool solid) {
    const JsonValue list = object.require("vertices");
    std::vector<Vec3> vertices = list.read_list(limits::vertices, [](const JsonValue& at) { return at.as<Vec3>(); });
    if (vertices.empty()) list.fail("there are none");
    if (solid)
        return std::make_shared<const TetraMesh>(
            read_embedded_solid(std::move(vertices), object.require("tetrahedra")));
    SourceMesh mesh{std::move(vertices)};
    if (const auto triangles = object.find("triangles"))
        mesh.triangles = read_embedded_cells<3>(*triangles, limits::triangles, mesh.vertices.size());
    return std::make_shared<const SourceMesh>(std::move(mesh));
}

Json embedded_mesh_json(const std::string& name, const SharedMesh& shared) {
    Json object{{"file", name}};
    std::visit(Overloaded{[&](const std::shared_ptr<const SourceMesh>& mesh) {
                              object["vertices"] = json_list(mesh->vertices);
                              if (!mesh->triangles.empty()) object["triangles"] = mesh->triangles;
                          },
                          [&](const std::shared_ptr<const TetraMesh>& mesh) {
                              object["vertices"] = json_list(mesh->points);
                              object["tetrahedra"] = mesh->tetras;
                          }},
               shared);
    return object;
}

bool have_same_geometry(const SharedMesh& first, const SharedMesh& second) {
    using Surface = std::shared_ptr<const SourceMesh>;
    using Solid = std::shared_ptr<const TetraMesh>;
    return std::visit(
        Overloaded{[](const Surface& a, const Surface& b) {
                       return a->vertices == b->vertices && a->triangles == b->triangles;
                   },
                   [](const Solid& a, const Solid& b) { return a->points == b->points && a->tetras == b->tetras; },
                   [](const auto&, const auto&) { return false; }},
        first, second);
}

}  // namespace

EmbeddedMeshes read_embedded_meshes(const JsonValue& list) {
    EmbeddedMeshes meshes;
    for (std::size_t index = 0; index < list.list_size(limits::objects); ++index) {
        JsonObject object(list[index]);
        const JsonValue file = object.require("file");
        const auto name = file.as<std::string>();
        if (meshes.contains(name)) file.fail(fmt::format("{} is embedded twice", in_quotes(name)));
        meshes.emplace(name, read_embedded_mesh(object, is_tetra_file(name)));
        object.finish();
    }
    return meshes;
}

std::string MeshFileWriter::name(const std::filesystem::path& file, const SharedMesh& mesh) {
    std::string& known = names_[{file, mesh}];
    if (!known.empty()) return known;
    const std::string path = (folder_.empty() ? file : file.lexically_proximate(folder_)).generic_string();
    // JSON holds only UTF-8, so a name in another encoding would not find its file again.
    known = Json::parse(compact_json(path)).get<std::string>();
    std::error_code error;
    if (embed_all_ || known != path || !std::filesystem::exists(file, error)) known = embed(known, mesh);
    return known;
}

/// A file that changed on disk between two imports has given two meshes, which need a name each.
std::string MeshFileWriter::embed(const std::filesystem::path& wanted_name, const SharedMesh& mesh) {
    std::filesystem::path name = wanted_name;
    for (int number = 2;; ++number) {
        const auto [entry, is_new] = embedded_.emplace(name.generic_string(), mesh);
        if (is_new || have_same_geometry(entry->second, mesh)) return entry->first;
        name.replace_filename(
            fmt::format("{} ({}){}", wanted_name.stem().string(), number, wanted_name.extension().string()));
    }
}

Json MeshFileWriter::embedded_json() const {
    return json_list(embedded_, [](const auto& entry) { return embedded_mesh_json(entry.first, entry.second); });
}

}  // namespace narrowscope
