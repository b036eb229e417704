/// The Robot tab's two tables.
#include "app/explain/wording.hpp"
#include "app/playback/session.hpp"
#include "app/ui/robot_panel.hpp"
#include "app/ui/table_cells.hpp"

namespace narrowscope::ui {
namespace {

void mark_closest_points(DrawList& marks, const Clearance& row) {
    const Separation& found = row.separation;
    const Colour colour = row.collides() ? palette::penetration : palette::separation;
    marks.add_line(found.point_a, found.point_b, colour, {3});
    marks.add_point(found.point_a, palette::shape_a, 9);
    marks.add_point(found.point_b, palette::shape_b, 9);
    marks.add_label(0.5 * (found.point_a + found.point_b), clearance_text(row), colour);
    marks.add_legend(row.collides() ? "Deepest points" : "Closest points", colour);
}

std::string brief_point_text(const Vec3& point) {
    const Vec3 rounded = glm::round(1000.0 * point) / 1000.0 + 0.0;
    return fmt::format("{:6.3f} {:6.3f} {:6.3f}", rounded.x, rounded.y, rounded.z);
}

void show_clearance_row(Ui& ui, const RobotCell& cell, const Clearance& row, bool current, bool with_points) {
    const Theme& theme = ui.theme;
    const RobotPiece& a = cell.pieces[row.pair.a];
    const RobotPiece& b = cell.pieces[row.pair.b];
    const bool excluded = row.pair.exclusion != PairExclusion::none;
    begin_pair_row(ui, a.id, b.id, fmt::format("clearance/{}/{}", a.name, b.name));
    tooltip(excluded ? fmt::format("{} and {} are not measured: {}.", a.name, b.name, cell.exclusion_text(row.pair))
                     : fmt::format("On {}: {}\nOn {}: {}{}", a.name, vector_text(row.separation.point_a), b.name,
                                   vector_text(row.separation.point_b),
                                   row.at_least_as_deep
                                       ? "\nThis is for their deepest parts; the whole overlap may be deeper."
                                       : ""));
    const Colour plain = excluded || !current ? theme.muted : theme.text;
    text_cell(a.name, plain);
    text_cell(b.name, plain);
    number_cell(ui, excluded ? "excluded" : clearance_text(row),
                plain == theme.muted ? plain
                                     : theme.legible(row.collides() ? palette::penetration : palette::separation));
    if (excluded) return text_cell(cell.exclusion_text(row.pair), plain);
    number_cell(ui, brief_point_text(row.separation.point_a), theme.muted);
    if (with_points) number_cell(ui, brief_point_text(row.separation.point_b), theme.muted);
}

}  // namespace

void RobotPanel::show_distances(Ui& ui, DrawList& marks) {
    if (!distances_.cell) return muted_text(ui, "Measuring…");
    const RobotCell& cell = *distances_.cell;
    std::vector<const Clearance*> rows;
    const Clearance* marked = nullptr;
    for (const Clearance& row : distances_.outcome) {
        const RobotPiece& a = cell.pieces[row.pair.a];
        const RobotPiece& b = cell.pieces[row.pair.b];
        if (matches_search(a.name, search_) || matches_search(b.name, search_)) rows.push_back(&row);
        const bool chosen =
            ui.hover.b.valid() ? ui.hover.is_pair(a.id, b.id) : ui.session.selected_pair() == ObjectPair{a.id, b.id};
        if (chosen) marked = &row;
    }
    if (rows.empty())
        return empty_state(ui, icon::link, "No pair to list",
                           search_.empty() ? "Drag an obstacle in from the left." : "Clear the search.");
    if (marked == nullptr && !ui.session.selected_pair()) marked = rows.front();
    if (marked != nullptr && measured_current_ && std::isfinite(marked->separation.distance))
        mark_closest_points(marks, *marked);

    constexpr std::array<TableColumn, 5> columns{
        {{"A", 0, "A link"},
         {"B", 0, "Another link, or an obstacle"},
         {"Distance", 104, "Signed: negative when they overlap. The nearest come first, and excluded pairs last."},
         {"Point on A, or why not", 190, "In metres, in world axes"},
         {"Point on B", 190, "In metres, in world axes"}}};
    const bool wide = ImGui::GetContentRegionAvail().x >= ui.theme.px(800);
    show_clipped_table(ui, "clearances", std::span(columns).first(wide ? 5 : 4), rows.size(),
                       [&](std::size_t row) { show_clearance_row(ui, cell, *rows[row], measured_current_, wide); });
}

void RobotPanel::show_samples(Ui& ui) {
    if (!samples_.cell)
        return empty_state(ui, icon::sliders, "Which pairs can a planner skip?",
                           "Sample tries 10,000 random poses, and finds the links that never or always collide.");
    const RobotCell& cell = *samples_.cell;
    const PoseSampling& sampling = samples_.outcome;
    muted_text(ui, sampling_text(sampling));
    constexpr std::array<TableColumn, 4> columns{
        {{"A", 0, "A link"},
         {"B", 0, "Another link"},
         {"Collisions", 84, "Among the sampled poses"},
         {"Verdict", 0, "The SRDF disables all but those that collide sometimes"}}};
    show_clipped_table(ui, "samples", columns, sampling.pairs.size(), [&](std::size_t row) {
        const SampledPair& sampled = sampling.pairs[row];
        const RobotPiece& a = cell.pieces[sampled.pair.a];
        const RobotPiece& b = cell.pieces[sampled.pair.b];
        const bool excluded = sampled.verdict == SampledVerdict::excluded;
        const Colour colour = sampled.verdict == SampledVerdict::sometimes ? ui.theme.text : ui.theme.muted;
        begin_pair_row(ui, a.id, b.id, fmt::format("sampled/{}/{}", a.name, b.name));
        text_cell(a.name, colour);
        text_cell(b.name, colour);
        number_cell(ui, excluded ? "" : std::to_string(sampled.collisions), colour);
        text_cell(excluded ? cell.exclusion_text(sampled.pair) : std::string(name_of(sampled.verdict)), colour);
    });
}

}  // namespace narrowscope::ui
