#include "app/ui/pair_list.hpp"

#include "app/explain/overlays.hpp"
#include "app/explain/wording.hpp"
#include "app/ui/table_cells.hpp"

namespace narrowscope::ui {
namespace {

constexpr std::array pair_scopes{"All", "Touching", "Of the selection"};
constexpr int touching_scope = 1;
constexpr int selection_scope = 2;

/// In the order of `PairColumn`.
constexpr std::array<TableColumn, 9> pair_columns{{
    {"#", 26, "The order in which the narrowphase visits the pairs"},
    {"A", 0, "The earlier body in the scene"},
    {"B", 0, "The later body in the scene"},
    {"Algorithm", 116, "What the dispatch table chose for the two shape types"},
    {"State", 108, "Rows in which nothing moves are muted: the step keeps their old contacts"},
    {"Points", 56, "Contact points"},
    {"Distance", 84, "The least signed distance: negative when penetrating"},
    {"Iter.", 44, "Iterations of the last test"},
    {"Age", 44, "Frames since the broadphase made the pair"},
}};

/// A narrow table drops its last columns, to leave room for the names.
std::size_t pair_columns_that_fit(const Ui& ui) {
    const float room = ImGui::GetContentRegionAvail().x;
    return room >= ui.theme.px(780) ? pair_columns.size() : room >= ui.theme.px(560) ? 7 : 5;
}

void show_state_cell(const Ui& ui, const PairRow& row) {
    constexpr std::array colours{palette::penetration, palette::separation, palette::kinematic_body,
                                 palette::separation,  palette::muted,      palette::muted};
    if (row.hit_iteration_cap) {
        text_cell(fmt::format("{} iteration cap", icon::warning), ui.theme.warning);
        return;
    }
    marked_cell(ui, row.has_contacts() ? LegendMark::point : LegendMark::dashed,
                colours[static_cast<std::size_t>(row.state)], name_of(row.state));
}

void show_pair_row(Ui& ui, const PairRow& row) {
    const Theme& theme = ui.theme;
    const auto [a, b] = row.objects;
    const bool selected = ui.session.selected_pair() == row.objects;
    ImGui::PushID(static_cast<int>(a.value));
    ImGui::PushID(static_cast<int>(b.value));
    begin_pair_row(ui, a, b, fmt::format("pair/{}/{}", row.name_a, row.name_b));
    ImGui::PopID();
    ImGui::PopID();

    const Colour plain = row.asleep || row.state == PairState::untested ? theme.muted : theme.text;
    const bool tested = row.state != PairState::untested;
    number_cell(ui, std::to_string(row.order + 1), theme.muted);
    text_cell(row.name_a, selected ? theme.legible(palette::shape_a) : plain);
    text_cell(row.name_b, selected ? theme.legible(palette::shape_b) : plain);
    text_cell(name_of(row.algorithm), plain);
    show_state_cell(ui, row);
    if (ImGui::TableGetColumnCount() <= static_cast<int>(PairColumn::contacts)) return;
    number_cell(ui, tested ? std::to_string(row.contacts) : "", plain);
    number_cell(ui, std::isfinite(row.distance) ? length_text(row.distance) : "", plain);
    if (ImGui::TableGetColumnCount() <= static_cast<int>(PairColumn::iterations)) return;
    number_cell(ui, row.iterations > 0 ? std::to_string(row.iterations) : "",
                row.hit_iteration_cap ? theme.warning : plain);
    number_cell(ui, row.age == 0 ? "new" : std::to_string(row.age), theme.muted);
}

}  // namespace

void PairList::refresh(const Ui& ui) {
    if (rows_version_ == ui.session.version() && rows_view_ == view_) return;
    rows_version_ = ui.session.version();
    rows_view_ = view_;
    rows_.clear();
    if (is_plain()) return;
    rows_ = pair_rows(ui.session);

    const Selection& selection = ui.session.selection();
    std::erase_if(rows_, [&](const PairRow& row) {
        if (view_.scope == touching_scope && !row.has_contacts()) return true;
        if (view_.scope == selection_scope && !selection.contains(row.objects.a) && !selection.contains(row.objects.b))
            return true;
        const std::array<std::string_view, 4> fields{row.name_a, row.name_b, name_of(row.algorithm),
                                                     name_of(row.state)};
        return std::ranges::none_of(fields,
                                    [&](std::string_view field) { return matches_search(field, view_.search); });
    });
    sort_pair_rows(rows_, view_.column, view_.descending);
}

std::size_t PairList::row_count(const Ui& ui) const {
    return is_plain() ? ui.session.world().pairs().size() : rows_.size();
}

void PairList::show_filters(Ui& ui) {
    ImGui::SetNextItemWidth(ui.theme.px(170));
    search_field("pair search", view_.search);
    name_item(ui, "pair search");
    ImGui::SameLine();
    segmented(ui, "pair scope", pair_scopes, view_.scope, ui.theme.px(250));
    refresh(ui);
    if (!ui.session.cursor().has_reached(Phase::broadphase)) return;

    const std::size_t total = ui.session.world().pairs().size();
    const std::string all = counted(total, "pair", "pairs");
    ImGui::SameLine(0, ui.theme.px(12));
    text(row_count(ui) == total ? all : fmt::format("{} of {}", rows_.size(), all), ui.theme.muted);
}

void PairList::scroll_to_selection(const Ui& ui) {
    const std::optional<ObjectPair> selected = ui.session.selected_pair();
    if (std::exchange(scrolled_to_, selected) == selected) return;
    if (is_plain() && selected) {
        const World& world = ui.session.world();
        const Pair* pair =
            world.find_pair(ui.session.live().body_of(selected->a), ui.session.live().body_of(selected->b));
        if (pair != nullptr) scroll_to_row(ui, static_cast<std::size_t>(pair - world.pairs().data()));
    }
    const auto found = std::ranges::find_if(rows_, [&](const PairRow& row) { return row.objects == selected; });
    if (found == rows_.end()) return;
    scroll_to_row(ui, static_cast<std::size_t>(found - rows_.begin()));
}

void PairList::show_table(Ui& ui) {
    constexpr ImGuiTableFlags flags =
        ImGuiTableFlags_Sortable | ImGuiTableFlags_ScrollY | ImGuiTableFlags_RowBg | ImGuiTableFlags_PadOuterX;
    const std::size_t columns = pair_columns_that_fit(ui);
    if (!ImGui::BeginTable("pairs", static_cast<int>(columns), flags)) return;
    show_table_headers(ui, std::span(pair_columns).first(columns));
    if (const ImGuiTableSortSpecs* sort = ImGui::TableGetSortSpecs(); sort && sort->SpecsCount > 0) {
        view_.column = static_cast<PairColumn>(sort->Specs[0].ColumnIndex);
        view_.descending = sort->Specs[0].SortDirection == ImGuiSortDirection_Descending;
        refresh(ui);
    }
    scroll_to_selection(ui);

    ImGuiListClipper clipper;
    clipper.Begin(static_cast<int>(row_count(ui)), table_row_height(ui));
    while (clipper.Step())
        for (int row = clipper.DisplayStart; row < clipper.DisplayEnd; ++row)
            show_pair_row(ui, is_plain() ? pair_row(ui.session, row) : rows_[static_cast<std::size_t>(row)]);
    ImGui::EndTable();
}

void PairList::show(Ui& ui) {
    show_filters(ui);
    if (!ui.session.cursor().has_reached(Phase::broadphase))
        empty_state(ui, icon::clock, "The broadphase has not run yet", "Choose Next phase until it has.");
    else if (ui.session.world().pairs().empty())
        empty_state(ui, icon::link, "No bounds overlap", "Play, or drag one body close to another.");
    else if (row_count(ui) == 0)
        empty_state(ui, icon::filter, "No pair matches", "Clear the search, or choose All.");
    else
        show_table(ui);
}

}  // namespace narrowscope::ui
