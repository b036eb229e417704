/// What the panels' tables share.
#pragma once

#include "app/document/object_id.hpp"
#include "app/ui/widgets.hpp"

#include <functional>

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

/// The same for the row of two bodies, linked to the viewport: hovering highlights them, a click selects them and a
/// double click frames them. `name` is for window tests.
void begin_pair_row(Ui& ui, ObjectId a, ObjectId b, std::string_view name);

/// A table that fills what is left of the panel. Only the rows in sight are shown, each inside an id of its own.
void show_clipped_table(Ui& ui, const char* id, std::span<const TableColumn> columns, std::size_t rows,
                        const std::function<void(std::size_t)>& show_row);

/// Each fills the current cell and moves on to the next.
void text_cell(std::string_view words, Colour colour);
void number_cell(const Ui& ui, std::string_view number, Colour colour);  ///< Monospaced, aligned right.
void marked_cell(const Ui& ui, LegendMark mark, Colour mark_colour, std::string_view words);

}  // namespace narrowscope::ui
