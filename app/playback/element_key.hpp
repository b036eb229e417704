/// Names an element of a soft body in a way that outlasts the frame. The contact lists are rebuilt in every step, so
/// a contact is named by what touches what.
#pragma once

#include "engine/soft/soft_body.hpp"

#include <optional>

namespace narrowscope {

struct ElementKey {
    ElementKind kind = ElementKind::node;
    std::uint32_t index = 0;        ///< For a contact: of this body's node, face or cluster.
    std::uint32_t other_slot = 0;   ///< For a contact: the other body.
    std::uint32_t other_index = 0;  ///< For a contact: the other body's face or cluster.
    std::uint32_t repeat = 0;       ///< How many earlier contacts are between the same two.

    bool operator==(const ElementKey&) const = default;
};

[[nodiscard]] inline bool is_contact(ElementKind kind) {
    return kind >= ElementKind::node_rigid_contact;
}

/// The length of the body's list of that kind.
[[nodiscard]] std::size_t element_count(const SoftBody& body, ElementKind kind);

[[nodiscard]] ElementKey key_of(const SoftBody& body, SoftElement element);
/// Nothing if the body has no such element now.
[[nodiscard]] std::optional<SoftElement> find_element(const SoftBody& body, const ElementKey& key);

}  // namespace narrowscope
