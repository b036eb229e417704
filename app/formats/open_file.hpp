/// Opening any file that the program can read.
#pragma once

#include "app/formats/scene_file.hpp"

namespace narrowscope {

[[nodiscard]] bool can_open(const std::filesystem::path& file);

/// A mesh file's hull as a dynamic body at the origin, named after the file, with no id yet.
[[nodiscard]] Result<BodyDescription> import_body(const std::filesystem::path& file, LoadControl* control = nullptr);

/// A scene file as it is; a mesh file as a scene of a floor with the mesh's hull, unscaled, just above it.
[[nodiscard]] Result<LoadedDocument> open_file(const std::filesystem::path& file, LoadControl* control = nullptr);

}  // namespace narrowscope
