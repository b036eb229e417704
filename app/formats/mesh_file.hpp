/// Reading triangle meshes and point clouds: OBJ, STL, PLY, glTF and DAE.
#pragma once

#include "app/document/shape_description.hpp"

#include <atomic>
#include <filesystem>
#include <optional>

namespace narrowscope {

/// Lets one thread watch and stop a load that runs on another.
struct LoadControl {
    std::atomic<bool> cancelled{false};  ///< Set it, and the load soon fails with "cancelled".
    std::atomic<float> progress{0};      ///< From 0 to 1.
};

/// Judges by the extension alone, in any letter case.
[[nodiscard]] bool is_mesh_file(const std::filesystem::path& file);

/// The whole file as one mesh, in the file's units and axes, with polygons cut into triangles.
[[nodiscard]] Result<SourceMesh> read_mesh(const std::filesystem::path& file, LoadControl* control = nullptr);

/// The convex hull of a mesh file, which keeps the mesh as its source.
[[nodiscard]] Result<ShapeDescription> import_hull(const std::filesystem::path& file, LoadControl* control = nullptr);

/// What the mesh encloses, if it is closed and wound consistently. Vertices at one place count as one.
[[nodiscard]] std::optional<Real> enclosed_volume(const SourceMesh& mesh);

/// The power of ten that brings a shape far too large or small for a scene to about a metre; nothing if it fits.
[[nodiscard]] std::optional<Real> suggested_scale(const Shape& shape);

}  // namespace narrowscope
