/// The contacts of faces and clusters. Like a node's (see node_rigid_contact.hpp), each list holds all that may touch
/// within the step, and the solver fills in the impulses.
#pragma once

#include "engine/soft/elements.hpp"

namespace narrowscope {

/// A rigid body against a point inside a face or on its edge. The body is B.
struct FaceRigidContact {
    std::uint32_t face = 0;
    std::uint32_t body = 0;  ///< The rigid body's slot.
    Vec3 weights{0};         ///< Barycentric, of the face's point.
    Vec3 point{0};           ///< On the rigid body, when detected.
    Vec3 normal{0, 1, 0};
    Real distance = 0;  ///< They touch when this is down to the soft body's margin.
    Real friction = 0;
    Vec3 impulse{0};  ///< On the face over the whole step, in N s.
};

/// One of this body's nodes against a face of a soft body, perhaps its own. The face is B.
struct FaceNodeContact {
    std::uint32_t node = 0;
    std::uint32_t body = 0;  ///< The slot of the face's soft body.
    std::uint32_t face = 0;
    Vec3 weights{0};
    Vec3 point{0};  ///< On the face, when detected.
    Vec3 normal{0, 1, 0};
    Real distance = 0;
    Real margin = 0;  ///< They touch when the distance is down to this.
    Real friction = 0;
    bool continuous = false;  ///< Found by the continuous pass, as the node crossed the face.
    Vec3 impulse{0};          ///< On the node over the whole step, in N s.
};

/// A point of a cluster's hull, as a mix of up to four nodes. The weights in use come first, and sum to 1.
struct HullPoint {
    std::array<std::uint32_t, 4> nodes{};
    std::array<Real, 4> weights{};
};

/// One of this body's clusters against a rigid body or another cluster, which is B.
struct ClusterContact {
    std::uint32_t cluster = 0;
    ClusterOrBody other;
    HullPoint on_cluster;
    HullPoint on_other;  ///< Unused for a rigid body.
    Vec3 point{0};       ///< On B, when detected.
    Vec3 normal{0, 1, 0};
    Real distance = 0;
    Real margin = 0;
    Real friction = 0;
    Real hardness = 0;  ///< The share of an old penetration that is removed.
    Vec3 impulse{0};    ///< On the cluster over the whole step, in N s.
};

}  // namespace narrowscope
