/// Widgets that all panels share. Text passed here is shown as it is, never read as an ImGui format or id.
#pragma once

#include "app/draw/draw_list.hpp"
#include "app/ui/context.hpp"
#include "app/ui/icons.hpp"

#include <span>
#include <string>
#include <string_view>

namespace narrowscope::ui {

/// Uses a font until the end of the scope.
class FontScope {
public:
    explicit FontScope(ImFont* font) { push_font(font); }
    ~FontScope() { ImGui::PopFont(); }
    FontScope(const FontScope&) = delete;
    FontScope& operator=(const FontScope&) = delete;
};

void text(std::string_view words);
void text(std::string_view words, Colour colour);
void wrapped_text(std::string_view words, Colour colour);
void muted_text(const Ui& ui, std::string_view words);  ///< Wraps.
void mono_text(const Ui& ui, std::string_view words);
/// Ends lines at spaces, where ImGui would also end one at a decimal point. Wrapped text goes through it.
[[nodiscard]] std::string broken_at_spaces(std::string_view words, float width);
[[nodiscard]] ImVec2 text_size(std::string_view words, float wrap_width = -1);
/// Draws without taking space.
void draw_text(ImVec2 position, std::string_view words, Colour colour);
/// Draws without taking space, ending in an ellipsis if wider than `width`.
void draw_fitted_text(ImVec2 position, float width, std::string_view words, Colour colour);

/// For the last item, while it is hovered.
void tooltip(std::string_view words);
/// A small capitalised caption over a group of rows.
void heading(const Ui& ui, std::string_view title);
/// A rounded, tinted tag.
void badge(const Ui& ui, std::string_view words, Colour colour);
/// Fills the rest of an empty panel with what to do next.
void empty_state(const Ui& ui, const char* glyph, std::string_view title, std::string_view advice);

/// `name` is the button's id, and its name for window tests.
bool icon_button(Ui& ui, const char* name, const char* glyph, std::string_view tip, bool lit = false);
/// A button in the accent colour, for the one main action of a panel.
bool primary_button(const Ui& ui, const char* label, ImVec2 size = {});
/// A row of joined buttons of which one is chosen. A width of 0 fills the line.
bool segmented(Ui& ui, const char* name, std::span<const char* const> labels, int& chosen, float width = 0);
/// A full-width list row. `detail` goes at the right, muted. Push an id around it.
bool list_row(const Ui& ui, const char* glyph, Colour glyph_colour, std::string_view label, std::string_view detail,
              bool selected);
bool text_field(const char* id, const char* hint, std::string& value, ImGuiInputTextFlags flags = 0);
bool search_field(const char* id, std::string& query);
/// Whether `words` contains `query`, ignoring ASCII case.
[[nodiscard]] bool matches_search(std::string_view words, std::string_view query);

/// Starts a row with a muted caption on the left; the next item fills the rest of it.
void field_label(const Ui& ui, std::string_view caption, std::string_view tip = {});
/// A caption and a monospaced value.
void value_row(const Ui& ui, std::string_view caption, std::string_view value);

/// Draws a legend's symbol in the square of side `size` whose top left is `corner`.
void draw_legend_mark(ImDrawList& canvas, ImVec2 corner, float size, LegendMark mark, Colour colour);

/// Publishes the last item's rectangle under `name`, for `--ui-state` and the window tests.
void name_item(Ui& ui, std::string_view name);

}  // namespace narrowscope::ui
