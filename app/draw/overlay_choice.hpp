/// Which overlays the user has chosen to see.
#pragma once

#include "engine/core/math.hpp"

#include <cstdint>

namespace narrowscope {

enum class TetraColouring : std::uint8_t { volume_ratio, stress };

struct TetraView {
    TetraColouring colouring = TetraColouring::volume_ratio;
    int cut_axis = 2;
    Real cut = 1;  ///< Where the cutting plane crosses each body's box: 1 keeps all of it.

    bool operator==(const TetraView&) const = default;
};

struct Overlays {
    bool moving_tree = false;
    bool fixed_tree = false;
    bool tight_bounds = false;
    bool fat_bounds = false;
    bool pairs = false;
    bool contact_points = true;
    bool contact_normals = true;
    bool contact_depths = false;
    bool velocities = false;
    bool sleep_state = true;
    bool hull_sources = true;
    bool queries = true;
    bool selected_queries = true;  ///< Drawn even with `queries` off, unless a panel draws them step by step.
    bool soft_faces = true;
    bool soft_links = false;
    bool soft_nodes = false;
    bool render_mesh = true;
    bool face_normals = false;
    bool tetras = false;
    bool clusters = false;
    bool ties = true;  ///< Anchors and joints.
    bool predicted = false;
    bool margins = false;
    bool soft_tree = false;  ///< The node tree.
    bool face_tree = false;
    bool cone_tree = false;
    bool cluster_tree = false;
    bool node_rigid_contacts = false;
    bool face_rigid_contacts = false;
    bool face_node_contacts = false;
    bool cluster_contacts = false;
    TetraView tetra_view;

    bool selection_only = false;  ///< Overlays cover the selection instead of everything.
    /// While stepping inside a frame, also shows what the current phase produced.
    bool follow_phase = true;
    int tree_depth = -1;  ///< The one level of the trees to draw, from 0 at the root; -1 draws all.

    bool operator==(const Overlays&) const = default;
};

}  // namespace narrowscope
