/// The plot of a soft body's residual by iteration.
#include "app/explain/soft/solver_report.hpp"
#include "app/explain/wording.hpp"
#include "app/ui/soft_inspector_state.hpp"

namespace narrowscope::ui {
namespace {

void draw_decade_lines(const Theme& theme, const ResidualPlot& plot, const ImRect& area) {
    const int decades = plot.highest_decade - plot.lowest_decade;
    for (int decade = decades; decade >= 0; decade -= decades / 7 + 1) {
        const float y =
            std::floor(area.Max.y - area.GetHeight() * static_cast<float>(decade) / static_cast<float>(decades));
        ImGui::GetWindowDrawList()->AddLine({area.Min.x, y}, {area.Max.x, y}, packed(theme.muted.with_alpha(0.25)));
        const int power = plot.lowest_decade + decade;
        const std::string label = power == 0 ? "1" : fmt::format("1e{}", power);
        draw_text({area.Min.x - text_size(label).x - theme.px(6), y - ImGui::GetFontSize() / 2}, label, theme.muted);
    }
}

/// Returns the iteration under the mouse, or else `marked`.
std::size_t show_residual_plot(Ui& ui, const ResidualPlot& plot, std::size_t marked) {
    const Theme& theme = ui.theme;
    const FontScope font(theme.fonts.small);
    ImGui::InvisibleButton("plot", {std::max(1.0F, ImGui::GetContentRegionAvail().x), theme.px(190)});
    name_item(ui, "soft/residuals");
    const ImRect box{ImGui::GetItemRectMin(), ImGui::GetItemRectMax()};
    const ImRect area{box.Min + ImVec2{theme.px(46), theme.px(14)}, box.Max - ImVec2{theme.px(14), theme.px(26)}};
    const auto last = static_cast<float>(std::max<std::size_t>(plot.heights.size() - 1, 1));
    if (ImGui::IsItemHovered()) {
        const float share = std::clamp((ImGui::GetIO().MousePos.x - area.Min.x) / area.GetWidth(), 0.0F, 1.0F);
        marked = std::min(static_cast<std::size_t>(std::lround(share * last)), plot.heights.size() - 1);
    }

    ImDrawList& canvas = *ImGui::GetWindowDrawList();
    canvas.AddRectFilled(box.Min, box.Max, packed(theme.raised), theme.px(4));
    draw_decade_lines(theme, plot, area);
    const auto point = [&](std::size_t index) {
        return ImVec2{area.Min.x + area.GetWidth() * static_cast<float>(index) / last,
                      area.Max.y - area.GetHeight() * static_cast<float>(plot.heights[index])};
    };
    for (std::size_t index = 0; index < plot.heights.size(); ++index) {
        if (index > 0) canvas.AddLine(point(index - 1), point(index), packed(theme.accent), theme.px(2));
        if (area.GetWidth() > theme.px(7) * last)
            canvas.AddCircleFilled(point(index), theme.px(3), packed(theme.accent));
    }
    canvas.AddCircleFilled(point(marked), theme.px(4), packed(theme.text));

    const float baseline = area.Max.y + theme.px(7);
    const std::string count = std::to_string(plot.heights.size());
    draw_text({area.Min.x, baseline}, "1", theme.muted);
    draw_text({area.GetCenter().x - text_size(plot.iteration).x / 2, baseline}, plot.iteration, theme.muted);
    draw_text({area.Max.x - text_size(count).x, baseline}, count, theme.muted);
    return marked;
}

}  // namespace

void show_soft_solver(Ui& ui, SoftInspectorState& state, ObjectId object) {
    const BodyId id = ui.session.live().body_of(object);
    const SoftBody& solved = *ui.session.solved().soft(id);
    {
        const FontScope font(ui.theme.fonts.bold);
        wrapped_text(fmt::format("{}: {}", ui.session.name_of(object),
                                 solved.model == SoftModel::finite_element ? "finite elements" : "position-based"),
                     ui.theme.text);
    }
    if (solved.diverged || solved.residuals.empty() || !ui.session.world().settings().dynamics) {
        show_remark(ui, solved.diverged ? "It has diverged, and is no longer solved."
                                        : "The solver makes no iteration for it in this frame.");
    } else {
        const ResidualPlot plot = plot_residuals(solved);
        const std::ptrdiff_t last = std::ssize(plot.heights) - 1;
        const std::ptrdiff_t before =
            state.residual ? std::min(static_cast<std::ptrdiff_t>(*state.residual), last) : last;
        const std::ptrdiff_t wanted = std::clamp<std::ptrdiff_t>(before + ui.iteration_steps, 0, last);
        if (std::exchange(ui.iteration_steps, 0) != 0) state.residual = static_cast<std::size_t>(wanted);
        const std::size_t marked = show_residual_plot(ui, plot, static_cast<std::size_t>(wanted));
        show_sheet_rows(ui, std::array{SheetRow{fmt::format("{} at {} {}", plot.title, plot.iteration, marked + 1),
                                                number_text(solved.residuals[marked]), std::string(plot.meaning)}});
    }
    heading(ui, "The whole body, as the frame began");
    show_sheet_rows(ui, body_totals(*ui.session.live().world.soft(id)));
}

}  // namespace narrowscope::ui
