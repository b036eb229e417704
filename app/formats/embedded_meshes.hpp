/// Meshes that a scene file carries inside it, in place of the files that its shapes name.
#pragma once

#include "app/formats/json_reader.hpp"

#include <map>

namespace narrowscope {

using SharedMesh = std::variant<std::shared_ptr<const SourceMesh>, std::shared_ptr<const TetraMesh>>;

/// By the text of the `file` keys that they stand in for.
using EmbeddedMeshes = std::map<std::string, SharedMesh>;

[[nodiscard]] EmbeddedMeshes read_embedded_meshes(const JsonValue& list);

/// Names the mesh files of a scene that is being written, and collects those that must travel inside it.
class MeshFileWriter {
public:
    /// Files are named relative to `folder`, or in full if that is empty. A mesh whose file is gone is embedded even
    /// without `embed_all`, since the scene then holds its only copy.
    explicit MeshFileWriter(std::filesystem::path folder = {}, bool embed_all = false)
        : folder_(std::move(folder)), embed_all_(embed_all) {}

    /// The value for a `file` key.
    [[nodiscard]] std::string name(const std::filesystem::path& file, const SharedMesh& mesh);
    /// The value for `embedded_meshes`.
    [[nodiscard]] Json embedded_json() const;

private:
    [[nodiscard]] std::string embed(const std::filesystem::path& wanted_name, const SharedMesh& mesh);

    std::filesystem::path folder_;
    bool embed_all_;
    std::map<std::pair<std::filesystem::path, SharedMesh>, std::string> names_;
    EmbeddedMeshes embedded_;
};

}  // namespace narrowscope
