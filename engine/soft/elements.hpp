/// What a soft body is made of. Everything is in world space unless its name says otherwise.
#pragma once

#include "engine/core/math.hpp"

#include <array>
#include <cstdint>
#include <memory>
#include <vector>

namespace narrowscope {

struct SoftNode {
    Vec3 position{0};
    Vec3 predicted{0};  ///< Where the step will leave it: a guess after the prediction, final after the solve.
    Vec3 velocity{0};
    Vec3 normal{0};  ///< Unit, averaged over the faces around it.
    Real mass = 0;
    Real inverse_mass = 0;  ///< 0 pins the node.

    Vec3 previous_velocity{0};  ///< When the step began.
    Vec3 split_velocity{0};     ///< Moves it out of an overlap in this step only, and carries no momentum.
    Vec3 force{0};              ///< Elastic and pressure forces in the last step, in N.
    Real area = 0;              ///< A third of the faces around it.
    bool attached = false;      ///< An anchor holds it, so it makes no contact with rigid bodies.

    [[nodiscard]] bool pinned() const { return inverse_mass == 0; }
};

enum class LinkKind : std::uint8_t {
    structural,  ///< Along a thread or a tetrahedron's edge: resists stretching.
    shear,       ///< Across a cell: keeps the threads at right angles.
    bending,     ///< Over a node or an edge to the next but one: resists folding.
};

/// Keeps two nodes at a distance.
struct SoftLink {
    std::array<std::uint32_t, 2> nodes{};
    Real rest_length = 0;
    LinkKind kind = LinkKind::structural;
};

/// A triangle of a cloth, or of a solid's surface.
struct SoftFace {
    std::array<std::uint32_t, 3> nodes{};  ///< Anticlockwise about the normal.
    Vec3 normal{0};
    Real rest_area = 0;
};

struct SoftTetra {
    std::array<std::uint32_t, 4> nodes{};  ///< Wound so that the rest volume is positive.
    Real rest_volume = 0;
    Mat3 inverse_rest_edges{1};  ///< Dm⁻¹, where Dm's columns run from node 0 to the other three, at rest.
};

/// Ties a node to a point of a rigid body.
struct Anchor {
    std::uint32_t node = 0;
    std::uint32_t body = 0;  ///< The rigid body's slot.
    Vec3 point_in_body{0};
    Real influence = 1;  ///< The share of the correction that is applied.
    Vec3 impulse{0};     ///< On the node over the last step, in N s.
};

/// Nodes that collide as one convex hull, and that joints act on as one rigid body.
struct Cluster {
    std::vector<std::uint32_t> nodes;
    std::vector<Real> masses;               ///< Each node's mass, shared out among the clusters that hold it.
    std::vector<Vec3> rest_offsets;         ///< From the centre of mass, in the frame's axes.
    std::vector<std::uint32_t> neighbours;  ///< The clusters that share a node with it, sorted.

    Pose frame;  ///< The rigid motion that fits the nodes best, at their centre of mass.
    Real mass = 0;
    Real inverse_mass = 0;  ///< 0 if it has a pinned node.
    Mat3 inverse_inertia{0};
    Vec3 velocity{0};
    Vec3 angular_velocity{0};
};

/// A cluster of a soft body, or a rigid body.
struct ClusterOrBody {
    static constexpr std::uint32_t rigid = 0xFFFFFFFF;

    std::uint32_t slot = 0;
    std::uint32_t cluster = rigid;

    [[nodiscard]] bool is_rigid() const { return cluster == rigid; }
    bool operator==(const ClusterOrBody&) const = default;
};

enum class JointKind : std::uint8_t {
    linear,   ///< The two keep a point in common.
    angular,  ///< The two keep an axis in common.
};

struct SoftJoint {
    JointKind kind = JointKind::linear;
    std::uint32_t cluster = 0;
    ClusterOrBody other;
    Vec3 in_cluster{0};  ///< The point or unit axis, in each side's frame.
    Vec3 in_other{0};
    Vec3 impulse{0};  ///< On the cluster over the last step: N s, or N m s if angular.
};

/// A finer surface for drawing, carried by the tetrahedra.
struct RenderMesh {
    struct Vertex {
        std::uint32_t tetra = 0;
        std::array<Real, 4> weights{};  ///< Barycentric; negative for a vertex just outside.
    };
    std::vector<Vertex> vertices;
    std::vector<std::array<std::uint32_t, 3>> triangles;
};

enum class ElementKind : std::uint8_t {
    node,
    link,
    face,
    tetra,
    cluster,
    anchor,
    joint,
    node_rigid_contact,
    face_rigid_contact,
    face_node_contact,
    cluster_contact
};

/// Names one entry of one of a soft body's lists.
struct SoftElement {
    ElementKind kind = ElementKind::node;
    std::uint32_t index = 0;

    bool operator==(const SoftElement&) const = default;
};

}  // namespace narrowscope
