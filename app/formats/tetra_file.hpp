/// Reading tetrahedral meshes: TetGen, legacy VTK, and Gmsh 2.2 and 4.1.
#pragma once

#include "app/document/soft_source.hpp"
#include "app/formats/mesh_file.hpp"

namespace narrowscope {

struct LoadedTetras {
    TetraMesh mesh;
    std::vector<std::string> warnings;
};

/// Judges by the extension alone, in any letter case.
[[nodiscard]] bool is_tetra_file(const std::filesystem::path& file);

/// A TetGen mesh is named by any of its three files. Errors and warnings start with the file that they are about.
[[nodiscard]] Result<LoadedTetras> read_tetras(const std::filesystem::path& file, LoadControl* control = nullptr);

[[nodiscard]] Real volume_of(const TetraMesh& mesh);

}  // namespace narrowscope
