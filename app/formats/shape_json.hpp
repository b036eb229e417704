/// Shapes and placements as JSON, for scenes and pair lines alike.
#pragma once

#include "app/formats/embedded_meshes.hpp"
#include "app/formats/mesh_file.hpp"

#include <bit>
#include <map>
#include <set>

namespace narrowscope {

/// Reads each mesh file once, however many shapes use it.
class ShapeReader {
public:
    /// Mesh files are found relative to `folder`.
    explicit ShapeReader(std::filesystem::path folder, LoadControl* control = nullptr)
        : folder_(std::move(folder)), control_(control) {}

    [[nodiscard]] ShapeDescription read(const JsonValue& value, std::size_t depth = 0);
    /// Once there is such a name, a shape may be written as its name.
    void define(std::string name, ShapeDescription shape) { named_[std::move(name)] = std::move(shape); }
    /// They take the place of the files that they name.
    void use_embedded(EmbeddedMeshes meshes) { embedded_ = std::move(meshes); }
    /// A few lines can name one large file at many scales, so its triangles are counted before any shape is built.
    void count_file_triangles(const JsonValue& shape, std::size_t depth = 0);

    /// Each takes the value of a `file` key. The first is null unless that mesh is embedded.
    [[nodiscard]] const SharedMesh* find_embedded(const JsonValue& value) const;
    [[nodiscard]] std::filesystem::path find_file(const JsonValue& value) const;
    [[nodiscard]] MeshSource read_mesh_file(const JsonValue& value);

private:
    [[nodiscard]] Geometry read_geometry(ShapeType type, JsonObject& object, std::size_t depth);
    [[nodiscard]] MeshSource read_source(ShapeType type, JsonObject& object);
    [[nodiscard]] CompoundGeometry read_compound(JsonObject& object, std::size_t depth);

    std::filesystem::path folder_;
    LoadControl* control_;
    std::map<std::filesystem::path, std::shared_ptr<const SourceMesh>> meshes_;
    std::map<std::string, ShapeDescription> shapes_from_files_;  ///< By their JSON.
    std::map<std::string, ShapeDescription> named_;
    EmbeddedMeshes embedded_;
    std::set<std::string> shapes_counted_;
    std::size_t triangles_counted_ = 0;
};

/// From an object's `position` and `rotation`.
[[nodiscard]] Placement read_placement(JsonObject& object);

/// An object's `scale`: one number or three, and 1 by default.
[[nodiscard]] Vec3 read_scale(JsonObject& object);
/// Leaves out a file that is empty and a scale of 1.
void write_file_and_scale(Json& object, const std::filesystem::path& file, const SharedMesh& mesh, const Vec3& scale,
                          MeshFileWriter& files);

[[nodiscard]] Json shape_json(const ShapeDescription& shape, MeshFileWriter& files);

/// Adds `position`, and `rotation` unless it is the default.
void write_placement(Json& object, const Placement& placement);

/// Adds the key unless the value is the default. It compares bits, so that even -0 survives a save.
template <typename Value>
void write_unless_default(Json& object, const char* key, const Value& value, const Value& default_value) {
    using Bytes = std::array<char, sizeof(Value)>;
    if (std::bit_cast<Bytes>(value) == std::bit_cast<Bytes>(default_value)) return;
    if constexpr (std::is_arithmetic_v<Value>)
        object[key] = value;
    else
        object[key] = json_of(value);
}

}  // namespace narrowscope
