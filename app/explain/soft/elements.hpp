/// Where a soft body's elements are, what they are called, and how one is pointed out.
#pragma once

#include "app/explain/overlays.hpp"

namespace narrowscope {

inline constexpr std::array all_element_kinds{ElementKind::node,
                                              ElementKind::link,
                                              ElementKind::face,
                                              ElementKind::tetra,
                                              ElementKind::cluster,
                                              ElementKind::anchor,
                                              ElementKind::joint,
                                              ElementKind::node_rigid_contact,
                                              ElementKind::face_rigid_contact,
                                              ElementKind::face_node_contact,
                                              ElementKind::cluster_contact};

struct KindLook {
    std::string_view noun;     ///< "tetrahedron"
    std::string_view caption;  ///< "Tetrahedra"
    std::string_view meaning;
    Colour colour;
};

[[nodiscard]] const KindLook& look_of(ElementKind kind);
/// "tetrahedron 12", and "Tetrahedron 12".
[[nodiscard]] std::string element_text(SoftElement element);
[[nodiscard]] std::string element_title(SoftElement element);

/// What the four kinds of contact have in common.
struct ContactOutline {
    SoftElement own;               ///< The node, face or cluster.
    std::uint32_t other_slot = 0;  ///< The body that is B.
    std::optional<SoftElement> other;
    Vec3 point{0};  ///< On B.
    Vec3 normal{0};
    Real distance = 0;
    Real margin = 0;
    Real friction = 0;
    Vec3 impulse{0};
};

[[nodiscard]] ContactOutline outline_of(const SoftBody& body, SoftElement contact);

/// For a contact: those of this body's side. Empty for a node.
[[nodiscard]] std::span<const std::uint32_t> nodes_of(const SoftBody& body, SoftElement element);
/// The point that stands for it.
[[nodiscard]] Vec3 place_of(const SoftBody& body, SoftElement element);
/// A box that shows it with some of its surroundings.
[[nodiscard]] Aabb surroundings_of(const SoftBody& body, SoftElement element);
/// A rigid body's pose, or a cluster's frame.
[[nodiscard]] Pose frame_of(const World& world, const ClusterOrBody& side);
/// About the distance between neighbouring nodes.
[[nodiscard]] Real node_spacing(const SoftBody& body);

[[nodiscard]] inline bool is_rope(const SoftBody& body) {
    return body.faces.empty();
}
[[nodiscard]] std::array<Vec3, 3> corners_of(const SoftBody& body, const SoftFace& face);
/// The four faces of a tetrahedron as it is drawn, shrunk towards its middle.
[[nodiscard]] std::array<std::array<Vec3, 3>, 4> shrunken_faces(const SoftBody& body, const SoftTetra& tetra);
/// The tetrahedra that the cutting plane leaves.
[[nodiscard]] std::vector<std::uint32_t> uncut_tetras(const SoftBody& body, const TetraView& view);

/// The convex hull of its nodes, filled with `fill` and edged with `edge`.
void add_cluster_hull(DrawList& list, const SoftBody& body, const Cluster& cluster, Colour fill, Colour edge);
/// Outlines the element.
void highlight_element(DrawList& list, const SoftBody& body, SoftElement element, Colour colour);

/// The selected element, as found in one world.
struct ChosenElement {
    const World* world = nullptr;
    const SoftBody* body = nullptr;
    SoftElement element;
};

/// Contacts, anchors and joints come from `Session::solved`, where they have their impulses. Nothing if no element is
/// selected, or this frame does not have it.
[[nodiscard]] std::optional<ChosenElement> selected_element(const Session& session);
/// The world from which elements of that kind are listed and described.
[[nodiscard]] const World& world_holding(const Session& session, ElementKind kind);

/// Names the body and the element, and says what to try.
[[nodiscard]] std::string divergence_text(const Session& session, const Divergence& divergence);

}  // namespace narrowscope
