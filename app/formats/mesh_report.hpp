/// What a user should know about a mesh before colliding with it.
#pragma once

#include "app/document/shape_description.hpp"

#include <optional>

namespace narrowscope {

/// In the file's units. Vertices at one place count as one.
struct MeshReport {
    Vec3 size{0};
    std::string_view likely_unit;   ///< A guess from the size alone, for things from 1 cm to 20 m.
    std::size_t open_edges = 0;     ///< With a triangle on one side only.
    std::size_t crowded_edges = 0;  ///< With more than two.
    std::size_t degenerate_triangles = 0;
    std::optional<Real> volume;  ///< If it is closed and wound consistently.
    Real capped_volume = 0;      ///< With each hole closed by a fan from its middle: an estimate, if there are any.
    Real hull_volume = 0;

    /// As a share of the mesh's own volume. Nothing for a sheet, which has none.
    [[nodiscard]] std::optional<Real> hull_adds() const {
        const Real own = volume.value_or(capped_volume);
        return own > 1e-6 * hull_volume ? std::optional(std::max(0.0, hull_volume / own - 1)) : std::nullopt;
    }
};

[[nodiscard]] MeshReport report_on(const SourceMesh& mesh);

}  // namespace narrowscope
