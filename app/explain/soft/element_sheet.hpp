/// Every value of one element of a soft body, in words.
#pragma once

#include "app/explain/soft/elements.hpp"

namespace narrowscope {

struct SheetRow {
    std::string name;
    std::string value;  ///< With its unit. A matrix takes three lines.
    std::string meaning;
};

struct RelatedElement {
    std::uint32_t slot = 0;  ///< Of its soft body.
    SoftElement element;
};

struct ElementSheet {
    std::vector<SheetRow> rows;
    std::vector<RelatedElement> related;  ///< What it is made of, or for a node, what it is part of.
};

/// `names` gives the other bodies their names.
[[nodiscard]] ElementSheet describe_element(const LiveScene& names, const ChosenElement& chosen);
/// Its one most telling value, for a list.
[[nodiscard]] std::string element_summary(const SoftBody& body, SoftElement element);

/// From the lists of whichever of the two are soft.
[[nodiscard]] std::vector<RelatedElement> contacts_between(const World& world, BodyId a, BodyId b);

/// Row by row, in aligned columns.
[[nodiscard]] std::string matrix_text(const Mat3& matrix);

}  // namespace narrowscope
