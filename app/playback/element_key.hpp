/// Between a soft body's elements and the keys that name them from frame to frame.
#pragma once

#include "app/document/view.hpp"
#include "engine/soft/soft_body.hpp"

#include <optional>

namespace narrowscope {

[[nodiscard]] inline bool is_contact(ElementKind kind) {
    return kind >= ElementKind::node_rigid_contact;
}

/// The length of the body's list of that kind.
[[nodiscard]] std::size_t element_count(const SoftBody& body, ElementKind kind);

[[nodiscard]] ElementKey key_of(const SoftBody& body, SoftElement element);
/// Nothing if the body has no such element now.
[[nodiscard]] std::optional<SoftElement> find_element(const SoftBody& body, const ElementKey& key);

}  // namespace narrowscope
