#include "app/ui/widgets.hpp"

#include <cctype>

namespace narrowscope::ui {
namespace {

int resize_text_buffer(ImGuiInputTextCallbackData* data) {
    auto& value = *static_cast<std::string*>(data->UserData);
    value.resize(data->BufTextLen);
    data->Buf = value.data();
    return 0;
}

}  // namespace

std::string broken_at_spaces(std::string_view words, float width) {
    std::string broken(words);
    std::size_t line = 0;
    for (std::size_t word = 0; word < words.size();) {
        const std::size_t end = std::min(words.find_first_of(" \n", word), words.size());
        if (word > line && text_size(words.substr(line, end - line)).x > width) {
            broken[word - 1] = '\n';
            line = word;
        }
        word = end + 1;
        if (end < words.size() && words[end] == '\n') line = word;
    }
    return broken;
}

ImVec2 text_size(std::string_view words, float wrap_width) {
    if (words.empty()) return {0, ImGui::GetFontSize()};
    std::string broken;
    if (wrap_width > 0) words = broken = broken_at_spaces(words, wrap_width);
    return ImGui::CalcTextSize(words.data(), words.data() + words.size(), false, wrap_width);
}

void draw_text(ImVec2 position, std::string_view words, Colour colour) {
    if (words.empty()) return;
    ImGui::GetWindowDrawList()->AddText(position, packed(colour), words.data(), words.data() + words.size());
}

void text(std::string_view words) {
    const ImGuiWindowTempData& layout = ImGui::GetCurrentWindow()->DC;
    std::string broken;
    if (layout.TextWrapPos >= 0)
        words = broken = broken_at_spaces(words, ImGui::CalcWrapWidthForPos(layout.CursorPos, layout.TextWrapPos));
    if (words.empty()) words = "";
    ImGui::TextUnformatted(words.data(), words.data() + words.size());
}

void text(std::string_view words, Colour colour) {
    ImGui::PushStyleColor(ImGuiCol_Text, packed(colour));
    text(words);
    ImGui::PopStyleColor();
}

void wrapped_text(std::string_view words, Colour colour) {
    ImGui::PushTextWrapPos(0);
    text(words, colour);
    ImGui::PopTextWrapPos();
}

void muted_text(const Ui& ui, std::string_view words) {
    wrapped_text(words, ui.theme.muted);
}

void mono_text(const Ui& ui, std::string_view words) {
    const FontScope font(ui.theme.fonts.mono);
    text(words);
}

void draw_fitted_text(ImVec2 position, float width, std::string_view words, Colour colour) {
    words = words.substr(0, words.find('\n'));
    if (words.empty() || text_size(words).x <= width) {
        draw_text(position, words, colour);
        return;
    }
    constexpr std::string_view ellipsis = "…";
    const char* end = words.data();
    ImGui::GetFont()->CalcTextSizeA(ImGui::GetFontSize(), std::max(1.0F, width - text_size(ellipsis).x), 0,
                                    words.data(), words.data() + words.size(), &end);
    draw_text(position, std::string(words.data(), end).append(ellipsis), colour);
}

void tooltip(std::string_view words) {
    if (words.empty() || !ImGui::IsItemHovered(ImGuiHoveredFlags_AllowWhenDisabled) || ImGui::IsAnyItemActive()) return;
    const FontScope font(ImGui::GetIO().Fonts->Fonts[0]);
    ImGui::PushStyleVar(ImGuiStyleVar_Alpha, 1);
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, ImVec2(0.6F, 0.4F) * ImGui::GetFontSize());
    ImGui::BeginTooltip();
    ImGui::PushTextWrapPos(22 * ImGui::GetFontSize());
    text(words);
    ImGui::PopTextWrapPos();
    ImGui::EndTooltip();
    ImGui::PopStyleVar(2);
}

void heading(const Ui& ui, std::string_view title) {
    std::string capitals(title);
    for (char& letter : capitals)
        letter = static_cast<char>(std::toupper(static_cast<unsigned char>(letter)));
    const bool first = ImGui::GetCursorPosY() <= ImGui::GetStyle().WindowPadding.y;
    if (!first) ImGui::SetCursorPosY(ImGui::GetCursorPosY() + ui.theme.px(6));
    const FontScope font(ui.theme.fonts.small);
    text(capitals, ui.theme.muted);
}

void badge(const Ui& ui, std::string_view words, Colour colour) {
    const float line_height = ImGui::GetTextLineHeight();
    const float baseline = ImGui::GetCurrentWindow()->DC.CurrLineTextBaseOffset;
    const FontScope font(ui.theme.fonts.small);
    const ImVec2 padding{ui.theme.px(7), ui.theme.px(2)};
    const ImVec2 size = text_size(words) + padding * 2;
    const ImVec2 corner = ImGui::GetCursorScreenPos() + ImVec2{0, baseline + std::floor((line_height - size.y) / 2)};
    ImGui::GetWindowDrawList()->AddRectFilled(corner, corner + size, packed(colour.with_alpha(0.18)), size.y / 2);
    draw_text(corner + padding, words, ui.theme.legible(colour));
    ImGui::Dummy({size.x, line_height});
}

void empty_state(const Ui& ui, const char* glyph, std::string_view title, std::string_view advice) {
    const ImVec2 room = ImGui::GetContentRegionAvail();
    const float left = ImGui::GetCursorPosX();
    const float wrap = std::min(room.x, ui.theme.px(420));
    const float height = text_size(advice, wrap).y + ui.theme.px(52);
    ImGui::SetCursorPosY(ImGui::GetCursorPosY() + std::max(0.0F, std::floor((room.y - height) * 0.42F)));
    const auto centred = [&](ImFont* font, std::string_view words, Colour colour) {
        const FontScope scope(font);
        ImGui::SetCursorPosX(left + std::floor((room.x - text_size(words, wrap).x) / 2));
        ImGui::PushTextWrapPos(ImGui::GetCursorPosX() + wrap);
        text(words, colour);
        ImGui::PopTextWrapPos();
    };
    centred(ui.theme.fonts.title, glyph, ui.theme.muted);
    centred(ui.theme.fonts.bold, title, ui.theme.text);
    centred(ui.theme.fonts.body, advice, ui.theme.muted);
}

bool icon_button(Ui& ui, const char* name, const char* glyph, std::string_view tip, bool lit) {
    const float height = ImGui::GetFrameHeight();
    const ImVec2 size{height + ui.theme.px(4), height};
    ImGui::PushID(name);
    ImGui::PushStyleColor(ImGuiCol_Button, lit ? packed(ui.theme.accent.with_alpha(0.26)) : 0);
    ImGui::PushStyleColor(ImGuiCol_Text, packed(lit ? ui.theme.accent : ui.theme.text));
    const bool pressed = ImGui::Button("##icon", size);
    ImGui::GetWindowDrawList()->AddText(ImGui::GetItemRectMin() + (size - text_size(glyph)) / 2,
                                        ImGui::GetColorU32(ImGuiCol_Text), glyph);
    ImGui::PopStyleColor(2);
    ImGui::PopID();
    name_item(ui, name);
    tooltip(tip);
    return pressed;
}

bool primary_button(const Ui& ui, const char* label, ImVec2 size) {
    const Theme& theme = ui.theme;
    ImGui::PushStyleColor(ImGuiCol_Button, packed(theme.accent));
    ImGui::PushStyleColor(ImGuiCol_ButtonHovered, packed(blend(theme.accent, theme.text, 0.2)));
    ImGui::PushStyleColor(ImGuiCol_ButtonActive, packed(blend(theme.accent, theme.panel, 0.2)));
    ImGui::PushStyleColor(ImGuiCol_Text, packed(theme.on_accent));
    const FontScope font(theme.fonts.bold);
    const bool pressed = ImGui::Button(label, size);
    ImGui::PopStyleColor(4);
    return pressed;
}

bool segmented(Ui& ui, const char* name, std::span<const char* const> labels, int& chosen, float width) {
    if (width <= 0) width = ImGui::GetContentRegionAvail().x;
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    ImGui::GetWindowDrawList()->AddRectFilled(corner, corner + ImVec2{width, ImGui::GetFrameHeight()},
                                              ImGui::GetColorU32(ImGuiCol_FrameBg), ImGui::GetStyle().FrameRounding);
    float spare = width;
    for (const char* label : labels)
        spare -= text_size(label).x;
    const int before = chosen;
    ImGui::PushID(name);
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {0, ImGui::GetStyle().FramePadding.y});
    for (int i = 0; i < std::ssize(labels); ++i) {
        if (i > 0) ImGui::SameLine(0, 0);
        ImGui::PushStyleColor(ImGuiCol_Button, i == before ? packed(ui.theme.accent.with_alpha(0.3)) : 0);
        ImGui::PushStyleColor(ImGuiCol_Text, packed(i == before ? ui.theme.text : ui.theme.muted));
        const float share = text_size(labels[i]).x + spare / static_cast<float>(labels.size());
        if (ImGui::Button(labels[i], {share, 0})) chosen = i;
        ImGui::PopStyleColor(2);
        name_item(ui, fmt::format("{}/{}", name, labels[i]));
    }
    ImGui::PopStyleVar();
    ImGui::PopID();
    return chosen != before;
}

bool list_row(const Ui& ui, const char* glyph, Colour glyph_colour, std::string_view label, std::string_view detail,
              bool selected) {
    const Theme& theme = ui.theme;
    const ImVec2 size{std::max(1.0F, ImGui::GetContentRegionAvail().x), ImGui::GetFontSize() + theme.px(6)};
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, 0});
    const bool pressed = ImGui::InvisibleButton("row", size);
    ImGui::PopStyleVar();
    if (selected || ImGui::IsItemHovered()) {
        ImGui::GetWindowDrawList()->AddRectFilled(corner, corner + size,
                                                  packed(theme.accent.with_alpha(selected ? 0.26 : 0.12)), theme.px(4));
    }
    float detail_width = 0;
    {
        const FontScope font(theme.fonts.small);
        detail_width = std::min(text_size(detail).x, 0.45F * size.x);
        draw_fitted_text(corner + ImVec2{size.x - detail_width - theme.px(6), theme.px(4)}, detail_width, detail,
                         theme.muted);
    }
    draw_text(corner + ImVec2{theme.px(12) - text_size(glyph).x / 2, theme.px(3)}, glyph, theme.legible(glyph_colour));
    draw_fitted_text(corner + ImVec2{theme.px(26), theme.px(3)}, size.x - detail_width - theme.px(38), label,
                     theme.text);
    return pressed;
}

bool text_field(const char* id, const char* hint, std::string& value, ImGuiInputTextFlags flags) {
    ImGui::PushID(id);
    const bool changed =
        ImGui::InputTextWithHint("##text", hint, value.data(), value.capacity() + 1,
                                 flags | ImGuiInputTextFlags_CallbackResize, resize_text_buffer, &value);
    ImGui::PopID();
    return changed;
}

bool search_field(const char* id, std::string& query) {
    return text_field(id, fmt::format("{}  Search", icon::search).c_str(), query);
}

bool matches_search(std::string_view words, std::string_view query) {
    const auto same = [](unsigned char x, unsigned char y) { return std::tolower(x) == std::tolower(y); };
    return query.empty() || std::search(words.begin(), words.end(), query.begin(), query.end(), same) != words.end();
}

void field_label(const Ui& ui, std::string_view caption, std::string_view tip) {
    const float width =
        std::clamp(std::floor(0.34F * ImGui::GetContentRegionAvail().x), ui.theme.px(84), ui.theme.px(150));
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    draw_fitted_text(corner + ImVec2{0, ImGui::GetStyle().FramePadding.y}, width, caption, ui.theme.muted);
    ImGui::Dummy({width, ImGui::GetFrameHeight()});
    tooltip(tip);
    ImGui::SameLine();
    ImGui::SetNextItemWidth(-FLT_MIN);
}

void value_row(const Ui& ui, std::string_view caption, std::string_view value) {
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {0, 0});
    field_label(ui, caption);
    ImGui::PopStyleVar();
    const FontScope font(ui.theme.fonts.mono);
    wrapped_text(value, ui.theme.text);
}

void draw_legend_mark(ImDrawList& canvas, ImVec2 corner, float size, LegendMark mark, Colour colour) {
    const ImU32 ink = packed(colour.with_alpha(1));
    const auto at = [&](float x, float y) { return corner + ImVec2{x, y} * size; };
    const float width = size / 7;
    switch (mark) {
    case LegendMark::solid: canvas.AddRectFilled(at(0.12F, 0.12F), at(0.88F, 0.88F), ink, size / 6); break;
    case LegendMark::box: canvas.AddRect(at(0.12F, 0.12F), at(0.88F, 0.88F), ink, 0, 0, 0.7F * width); break;
    case LegendMark::point: canvas.AddCircleFilled(at(0.5F, 0.5F), 0.27F * size, ink); break;
    case LegendMark::line: canvas.AddLine(at(0, 0.5F), at(1, 0.5F), ink, width); break;
    case LegendMark::dashed:
        canvas.AddLine(at(0, 0.5F), at(0.36F, 0.5F), ink, width);
        canvas.AddLine(at(0.64F, 0.5F), at(1, 0.5F), ink, width);
        break;
    case LegendMark::arrow:
        canvas.AddLine(at(0, 0.47F), at(0.6F, 0.47F), ink, width);
        canvas.AddTriangleFilled(at(0.5F, 0.22F), at(1, 0.5F), at(0.5F, 0.78F), ink);
        break;
    }
}

void name_item(Ui& ui, std::string_view name) {
    if (ImGui::IsItemVisible()) ui.items[std::string(name)] = {ImGui::GetItemRectMin(), ImGui::GetItemRectMax()};
}

}  // namespace narrowscope::ui
