#include "app/ui/toasts.hpp"

#include "app/ui/dialog.hpp"
#include "app/ui/widgets.hpp"

namespace narrowscope::ui {
namespace {

/// Returns whether it was dismissed.
bool show_toast(Ui& ui, const char* glyph, Colour colour, const std::string& message) {
    const Theme& theme = ui.theme;
    ui.cover(message);
    ImGui::PushStyleColor(ImGuiCol_Border, packed(colour));
    begin_banner(ui, "message", 0.15F);
    ImGui::PopStyleColor();
    ImGui::AlignTextToFramePadding();
    text(glyph, colour);
    ImGui::SameLine(0, theme.px(10));
    const float button_x = ImGui::GetWindowWidth() - theme.px(38);
    ImGui::PushTextWrapPos(button_x - theme.px(4));
    text(message);
    ImGui::PopTextWrapPos();
    ImGui::SetCursorPos({button_x, ImGui::GetStyle().WindowPadding.y});
    const bool dismissed = icon_button(ui, "message/dismiss", icon::close, "Dismiss (Esc)");
    ImGui::End();
    return dismissed;
}

}  // namespace

void Toasts::show(Ui& ui) {
    if (!ui.notice.empty()) {
        constexpr double letters_read_per_second = 20;
        notice_ = std::exchange(ui.notice, {});
        notice_ends_ = ImGui::GetTime() + 2 + static_cast<double>(notice_.size()) / letters_read_per_second;
    }
    if (seconds_left() <= 0 || escape_pressed()) notice_.clear();
    if (!ui.error.empty()) {
        if (show_toast(ui, icon::error, ui.theme.error, ui.error)) ui.error.clear();
    } else if (!notice_.empty() && show_toast(ui, icon::info, ui.theme.accent, notice_)) {
        notice_.clear();
    }
}

double Toasts::seconds_left() const {
    return notice_.empty() ? infinity : notice_ends_ - ImGui::GetTime();
}

}  // namespace narrowscope::ui
