#include "app/ui/table_cells.hpp"

#include "app/explain/overlays.hpp"

namespace narrowscope::ui {
namespace {

void go_to_next_cell() {
    if (ImGui::TableGetColumnIndex() + 1 < ImGui::TableGetColumnCount()) ImGui::TableNextColumn();
}

}  // namespace

float table_row_height(const Ui& ui) {
    return ImGui::GetTextLineHeight() + 2 * std::max(ImGui::GetStyle().CellPadding.y, ui.theme.px(2));
}

void show_table_headers(const Ui& ui, std::span<const TableColumn> columns) {
    ImGui::TableSetupScrollFreeze(0, 1);
    for (const TableColumn& column : columns) {
        const bool fixed = column.width > 0;
        ImGui::TableSetupColumn(column.title,
                                fixed ? ImGuiTableColumnFlags_WidthFixed : ImGuiTableColumnFlags_WidthStretch,
                                fixed ? ui.theme.px(column.width) : 1);
    }
    ImGui::TableNextRow(ImGuiTableRowFlags_Headers);
    for (const TableColumn& column : columns) {
        ImGui::TableNextColumn();
        ImGui::PushStyleColor(ImGuiCol_Text, packed(ui.theme.muted));
        ImGui::TableHeader(column.title);
        ImGui::PopStyleColor();
        tooltip(column.meaning);
    }
}

void scroll_to_row(const Ui& ui, std::size_t row) {
    const float row_height = table_row_height(ui);
    const float top = static_cast<float>(row) * row_height;
    const float visible = ImGui::GetWindowHeight() - 2 * row_height;
    if (top < ImGui::GetScrollY() - row_height || top > ImGui::GetScrollY() + visible + row_height / 2)
        ImGui::SetScrollY(top - visible / 2);
}

bool begin_clickable_row(const Ui& ui, bool selected, bool highlighted) {
    ImGui::TableNextRow(0, table_row_height(ui));
    ImGui::TableNextColumn();
    if (highlighted) ImGui::TableSetBgColor(ImGuiTableBgTarget_RowBg1, packed(ui.theme.accent.with_alpha(0.12)));
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const bool pressed = ImGui::Selectable("##row", selected,
                                           ImGuiSelectableFlags_SpanAllColumns | ImGuiSelectableFlags_AllowDoubleClick);
    ImGui::SetCursorScreenPos(corner);
    return pressed;
}

void begin_pair_row(Ui& ui, ObjectId a, ObjectId b, std::string_view name) {
    const Selection& selection = ui.session.selection();
    const bool selected = selection.objects.size() == 2 && selection.contains(a) && selection.contains(b);
    const bool pointed_at = ui.hover.b.valid() ? ui.hover.is_pair(a, b) : ui.hover.contains(a) || ui.hover.contains(b);
    if (begin_clickable_row(ui, selected, pointed_at)) {
        ui.session.select_pair(a, b);
        if (ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left))
            ui.frame_request = framing_bounds(ui.session, std::array{a, b});
    }
    if (ImGui::IsItemHovered()) ui.next_hover = {a, b};
    name_item(ui, name);
}

void show_clipped_table(Ui& ui, const char* id, std::span<const TableColumn> columns, std::size_t rows,
                        const std::function<void(std::size_t)>& show_row) {
    constexpr ImGuiTableFlags flags = ImGuiTableFlags_ScrollY | ImGuiTableFlags_RowBg | ImGuiTableFlags_PadOuterX;
    if (!ImGui::BeginTable(id, static_cast<int>(columns.size()), flags)) return;
    show_table_headers(ui, columns);
    ImGuiListClipper clipper;
    clipper.Begin(static_cast<int>(rows), table_row_height(ui));
    while (clipper.Step()) {
        for (int row = clipper.DisplayStart; row < clipper.DisplayEnd; ++row) {
            ImGui::PushID(row);
            show_row(static_cast<std::size_t>(row));
            ImGui::PopID();
        }
    }
    ImGui::EndTable();
}

void text_cell(std::string_view words, Colour colour) {
    draw_fitted_text(ImGui::GetCursorScreenPos(), ImGui::GetContentRegionAvail().x, words, colour);
    ImGui::Dummy({0, ImGui::GetTextLineHeight()});
    go_to_next_cell();
}

void number_cell(const Ui& ui, std::string_view number, Colour colour) {
    const float line_height = ImGui::GetTextLineHeight();
    {
        const FontScope font(ui.theme.fonts.mono);
        const ImVec2 slack = ImVec2{ImGui::GetContentRegionAvail().x, line_height} - text_size(number);
        draw_text(ImGui::GetCursorScreenPos() + ImVec2{std::max(0.0F, slack.x), std::floor(slack.y / 2)}, number,
                  colour);
    }
    text_cell({}, colour);
}

void marked_cell(const Ui& ui, LegendMark mark, Colour mark_colour, std::string_view words) {
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const float size = ImGui::GetTextLineHeight();
    draw_legend_mark(*ImGui::GetWindowDrawList(), corner, size, mark, ui.theme.legible(mark_colour));
    ImGui::SetCursorScreenPos(corner + ImVec2{size + ui.theme.px(4), 0});
    text_cell(words, ui.theme.text);
}

}  // namespace narrowscope::ui
