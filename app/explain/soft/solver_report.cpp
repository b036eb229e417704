#include "app/explain/soft/solver_report.hpp"

#include "app/explain/wording.hpp"
#include "engine/soft/fem/tetra_state.hpp"

namespace narrowscope {
namespace {

Real volume_inside_faces(const SoftBody& body) {
    const Vec3 origin = body.nodes.front().position;
    Real sum = 0;
    for (const SoftFace& face : body.faces) {
        const auto [a, b, c] = corners_of(body, face);
        sum += dot(a - origin, cross(b - origin, c - origin));
    }
    return sum / 6;
}

}  // namespace

ResidualPlot plot_residuals(const SoftBody& body) {
    ResidualPlot plot =
        body.model == SoftModel::finite_element
            ? ResidualPlot{"Residual", "iteration",
                           "The impulse left unbalanced after each conjugate-gradient iteration, as a share of the "
                           "first. It jumps up where a new Newton step begins."}
            : ResidualPlot{"Strain left", "substep",
                           "The root-mean-square strain of the structural links after each substep. A substep also "
                           "moves the nodes, so under a steady load this levels off above zero."};
    Real least = infinity;
    Real most = 0;
    for (const Real residual : body.residuals) {
        if (!(residual > 0) || !std::isfinite(residual)) continue;
        least = std::min(least, residual);
        most = std::max(most, residual);
    }
    if (most > 0) {
        plot.highest_decade = static_cast<int>(std::ceil(std::log10(most)));
        plot.lowest_decade = std::min(static_cast<int>(std::floor(std::log10(least))), plot.highest_decade - 1);
    }
    for (const Real residual : body.residuals) {
        const Real height = (std::log10(residual) - plot.lowest_decade) / (plot.highest_decade - plot.lowest_decade);
        plot.heights.push_back(std::isnan(height) ? 1 : std::clamp<Real>(height, 0, 1));
    }
    return plot;
}

std::vector<SheetRow> body_totals(const SoftBody& body) {
    Real kinetic = 0;
    for (const SoftNode& node : body.nodes)
        kinetic += node.mass * length_squared(node.velocity) / 2;
    std::vector<SheetRow> rows{{"Momentum", vector_text(momentum_of(body)) + " N s", "Of all its nodes."},
                               {"Kinetic energy", number_text(kinetic) + " J", "Of all its nodes."}};
    if (body.model == SoftModel::finite_element) {
        Real stored = 0;
        for (const SoftTetra& tetra : body.tetras)
            stored += tetra_state(body, tetra).energy;
        rows.push_back({"Elastic energy", number_text(stored) + " J", "Stored in its tetrahedra."});
    }
    if (body.rest_volume > 0) {
        const Real volume = volume_inside_faces(body);
        rows.push_back({"Volume", number_text(volume) + " m³",
                        number_text(100 * volume / body.rest_volume) + "% of its volume at rest."});
    }
    return rows;
}

}  // namespace narrowscope
