#include "app/document/limits.hpp"
#include "app/formats/files.hpp"
#include "app/formats/input_error.hpp"
#include "app/formats/isolated_read.hpp"
#include "app/formats/mesh_readers.hpp"

#include <assimp/DefaultIOSystem.h>
#include <assimp/DefaultLogger.hpp>
#include <assimp/Importer.hpp>
#include <assimp/MemoryIOWrapper.h>
#include <assimp/config.h>
#include <assimp/scene.h>

#include <cstring>

namespace narrowscope {
namespace {

/// The disk, except that one file's contents come from memory.
class SubstitutingFiles final : public Assimp::IOSystem {
public:
    SubstitutingFiles(std::string name, std::string_view bytes) : name_(std::move(name)), bytes_(bytes) {}

    bool Exists(const char* name) const override { return name == name_ || disk_.Exists(name); }
    char getOsSeparator() const override { return disk_.getOsSeparator(); }
    void Close(Assimp::IOStream* stream) override { disk_.Close(stream); }

    Assimp::IOStream* Open(const char* name, const char* mode) override {
        if (name != name_) return disk_.Open(name, mode);
        return new Assimp::MemoryIOStream(reinterpret_cast<const std::uint8_t*>(bytes_.data()), bytes_.size());
    }

private:
    Assimp::DefaultIOSystem disk_;
    std::string name_;
    std::string_view bytes_;
};

using NodeMatrix = glm::mat<4, 4, Real>;

NodeMatrix matrix_of(const aiNode& node) {
    NodeMatrix matrix{1};
    for (int row = 0; row < 4; ++row)
        for (int column = 0; column < 4; ++column)
            matrix[column][row] = node.mTransformation[row][column];
    return matrix;
}

void append_part(const aiMesh& part, const NodeMatrix& matrix, std::vector<Vec3>& vertices, Polygons& faces) {
    const auto first = static_cast<std::uint32_t>(vertices.size());
    // Assimp gives each triangle three vertices of its own.
    if (vertices.size() + part.mNumVertices > 3 * limits::triangles)
        reject("it has more than the limit of {} triangles", limits::triangles);
    for (const aiVector3D& vertex : std::span(part.mVertices, part.mNumVertices)) {
        vertices.emplace_back(matrix * glm::vec<4, Real>(vertex.x, vertex.y, vertex.z, 1));
        if (!is_finite(vertices.back())) reject("vertex {} is not finite", vertices.size());
    }
    const bool mirrored = determinant(matrix) < 0;
    for (const aiFace& face : std::span(part.mFaces, part.mNumFaces)) {
        if (face.mNumIndices < 3) continue;
        for (unsigned corner = 0; corner < face.mNumIndices; ++corner) {
            const unsigned index = face.mIndices[mirrored ? face.mNumIndices - 1 - corner : corner];
            if (index >= part.mNumVertices) reject("a face uses vertex {} of only {}", index, part.mNumVertices);
            faces.add_corner(first + index);
        }
        faces.close();
    }
}

/// Assimp drops the faces of a glTF mesh whose indices are bad, and only logs it.
struct DroppedFaceWatch final : Assimp::LogStream {
    bool seen = false;

    void write(const char* message) override { seen = seen || std::strstr(message, "out-of-range") != nullptr; }
};

/// Only for a process of its own, since Assimp's logger is global.
SourceMesh import_with_assimp(const std::string& bytes, const std::filesystem::path& file) {
    auto* dropped_faces = new DroppedFaceWatch;  // The logger owns it.
    Assimp::DefaultLogger::create("", Assimp::Logger::NORMAL, 0)->attachStream(dropped_faces, Assimp::Logger::Warn);
    Assimp::Importer importer;
    importer.SetIOHandler(new SubstitutingFiles(file.string(), bytes));
    importer.SetPropertyBool(AI_CONFIG_IMPORT_NO_SKELETON_MESHES, true);
    const aiScene* scene = importer.ReadFile(file.string(), 0);
    if (scene == nullptr || scene->mRootNode == nullptr)
        reject("it is damaged, cut short or of another format: {}", importer.GetErrorString());
    if (dropped_faces->seen) reject("a face uses a vertex that its mesh does not have");

    SourceMesh mesh;
    Polygons faces;
    // A DAE file's root holds only Assimp's conversion of units and axes.
    const NodeMatrix root = extension_of(file) == ".dae" ? NodeMatrix{1} : matrix_of(*scene->mRootNode);
    std::vector<std::pair<const aiNode*, NodeMatrix>> pending{{scene->mRootNode, root}};
    while (!pending.empty()) {
        const auto [node, matrix] = pending.back();
        pending.pop_back();
        for (const unsigned part : std::span(node->mMeshes, node->mNumMeshes)) {
            if (part >= scene->mNumMeshes) reject("a node uses mesh {} of only {}", part, scene->mNumMeshes);
            append_part(*scene->mMeshes[part], matrix, mesh.vertices, faces);
        }
        for (unsigned child = node->mNumChildren; child-- > 0;)
            pending.emplace_back(node->mChildren[child], matrix * matrix_of(*node->mChildren[child]));
    }
    mesh.triangles = faces.triangulate(mesh.vertices, nullptr);
    return welded(mesh);
}

}  // namespace

SourceMesh read_with_assimp(const std::string& bytes, const std::filesystem::path& file, LoadControl* control) {
    return read_isolated([&] { return import_with_assimp(bytes, file); }, control);
}

}  // namespace narrowscope
