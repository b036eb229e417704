/// The algorithms in a few lines each, to read beside their steps.
#pragma once

#include "app/explain/step.hpp"

#include <span>

namespace narrowscope {

class QueryStory;
class Session;

/// A step names the lines that it ran by their label. Lines with no label only give the structure.
struct CodeLine {
    std::string_view label;  ///< One that ends in a hyphen stands for every label that starts so.
    std::string_view text;

    [[nodiscard]] bool ran_in(std::string_view step_label) const;
};

struct Listing {
    std::string_view title;
    std::span<const CodeLine> lines;
};

/// Where one step stands in its algorithm.
struct CodePlace {
    std::string_view label;
    std::vector<Figure> variables;  ///< Named as in the listing.
    bool on_cores = false;          ///< The radii of spheres and capsules are taken off separately.

    /// Null for a step that has no pseudocode.
    [[nodiscard]] const Listing* listing() const;
    [[nodiscard]] std::string text_of(const CodeLine& line) const;
};

[[nodiscard]] std::span<const Listing> listings();

[[nodiscard]] CodePlace code_place(const Step& step);
[[nodiscard]] CodePlace code_place(const QueryStory& story, std::size_t step);
/// The cursor's phase, in the step of the first soft body or else in that of the rigid ones.
[[nodiscard]] CodePlace phase_code_place(const Session& session);

}  // namespace narrowscope
