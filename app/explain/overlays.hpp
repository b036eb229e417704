/// The scene at the cursor and the overlays on it, as a draw list. It shows only what the frame knows so far.
#pragma once

#include "app/draw/draw_list.hpp"
#include "app/playback/session.hpp"

#include <span>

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

/// One overlay, for panels and the command line.
struct OverlaySwitch {
    bool Overlays::*flag = nullptr;
    const char* name = "";  ///< Such as "fat-bounds".
    const char* group = "";
    const char* label = "";
    const char* meaning = "";
    Colour colour;
    LegendMark mark = LegendMark::line;

    [[nodiscard]] bool is_for_soft_bodies() const { return std::string_view(group).starts_with("Soft"); }
};

/// Group by group.
[[nodiscard]] std::span<const OverlaySwitch> overlay_switches();

/// The switch that draws elements of that kind.
[[nodiscard]] bool Overlays::*overlay_showing(ElementKind kind);

/// The user's switches, with those added that show the cursor's phase and the selected element's kind.
[[nodiscard]] Overlays overlays_in_effect(const Overlays& chosen, const Session& session);

/// Appends the bodies, the overlays and their legend. A selected pair turns translucent, and the rest dims.
void draw_scene(DrawList& list, const Session& session, const Overlays& overlays, const Hover& hover = {});

/// The colour of a body when it is neither selected nor asleep.
[[nodiscard]] Colour body_colour(const Session& session, ObjectId id);

/// Where a pair's line meets `body`. A floor's centre is far from most of what rests on it, so there the line ends
/// just under the other body.
[[nodiscard]] Vec3 pair_line_end(const World& world, BodyId body, BodyId other);

/// What the camera should fit to see these objects, or the whole scene if there are none. Planes are left out.
[[nodiscard]] Aabb framing_bounds(const Session& session, std::span<const ObjectId> objects = {});

}  // namespace narrowscope
