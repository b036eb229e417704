#include "app/ui/code_view.hpp"

#include "app/lessons/expression.hpp"
#include "app/ui/widgets.hpp"

namespace narrowscope::ui {
namespace {

constexpr float code_padding = 7;

std::string variable_text(const Ui& ui, const Figure& variable) {
    if (const auto* number = std::get_if<Real>(&variable.value)) return Value{*number, variable.is_length}.text();
    const Vec3& vector = std::get<Vec3>(variable.value);
    std::string words = Value{vector}.text();
    if (!ui.flat || std::abs(vector.z) > 1e-9) return words;
    return words.substr(0, words.rfind(',')) + ")";
}

}  // namespace

ImVec2 code_size(const Ui& ui) {
    constexpr float columns = 44;
    constexpr float rows = 10;
    const FontScope font(ui.theme.fonts.mono);
    const float padding = ui.theme.px(code_padding);
    return {columns * text_size("0").x + 3 * padding, rows * (ImGui::GetFontSize() + ui.theme.px(1)) + 2 * padding};
}

void show_listing(Ui& ui, const CodePlace& place, bool running) {
    const Listing* listing = place.listing();
    if (listing == nullptr) return;
    const Theme& theme = ui.theme;
    const FontScope font(theme.fonts.mono);
    const float padding = theme.px(code_padding);
    const float pitch = ImGui::GetFontSize() + theme.px(1);
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const ImVec2 size{std::max(1.0F, ImGui::GetContentRegionAvail().x),
                      pitch * static_cast<float>(listing->lines.size()) + 2 * padding};
    ImDrawList& canvas = *ImGui::GetWindowDrawList();
    canvas.AddRectFilled(corner, corner + size, packed(theme.chrome), theme.px(6));
    ImVec2 row = corner + ImVec2{0, padding};
    for (const CodeLine& line : listing->lines) {
        const bool lit = running && line.ran_in(place.label);
        if (lit) {
            canvas.AddRectFilled(row, row + ImVec2{size.x, pitch}, packed(theme.accent.with_alpha(0.24)));
            canvas.AddRectFilled(row, row + ImVec2{theme.px(3), pitch}, packed(theme.accent));
        }
        draw_fitted_text(row + ImVec2{padding + theme.px(2), 0}, size.x - padding - theme.px(2), place.text_of(line),
                         lit ? theme.text : theme.muted);
        row.y += pitch;
    }
    ImGui::Dummy(size);
    name_item(ui, fmt::format("code/{}", place.label));
}

void show_variables(Ui& ui, const CodePlace& place) {
    const FontScope font(ui.theme.fonts.mono);
    const float right = ImGui::GetCursorScreenPos().x + ImGui::GetContentRegionAvail().x;
    const float gap = ui.theme.px(16);
    for (const Figure& variable : place.variables) {
        const std::string name = variable.name + " = ";
        const std::string value = variable_text(ui, variable);
        const bool fits = ImGui::GetItemRectMax().x + gap + text_size(name + value).x <= right;
        if (&variable != place.variables.data() && fits) ImGui::SameLine(0, gap);
        text(name, ui.theme.muted);
        ImGui::SameLine(0, 0);
        text(value, ui.theme.text);
    }
}

void show_code(Ui& ui, const CodePlace& place) {
    if (place.listing() == nullptr) return;
    heading(ui, place.listing()->title);
    show_listing(ui, place);
    show_variables(ui, place);
}

}  // namespace narrowscope::ui
