/// Opening any file that the program can read.
#pragma once

#include "app/formats/scene_file.hpp"
#include "app/formats/tetra_file.hpp"

namespace narrowscope {

/// A mesh or a tetrahedral mesh: one body, not a scene.
[[nodiscard]] bool is_body_file(const std::filesystem::path& file);
[[nodiscard]] bool can_open(const std::filesystem::path& file);

/// A mesh file's hull as a dynamic body at the origin, named after the file, with no id yet.
[[nodiscard]] Result<BodyDescription> import_body(const std::filesystem::path& file, LoadControl* control = nullptr);

struct ImportedSolid {
    SoftBodyDescription body;
    std::vector<std::string> warnings;
};

/// A tetrahedral file as a finite-element body at the origin, named after the file, with no id yet.
[[nodiscard]] Result<ImportedSolid> import_solid(const std::filesystem::path& file, LoadControl* control = nullptr);

/// A scene, a robot, a snapshot or a capture as it is. Any other as a scene of a floor, and just above it, unscaled,
/// the mesh's hull or the solid.
[[nodiscard]] Result<LoadedDocument> open_file(const std::filesystem::path& file, LoadControl* control = nullptr);

}  // namespace narrowscope
