#include "app/ui/mesh_report_view.hpp"

#include "app/ui/widgets.hpp"

namespace narrowscope::ui {
namespace {

constexpr std::size_t most_mesh_reports = 8;

void gather_mesh_sources(const ShapeDescription& shape, std::vector<MeshSource>& sources) {
    const MeshSource* source = shape.source();
    if (source != nullptr && !source->mesh->triangles.empty() && sources.size() < most_mesh_reports)
        sources.push_back({source->mesh, source->file});
    if (const auto* compound = std::get_if<CompoundGeometry>(&shape.geometry()))
        for (const ChildDescription& child : *compound->children)
            gather_mesh_sources(child.shape, sources);
}

void show_mesh_report(Ui& ui, const MeshSource& source, const MeshReport& report) {
    const std::string name = source.file.filename().string();
    ui.cover(name);
    if (!name.empty()) muted_text(ui, name);
    value_row(ui, "As written", fmt::format("{:.3g} × {:.3g} × {:.3g}", report.size.x, report.size.y, report.size.z));
    value_row(ui, "Likely in", report.likely_unit);
    value_row(ui, "Triangles",
              fmt::format("{}, {} degenerate", source.mesh->triangles.size(), report.degenerate_triangles));
    value_row(ui, "Open edges",
              report.crowded_edges == 0 ? std::to_string(report.open_edges)
                                        : fmt::format("{}; {} crowded", report.open_edges, report.crowded_edges));
    value_row(ui, "Hull adds",
              report.hull_adds()
                  ? fmt::format("{}{:.1f}% to its volume", report.volume ? "" : "≈ ", 100 * *report.hull_adds())
                  : "it has no volume");
}

}  // namespace

void MeshReportView::show(Ui& ui, const ShapeDescription& shape) {
    std::vector<MeshSource> sources;
    gather_mesh_sources(shape, sources);
    if (sources.empty()) return;
    if (std::exchange(sources_, sources) != sources) {
        reports_.clear();
        making_.start([sources](const LoadControl&) {
            std::vector<MeshReport> reports;
            for (const MeshSource& source : sources)
                reports.push_back(report_on(*source.mesh));
            return reports;
        });
    }
    if (auto made = making_.take(ui)) reports_ = std::move(*made);
    heading(ui, "Import report");
    if (!reports_.empty()) name_item(ui, "mesh report");
    if (reports_.empty()) muted_text(ui, "Measuring…");
    for (std::size_t index = 0; index < reports_.size(); ++index)
        show_mesh_report(ui, sources_[index], reports_[index]);
}

}  // namespace narrowscope::ui
