#include "app/ui/dialog.hpp"

#include "app/ui/widgets.hpp"

namespace narrowscope::ui {

bool begin_dialog(Ui& ui, const char* id, std::string_view title, bool opening, float width) {
    if (opening) ImGui::OpenPopup(id);
    const ImVec2 display = ImGui::GetIO().DisplaySize;
    const float pixels = std::min(ui.theme.px(width), display.x - ui.theme.px(20));
    ImGui::SetNextWindowPos(display / 2, ImGuiCond_Always, {0.5F, 0.5F});
    ImGui::SetNextWindowSizeConstraints({pixels, 0}, {pixels, display.y - ui.theme.px(20)});
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {ui.theme.px(20), ui.theme.px(16)});
    const bool open = ImGui::BeginPopupModal(
        id, nullptr, ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoMove | ImGuiWindowFlags_AlwaysAutoResize);
    ImGui::PopStyleVar();
    if (!open) return false;

    // Fading in would need frames that an idle window does not draw.
    ImGui::GetCurrentContext()->DimBgRatio = 1;
    const FontScope font(ui.theme.fonts.title);
    text(title);
    name_item(ui, fmt::format("dialog/{}", id));
    ImGui::Spacing();
    return true;
}

int dialog_buttons(Ui& ui, std::initializer_list<const char*> labels) {
    const auto width_of = [&](const char* label) {
        return std::max(ui.theme.px(88), text_size(label).x + ui.theme.px(28));
    };
    float total = -ImGui::GetStyle().ItemSpacing.x;
    for (const char* label : labels)
        total += width_of(label) + ImGui::GetStyle().ItemSpacing.x;
    ImGui::Spacing();
    ImGui::SetCursorPosX(ImGui::GetCursorPosX() + ImGui::GetContentRegionAvail().x - total);

    int pressed = -1;
    int index = 0;
    for (const char* label : labels) {
        if (index > 0) ImGui::SameLine();
        const ImVec2 size{width_of(label), ui.theme.px(28)};
        if (index + 1 == std::ssize(labels) ? primary_button(ui, label, size) : ImGui::Button(label, size))
            pressed = index;
        name_item(ui, fmt::format("button/{}", label));
        ++index;
    }
    return pressed;
}

void end_dialog(bool close) {
    if (close || escape_pressed()) ImGui::CloseCurrentPopup();
    ImGui::EndPopup();
}

bool dialog_is_open() {
    return ImGui::GetTopMostPopupModal() != nullptr;
}

bool keyboard_is_taken() {
    const ImGuiContext& context = *ImGui::GetCurrentContext();
    const bool typing = context.ActiveId != 0 && context.ActiveId == context.InputTextState.ID;
    return typing || !context.OpenPopupStack.empty();
}

std::string_view text_being_typed() {
    const ImGuiContext& context = *ImGui::GetCurrentContext();
    const ImGuiInputTextState& field = context.InputTextState;
    if (context.ActiveId == 0 || context.ActiveId != field.ID || field.TextA.empty()) return {};
    const std::string_view buffer(field.TextA.Data, static_cast<std::size_t>(field.TextA.Size));
    return buffer.substr(0, buffer.find('\0'));
}

void begin_banner(const Ui& ui, const char* id, float share) {
    const ImVec2 display = ImGui::GetIO().DisplaySize;
    const float width = std::min(ui.theme.px(480), display.x);
    float left = (display.x - width) / 2;
    if (const ImRect& tools = ui.viewport_toolbar; tools.Max.x > left)
        left = std::clamp(tools.Min.x - ui.theme.px(6) - width, 0.0F, left);
    ImGui::SetNextWindowPos({left, share * display.y});
    ImGui::SetNextWindowSizeConstraints({width, 0}, {width, display.y / 2});
    ImGui::PushStyleColor(ImGuiCol_WindowBg, ImGui::GetColorU32(ImGuiCol_PopupBg));
    ImGui::Begin(id, nullptr,
                 ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove | ImGuiWindowFlags_AlwaysAutoResize |
                     ImGuiWindowFlags_NoFocusOnAppearing);
    ImGui::PopStyleColor();
}

}  // namespace narrowscope::ui
