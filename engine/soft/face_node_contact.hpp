/// The nodes of one soft body against the faces of another, or against its own.
///
/// Faces are two-sided: a node is kept on the side where the step finds it.
#pragma once

#include "engine/soft/soft_body.hpp"

namespace narrowscope {

struct SoftPairTrace;

/// Appends the contacts of `body`'s nodes with `other`'s faces. A pair needs both ways round. Needs `refit_trees`.
void find_face_node_contacts(const SoftBody& body, const SoftBody& other, std::vector<FaceNodeContact>& contacts,
                             SoftPairTrace* trace = nullptr);

/// Appends the contacts of a body's nodes with its own faces, through the cone tree if it has one.
/// Parts that are near each other at rest keep half that distance, if that is less than the two margins.
void find_self_contacts(const SoftBody& body, std::vector<FaceNodeContact>& contacts, SoftPairTrace* trace = nullptr);

}  // namespace narrowscope
