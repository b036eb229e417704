/// Runs a mesh reader in a child process. Assimp crashes on some damaged files and cannot be interrupted; this way a
/// crash is only an error message, the open scene survives it, and cancelling is immediate.
#pragma once

#include "app/formats/mesh_file.hpp"

#include <functional>

namespace narrowscope {

/// What `read` returns or throws. Any failure arrives as an `InputError`.
[[nodiscard]] SourceMesh read_isolated(const std::function<SourceMesh()>& read, LoadControl* control);

}  // namespace narrowscope
