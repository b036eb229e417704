#include "app/playback/element_key.hpp"

namespace narrowscope {
namespace {

/// The key of the first contact between the same two.
ElementKey first_key_of(const SoftBody& body, ElementKind kind, std::uint32_t index) {
    switch (kind) {
    case ElementKind::node_rigid_contact:
        return {kind, body.rigid_contacts[index].node, body.rigid_contacts[index].body};
    case ElementKind::face_rigid_contact:
        return {kind, body.face_rigid_contacts[index].face, body.face_rigid_contacts[index].body};
    case ElementKind::face_node_contact: {
        const FaceNodeContact& contact = body.face_node_contacts[index];
        return {kind, contact.node, contact.body, contact.face};
    }
    case ElementKind::cluster_contact: {
        const ClusterContact& contact = body.cluster_contacts[index];
        return {kind, contact.cluster, contact.other.slot, contact.other.cluster};
    }
    default: return {kind, index};
    }
}

}  // namespace

std::size_t element_count(const SoftBody& body, ElementKind kind) {
    switch (kind) {
    case ElementKind::node: return body.nodes.size();
    case ElementKind::link: return body.links.size();
    case ElementKind::face: return body.faces.size();
    case ElementKind::tetra: return body.tetras.size();
    case ElementKind::cluster: return body.clusters.size();
    case ElementKind::anchor: return body.anchors.size();
    case ElementKind::joint: return body.joints.size();
    case ElementKind::node_rigid_contact: return body.rigid_contacts.size();
    case ElementKind::face_rigid_contact: return body.face_rigid_contacts.size();
    case ElementKind::face_node_contact: return body.face_node_contacts.size();
    case ElementKind::cluster_contact: return body.cluster_contacts.size();
    }
    return 0;
}

ElementKey key_of(const SoftBody& body, SoftElement element) {
    if (!is_contact(element.kind) || element.index >= element_count(body, element.kind))
        return {element.kind, element.index};
    const ElementKey first = first_key_of(body, element.kind, element.index);
    ElementKey key = first;
    for (std::uint32_t earlier = 0; earlier < element.index; ++earlier)
        if (first_key_of(body, element.kind, earlier) == first) ++key.repeat;
    return key;
}

std::optional<SoftElement> find_element(const SoftBody& body, const ElementKey& key) {
    const std::size_t count = element_count(body, key.kind);
    if (!is_contact(key.kind))
        return key.index < count ? std::optional(SoftElement{key.kind, key.index}) : std::nullopt;
    const ElementKey first{key.kind, key.index, key.other_slot, key.other_index};
    std::uint32_t seen = 0;
    for (std::uint32_t index = 0; index < count; ++index)
        if (first_key_of(body, key.kind, index) == first && seen++ == key.repeat) return SoftElement{key.kind, index};
    return std::nullopt;
}

}  // namespace narrowscope
