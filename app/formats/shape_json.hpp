/// Shapes and placements as JSON, for scenes and pair lines alike.
#pragma once

#include "app/formats/json_reader.hpp"
#include "app/formats/mesh_file.hpp"

#include <bit>
#include <map>

namespace narrowscope {

/// Reads each mesh file once, however many shapes use it.
class ShapeReader {
public:
    /// Mesh files are found relative to `folder`.
    explicit ShapeReader(std::filesystem::path folder, LoadControl* control = nullptr)
        : folder_(std::move(folder)), control_(control) {}

    [[nodiscard]] ShapeDescription read(const JsonValue& value, std::size_t depth = 0);
    /// Each takes the value of a `file` key.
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
};

/// From an object's `position` and `rotation`.
[[nodiscard]] Placement read_placement(JsonObject& object);

/// An object's `scale`: one number or three, and 1 by default.
[[nodiscard]] Vec3 read_scale(JsonObject& object);
/// Names the file, unless it is empty, relative to `folder`.
void write_file_and_scale(Json& object, const std::filesystem::path& file, const Vec3& scale,
                          const std::filesystem::path& folder);

/// Names mesh files relative to `folder`, or in full if that is empty.
[[nodiscard]] Json shape_json(const ShapeDescription& shape, const std::filesystem::path& folder);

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
