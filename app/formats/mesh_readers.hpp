/// One reader for each mesh format. They throw `InputError`, without the file's name.
///
/// Assimp reads STL, glTF and DAE. OBJ and PLY are read here: they hold double-precision numbers, which Assimp would
/// round, and a damaged line must be an error with its number.
#pragma once

#include "app/formats/mesh_file.hpp"

#include <span>
#include <string>

namespace narrowscope {

[[nodiscard]] SourceMesh read_obj(std::string bytes, LoadControl* control);
[[nodiscard]] SourceMesh read_ply(std::string bytes, LoadControl* control);
[[nodiscard]] SourceMesh read_stl(std::string bytes, LoadControl* control);

/// Every mesh of the file's scene, welded, where its nodes put it. `bytes` stand in for the file's own contents; other
/// files are found beside it.
[[nodiscard]] SourceMesh read_with_assimp(const std::string& bytes, const std::filesystem::path& file,
                                          LoadControl* control);

/// Throws if the load was cancelled.
void report_progress(LoadControl* control, std::size_t done, std::size_t total);

/// Faces as a file lists them, to be cut into triangles once every vertex is known.
class Polygons {
public:
    void add_corner(std::uint32_t vertex) { corners_.push_back(vertex); }
    /// Needs three or more corners since the last call.
    void close();
    /// Concave faces keep their outline. Every corner must be one of `vertices`.
    [[nodiscard]] std::vector<TriangleIndices> triangulate(std::span<const Vec3> vertices, LoadControl* control) const;

private:
    std::vector<std::uint32_t> corners_;
    std::vector<std::size_t> ends_;
};

/// The same triangles, with vertices at one place merged into the first of them.
[[nodiscard]] SourceMesh welded(const SourceMesh& mesh);

}  // namespace narrowscope
