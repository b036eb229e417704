/// Robots in URDF, as docs/robots.md describes them.
#pragma once

#include "app/formats/scene_file.hpp"

namespace narrowscope {

/// Judges by the extension alone: .urdf, or .xacro, which is refused with advice.
[[nodiscard]] bool is_urdf_file(const std::filesystem::path& file);

/// A collision-only scene with Z up, a kinematic body for each link that collides, and meshes as their hulls.
[[nodiscard]] Result<LoadedDocument> load_urdf(const std::filesystem::path& file, LoadControl* control = nullptr);

/// The file that a URDF in `folder` means by this address, which may start with package:// or file://.
[[nodiscard]] std::optional<std::filesystem::path> find_urdf_mesh(const std::filesystem::path& folder,
                                                                  std::string address);

}  // namespace narrowscope
