/// How well one frame's solve went for a soft body, and the body's totals.
#pragma once

#include "app/explain/soft/element_sheet.hpp"

namespace narrowscope {

/// A body's residuals on a logarithmic scale of whole decades.
struct ResidualPlot {
    std::string_view title;
    std::string_view iteration;  ///< What one value is of: "substep".
    std::string_view meaning;
    int lowest_decade = 0;
    int highest_decade = 1;
    std::vector<Real> heights;  ///< From 0 at the lowest decade to 1 at the highest. A zero lies at 0.
};

[[nodiscard]] ResidualPlot plot_residuals(const SoftBody& body);

[[nodiscard]] std::vector<SheetRow> body_totals(const SoftBody& body);

}  // namespace narrowscope
