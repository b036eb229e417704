/// Bullet's snapshots, read by Bullet's own importer in a helper program.
#pragma once

#include "app/formats/scene_file.hpp"

namespace narrowscope {

[[nodiscard]] bool is_snapshot_file(const std::filesystem::path& file);

/// What the file holds and we do not model is listed in the warnings, and in the scene's description.
[[nodiscard]] Result<LoadedDocument> load_snapshot(const std::filesystem::path& file, LoadControl* control = nullptr);

}  // namespace narrowscope
