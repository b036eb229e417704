/// A soft body's faces against a rigid body, so that a small or sharp one cannot slip between the nodes.
///
/// Most faces need no contact: nodes that keep their margin from a flat or gently curved surface hold the face between
/// them clear of it too. The others are measured by GJK and EPA against each convex part of the body.
#pragma once

#include "engine/soft/soft_body.hpp"

namespace narrowscope {

/// A face is left to its nodes while it can dip no more than this share of the margin below them.
/// A face contact allows the same dip, or a resting face would be kicked each time it became one.
inline constexpr Real tolerated_dip = 0.25;

struct SoftPairTrace;

/// Appends at most one contact per face, with the nearest part of the rigid body. Needs `refit_trees`.
void find_face_contacts(const SoftBody& soft, const RigidBody& rigid, std::uint32_t rigid_index,
                        const StepSettings& settings, std::vector<FaceRigidContact>& contacts,
                        SoftPairTrace* trace = nullptr);

/// Whether barycentric weights name a corner, where a face's contact only repeats its node's.
[[nodiscard]] inline bool is_at_corner(const Vec3& weights) {
    return largest_component(weights) > 0.999;
}

/// The velocity of a face's point.
[[nodiscard]] Vec3 velocity_on_face(const SoftBody& soft, std::uint32_t face, const Vec3& weights);

}  // namespace narrowscope
