/// The face tree of a soft body, and the cones that its normals lie in (Provot, 1997).
#pragma once

#include "engine/soft/soft_body.hpp"

#include <functional>

namespace narrowscope {

/// Refits the node tree, then the face and cluster trees around its leaves, then the cones if self collision culls
/// by them.
void refit_trees(SoftBody& body);

/// By node of the face tree, which must be up to date.
[[nodiscard]] std::vector<NormalCone> cones_of(const SoftBody& body);
/// A cone that holds both.
[[nodiscard]] NormalCone merged(const NormalCone& a, const NormalCone& b);
/// Normals that all lie within a right angle of one direction belong to a patch that has not folded over.
[[nodiscard]] inline bool is_flat(const NormalCone& cone) {
    return cone.half_angle < pi / 2;
}

/// Like `face_tree.query_pairs` with itself, but it does not look for pairs within a flat branch.
void query_folded_pairs(const SoftBody& body, const std::function<void(std::uint32_t, std::uint32_t)>& visit,
                        TreeTrace* trace = nullptr);

/// The nodes' positions at the start of the step.
[[nodiscard]] inline std::array<Vec3, 3> corners_of(const SoftBody& body, const SoftFace& face) {
    return {body.nodes[face.nodes[0]].position, body.nodes[face.nodes[1]].position, body.nodes[face.nodes[2]].position};
}

}  // namespace narrowscope
