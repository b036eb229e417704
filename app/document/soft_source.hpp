/// What a soft body is made from, as the user wrote it, together with the mesh built from that.
#pragma once

#include "app/document/shape_description.hpp"
#include "engine/soft/cloth.hpp"
#include "engine/soft/generators.hpp"

#include <span>
#include <string_view>

namespace narrowscope {

/// A triangle mesh from a file.
struct SurfaceGeometry {
    MeshSource surface;
    bool hollow = true;  ///< Otherwise a lattice of tetrahedra fills it, and carries it as a render mesh.
    int resolution = 9;  ///< The lattice's nodes along the longest side.

    bool operator==(const SurfaceGeometry&) const = default;
};

/// Tetrahedra of positive volume, in their file's units. Every point is a corner of one.
struct TetraMesh {
    std::vector<Vec3> points;
    std::vector<std::array<std::uint32_t, 4>> tetras;
};

/// A tetrahedron's signed volume as a share of its longest edge cubed. A regular one has 0.118.
[[nodiscard]] Real tetra_fullness(std::span<const Vec3> points, const std::array<std::uint32_t, 4>& corners);
inline constexpr Real flat_tetra_fullness = 1e-12;

struct TetraGeometry {
    std::shared_ptr<const TetraMesh> mesh;  ///< Before scaling.
    std::filesystem::path file;             ///< Absolute.
    Vec3 scale{1};

    bool operator==(const TetraGeometry&) const = default;
};

using SoftGeometry = std::variant<Cloth, Rope, Block, Ball, SurfaceGeometry, TetraGeometry>;

/// Always valid and cheap to copy. To edit one, copy its geometry, change that, and `build` it again.
class SoftSource {
public:
    /// The default cloth.
    SoftSource() = default;

    /// Checks the numbers and builds the mesh. An error starts with the key at fault: "resolution: ...".
    /// `render_mesh` is a finer surface for the tetrahedra to carry, in the same frame.
    [[nodiscard]] static Result<SoftSource> build(SoftGeometry geometry, std::optional<MeshSource> render_mesh = {});

    [[nodiscard]] const SoftGeometry& geometry() const { return geometry_; }
    [[nodiscard]] const std::optional<MeshSource>& render_mesh() const { return render_mesh_; }
    /// "cloth", "rope", "block", "ball", "shell" or "solid".
    [[nodiscard]] std::string_view kind() const;
    [[nodiscard]] std::size_t node_count() const;
    [[nodiscard]] std::size_t tetra_count() const;
    /// At rest; 0 unless it is a solid or a closed shell.
    [[nodiscard]] Real volume() const;
    [[nodiscard]] bool is_closed_shell() const { return tetra_count() == 0 && volume() > 0; }
    /// Of the nodes at rest, in the body's frame.
    [[nodiscard]] Aabb bounds() const;

    /// At rest, with the default settings.
    [[nodiscard]] SoftBody make_body(const Pose& pose, Real mass) const;

    bool operator==(const SoftSource& other) const {
        return geometry_ == other.geometry_ && render_mesh_ == other.render_mesh_;
    }

private:
    struct Built;

    SoftGeometry geometry_;
    std::optional<MeshSource> render_mesh_;
    std::shared_ptr<const Built> built_;  ///< Null for a cloth, which the engine makes directly.
};

/// The same source, `factor` times as large.
[[nodiscard]] Result<SoftSource> scaled(const SoftSource& source, Real factor);

/// A pressure, in Pa, that keeps a closed shell of this mass round under its own weight; 0 for any other source.
[[nodiscard]] Real default_pressure(const SoftSource& source, Real mass);

}  // namespace narrowscope
