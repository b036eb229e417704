#include "app/ui/queries_panel.hpp"

#include "app/explain/overlays.hpp"
#include "app/explain/query/query_marks.hpp"
#include "app/explain/query/query_phrases.hpp"
#include "app/explain/wording.hpp"
#include "app/ui/table_cells.hpp"

namespace narrowscope::ui {
namespace {

constexpr std::array queries_panel_modes{"Verdicts", "Pruners"};

/// In the order of `VerdictColumn`.
constexpr std::array<TableColumn, 5> verdict_columns{{
    {"Body", 88, "Every body in the scene. Click one to ask why."},
    {"Verdict", 124, "What the query made of it"},
    {"At", 66, "How far along the path it is hit"},
    {"Because", 0, "The test or the rule that decided"},
    {"Step", 38, "The step that settled it. Click the number to go there."},
}};

/// A narrow table drops its last column.
std::size_t verdict_columns_that_fit(const Ui& ui) {
    return ImGui::GetContentRegionAvail().x >= ui.theme.px(600) ? verdict_columns.size() : verdict_columns.size() - 1;
}

/// Returns whether it was clicked.
bool show_query_entry(Ui& ui, const QueryDescription& query, bool shown) {
    const Session& session = ui.session;
    const QueryAnswer& answer = *session.answer(query.id);
    const Colour colour = answer.block             ? palette::query_block
                          : answer.touches.empty() ? palette::muted
                                                   : palette::query_touch;
    const std::string result = answer_phrase(session.queried(), query, answer);
    ImGui::PushID(static_cast<int>(query.id.value));
    const bool pressed = list_row(ui, icon::bolt, colour, query.name, result, shown);
    ImGui::PopID();
    name_item(ui, "queries/query/" + query.name);
    tooltip(fmt::format("{} ({}): {}", query.name, name_of(query.type), result));
    if (ui.hover.contains(query.id))
        ImGui::GetWindowDrawList()->AddRect(ImGui::GetItemRectMin(), ImGui::GetItemRectMax(),
                                            packed(ui.theme.accent.with_alpha(0.6)), ui.theme.px(4));
    if (ImGui::IsItemHovered()) ui.next_hover = {query.id};
    if (ImGui::IsItemHovered() && ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left))
        ui.frame_request = framing_bounds(session, std::array{query.id});
    return pressed;
}

}  // namespace

void QueriesPanel::follow_selection(const Session& session) {
    const Scene& scene = session.scene();
    for (const ObjectId id : session.selection().objects)
        if (scene.find_query(id) != nullptr) query_ = id;
    if (scene.find_query(query_) == nullptr) query_ = scene.queries.empty() ? ObjectId{} : scene.queries.front().id;
}

void QueriesPanel::refresh(const Session& session) {
    const std::pair key{session.version(), query_};
    if (std::exchange(rows_key_, key) != key)
        all_rows_ = verdict_rows(session.queried(), *session.scene().find_query(query_));
    else if (rows_view_ == view_)
        return;
    rows_view_ = view_;
    rows_.clear();
    std::ranges::copy_if(all_rows_, std::back_inserter(rows_), [&](const VerdictRow& row) {
        return matches_search(row.name, view_.search) || matches_search(title_of(row.verdict.fate), view_.search) ||
               matches_search(row.reason, view_.search);
    });
    sort_verdict_rows(rows_, view_.column, view_.descending);
}

void QueriesPanel::show_query_list(Ui& ui) {
    const std::vector<QueryDescription>& queries = ui.session.scene().queries;
    ObjectId clicked;
    ImGuiListClipper clipper;
    clipper.Begin(static_cast<int>(queries.size()), ImGui::GetFontSize() + ui.theme.px(6));
    while (clipper.Step()) {
        for (int row = clipper.DisplayStart; row < clipper.DisplayEnd; ++row) {
            const QueryDescription& query = queries[static_cast<std::size_t>(row)];
            if (show_query_entry(ui, query, query.id == query_)) clicked = query.id;
        }
    }
    if (!clicked.valid()) return;
    ui.session.select(clicked);
    query_ = clicked;
}

void QueriesPanel::show_row(Ui& ui, const VerdictRow& row) {
    const Theme& theme = ui.theme;
    const QueryFate fate = row.verdict.fate;
    ImGui::PushID(static_cast<int>(row.object.value));
    if (begin_clickable_row(ui, ui.session.selection().contains(row.object), ui.hover.contains(row.object))) {
        const bool on_step = row.step() && ImGui::TableGetHoveredColumn() == static_cast<int>(VerdictColumn::step) &&
                             ImGui::TableGetColumnCount() == std::ssize(verdict_columns);
        request_ = {on_step ? Request::Kind::steps : Request::Kind::why, query_, row.step(), row.object};
        if (ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left))
            ui.frame_request = framing_bounds(ui.session, std::array{query_, row.object});
    }
    const bool hovered = ImGui::IsItemHovered();
    if (hovered) ui.next_hover = {row.object};
    name_item(ui, "verdict/" + row.name);
    ImGui::PopID();

    const bool reported = fate <= QueryFate::touched;
    const Colour plain = fate < QueryFate::pruned ? theme.text : theme.muted;
    text_cell(row.name, plain);
    marked_cell(ui,
                reported                   ? LegendMark::point
                : fate < QueryFate::pruned ? LegendMark::dashed
                                           : LegendMark::box,
                colour_of(fate), title_of(fate));
    number_cell(ui, row.verdict.hit && std::isfinite(row.distance) ? length_text(row.distance) : "",
                reported ? theme.text : theme.muted);
    if (hovered && text_size(row.reason).x > ImGui::GetContentRegionAvail().x) cut_reason_ = row.reason;
    text_cell(row.reason, plain);
    if (ImGui::TableGetColumnCount() < std::ssize(verdict_columns)) return;
    number_cell(ui, row.step() ? std::to_string(*row.step() + 1) : "", theme.accent);
}

/// To the body under the mouse in another panel, or else to the one that was selected last.
void QueriesPanel::scroll_to_body(const Ui& ui) {
    const std::vector<ObjectId>& selected = ui.session.selection().objects;
    const ObjectId body = ui.hover.a.valid() ? ui.hover.a : selected.empty() ? ObjectId{} : selected.back();
    if (std::exchange(scrolled_to_, body) == body || ImGui::IsWindowHovered()) return;
    const auto found = std::ranges::find(rows_, body, &VerdictRow::object);
    if (found != rows_.end()) scroll_to_row(ui, static_cast<std::size_t>(found - rows_.begin()));
}

void QueriesPanel::show_table(Ui& ui) {
    constexpr ImGuiTableFlags flags = ImGuiTableFlags_Sortable | ImGuiTableFlags_SortTristate |
                                      ImGuiTableFlags_ScrollY | ImGuiTableFlags_RowBg | ImGuiTableFlags_PadOuterX;
    const std::size_t columns = verdict_columns_that_fit(ui);
    if (!ImGui::BeginTable("verdicts", static_cast<int>(columns), flags)) return;
    show_table_headers(ui, std::span(verdict_columns).first(columns));
    if (const ImGuiTableSortSpecs* sort = ImGui::TableGetSortSpecs()) {
        const bool chosen = sort->SpecsCount > 0;
        view_.column = chosen ? static_cast<VerdictColumn>(sort->Specs[0].ColumnIndex) : VerdictColumn::verdict;
        view_.descending = chosen && sort->Specs[0].SortDirection == ImGuiSortDirection_Descending;
        refresh(ui.session);
    }
    scroll_to_body(ui);

    cut_reason_.clear();
    ImGuiListClipper clipper;
    clipper.Begin(static_cast<int>(rows_.size()), table_row_height(ui));
    while (clipper.Step())
        for (int row = clipper.DisplayStart; row < clipper.DisplayEnd; ++row)
            show_row(ui, rows_[static_cast<std::size_t>(row)]);
    ImGui::EndTable();
    tooltip(cut_reason_);
}

void QueriesPanel::show_verdicts(Ui& ui, DrawList& marks) {
    const Theme& theme = ui.theme;
    ImGui::SameLine();
    ImGui::SetNextItemWidth(theme.px(150));
    search_field("verdict search", view_.search);
    name_item(ui, "verdict search");
    ImGui::SameLine();
    if (primary_button(ui, "Step through")) request_ = {Request::Kind::steps, query_, 0};
    name_item(ui, "queries/step through");
    tooltip("Follow this query through its six stages, in the inspector");
    refresh(ui.session);
    const std::string all = counted(all_rows_.size(), "body", "bodies");
    ImGui::SameLine(0, theme.px(12));
    text(rows_.size() == all_rows_.size() ? all : fmt::format("{} of {}", rows_.size(), all), theme.muted);

    const float list_width = std::clamp(0.26F * ImGui::GetContentRegionAvail().x, theme.px(140), theme.px(300));
    ImGui::BeginChild("list", {list_width, 0});
    show_query_list(ui);
    ImGui::EndChild();
    ImGui::SameLine();
    ImGui::BeginChild("table");
    refresh(ui.session);
    if (all_rows_.empty())
        empty_state(ui, icon::cube, "There is nothing to hit", "Drag a shape from the palette into the query's way.");
    else if (rows_.empty())
        empty_state(ui, icon::filter, "No body matches", "Search for a name, a verdict or a reason.");
    else
        show_table(ui);
    const bool pointing = ImGui::IsWindowHovered(ImGuiHoveredFlags_ChildWindows);
    ImGui::EndChild();

    const auto pointed_at = std::ranges::find(rows_, ui.next_hover.a, &VerdictRow::object);
    if (pointing && pointed_at != rows_.end())
        draw_verdict(marks, ui.session, *ui.session.scene().find_query(query_), *pointed_at);
}

QueriesPanel::Request QueriesPanel::show(Ui& ui, DrawList& marks) {
    follow_selection(ui.session);
    segmented(ui, "queries/mode", queries_panel_modes, mode_, ui.theme.px(150));
    if (mode_ != 0) {
        ImGui::SameLine(0, ui.theme.px(12));
        pruners_.show(ui, marks);
    } else if (query_.valid()) {
        show_verdicts(ui, marks);
    } else {
        empty_state(ui, icon::bolt, "The scene has no queries",
                    "Drag a ray, a sweep or an overlap from the palette into the view.");
    }
    return std::exchange(request_, {});
}

}  // namespace narrowscope::ui
