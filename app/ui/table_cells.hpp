/// What the panels' tables share.
#pragma once

#include "app/ui/widgets.hpp"

namespace narrowscope::ui {

struct TableColumn {
    const char* title = "";
    float width = 0;  ///< 0 shares what the others leave.
    const char* meaning = "";
};

[[nodiscard]] float table_row_height(const Ui& ui);

/// Sets the current table's columns up, under headers that do not scroll.
void show_table_headers(const Ui& ui, std::span<const TableColumn> columns);
/// Scrolls the current table to that row, unless it is in sight.
void scroll_to_row(const Ui& ui, std::size_t row);

/// Starts a row that can be hovered and clicked as a whole, and leaves the cursor in its first cell.
/// Until that cell is filled, the row is ImGui's last item. Push an id around it.
bool begin_clickable_row(const Ui& ui, bool selected, bool highlighted);

/// Each fills the current cell and moves on to the next.
void text_cell(std::string_view words, Colour colour);
void number_cell(const Ui& ui, std::string_view number, Colour colour);  ///< Monospaced, aligned right.
void marked_cell(const Ui& ui, LegendMark mark, Colour mark_colour, std::string_view words);

}  // namespace narrowscope::ui
