#include "app/ui/history_list.hpp"

#include "app/playback/session.hpp"
#include "app/ui/widgets.hpp"

namespace narrowscope::ui {
namespace {

/// Returns whether it was clicked.
bool history_row(Ui& ui, const History& history, std::size_t position) {
    const bool undone = position > history.position();
    const std::string_view start = history.dropped() == 0 ? "As opened" : "Older edits are forgotten";
    const std::string_view label = position == 0 ? start : std::string_view(history.label(position - 1));
    const std::int64_t frame = position == 0 ? 0 : history.frame(position - 1);
    ui.cover(label);
    ImGui::PushID(static_cast<int>(position));
    const char* glyph = position == 0 ? icon::file : undone ? icon::undo : icon::pencil;
    const bool pressed = list_row(ui, glyph, ui.theme.muted, label, frame > 0 ? fmt::format("frame {}", frame) : "",
                                  position == history.position());
    ImGui::PopID();
    name_item(ui, fmt::format("history/{}", position));
    tooltip(label);
    if (undone)
        ImGui::GetWindowDrawList()->AddRectFilled(ImGui::GetItemRectMin(), ImGui::GetItemRectMax(),
                                                  packed(ui.theme.panel.with_alpha(0.5)));
    return pressed;
}

void show_undo_buttons(Ui& ui) {
    const History& history = ui.session.history();
    ImGui::BeginDisabled(!history.can_undo());
    if (icon_button(ui, "history/undo", icon::undo, "Undo (Ctrl+Z)")) ui.session.undo();
    ImGui::EndDisabled();
    ImGui::SameLine(0, 0);
    ImGui::BeginDisabled(!history.can_redo());
    if (icon_button(ui, "history/redo", icon::redo, "Redo (Ctrl+Y)")) ui.session.redo();
    ImGui::EndDisabled();
    ImGui::SameLine();
    text(history.size() == 0 ? "No edits yet" : "Click a row to go there", ui.theme.muted);
}

}  // namespace

void reveal_row(std::size_t row, float row_height) {
    const float top = static_cast<float>(row) * row_height;
    ImGui::SetScrollY(std::min(top, std::max(ImGui::GetScrollY(), top + row_height - ImGui::GetWindowHeight())));
}

void HistoryList::show(Ui& ui) {
    const History& history = ui.session.history();
    show_undo_buttons(ui);
    ImGui::BeginChild("history");
    const float row_height = ImGui::GetFontSize() + ui.theme.px(6);
    const std::size_t now = history.dropped() + history.position();
    if (std::exchange(revealed_, now) != now) reveal_row(history.position(), row_height);
    std::optional<std::size_t> clicked;
    ImGuiListClipper clipper;
    clipper.Begin(static_cast<int>(history.size()) + 1, row_height);
    while (clipper.Step()) {
        for (int row = clipper.DisplayStart; row < clipper.DisplayEnd; ++row)
            if (history_row(ui, history, row)) clicked = row;
    }
    ImGui::EndChild();
    if (clicked) ui.session.go_to_history(*clicked);
}

}  // namespace narrowscope::ui
