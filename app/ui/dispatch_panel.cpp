#include "app/ui/dispatch_panel.hpp"

#include "app/explain/wording.hpp"
#include "app/ui/editing.hpp"
#include "app/ui/widgets.hpp"

namespace narrowscope::ui {
namespace {

std::string cell_use_text(const CellUse& use) {
    const std::string pairs = counted(use.pairs, "pair");
    return use.parts == 0 ? pairs : fmt::format("{}, {}", pairs, counted(use.parts, "part test"));
}

std::string cell_count_text(const CellUse& use) {
    const auto brief = [](std::size_t count) {
        return count < 1000 ? std::to_string(count) : fmt::format("{}k", count / 1000);
    };
    return (use.pairs > 0 ? brief(use.pairs) : "") + (use.parts > 0 ? "+" + brief(use.parts) : "");
}

/// The word, or as much of it as fits before a full stop: an ellipsis would take two more letters' room.
std::string abbreviated(std::string_view word, float width) {
    if (text_size(word).x <= width) return std::string(word);
    while (!word.empty() && text_size(word).x + text_size(".").x > width)
        word.remove_suffix(1);
    return word.empty() ? "" : fmt::format("{}.", word);
}

void draw_swap_corner(ImVec2 bottom_left, float size, Colour colour) {
    ImGui::GetWindowDrawList()->AddTriangleFilled(bottom_left, bottom_left - ImVec2{0, size},
                                                  bottom_left + ImVec2{size, 0}, packed(colour));
}

void show_grid_guide(const Ui& ui) {
    {
        const FontScope font(ui.theme.fonts.bold);
        text("Which test does a pair get?");
    }
    muted_text(
        ui,
        "The row is the shape of A, the column that of B. Click a cell to see its pairs, or to change its handler.");
    const auto key = [&](std::string_view symbol, Colour colour, std::string_view meaning) {
        text(symbol, colour);
        ImGui::SameLine(ui.theme.px(34));
        muted_text(ui, meaning);
    };
    key("3", ui.theme.text, "pairs in this frame");
    key("+8", ui.theme.text, "tests of their triangles or children");
    draw_swap_corner(ImGui::GetCursorScreenPos() + ImVec2{0, ui.theme.px(14)}, ui.theme.px(9), ui.theme.muted);
    key(" ", ui.theme.text, "swapped: it takes B first");
    key("SAT", ui.theme.warning, "not the default");
}

}  // namespace

void DispatchPanel::show_cell(Ui& ui, TypePair cell, const ImRect& area) {
    const Theme& theme = ui.theme;
    const DispatchTable& table = ui.session.scene().settings.narrowphase.table;
    const DispatchCell handler = table.at(cell.a, cell.b);
    const CellUse& use = grid_.at(cell);
    const std::string name = fmt::format("dispatch/{}/{}", name_of(cell.a), name_of(cell.b));
    ImGui::SetCursorScreenPos(area.Min);
    if (ImGui::InvisibleButton(name.c_str(), area.GetSize()))
        chosen_ = chosen_ == cell ? std::nullopt : std::optional(cell);
    name_item(ui, name);
    if (ImGui::IsItemHovered()) {
        hovered_ = cell;
        if (chosen_ != cell)
            tooltip(
                fmt::format("{} ({})\n{}", title_of(handler.algorithm), cell_use_text(use), cell_reason(table, cell)));
    }

    const auto is_hovered = [&](const ObjectPair& user) { return ui.hover.is_pair(user.a, user.b); };
    const bool pointed_at =
        ImGui::IsItemHovered() || (ui.hover.b.valid() && std::ranges::any_of(use.users, is_hovered));
    const bool live = !use.users.empty();
    const ImRect face{area.Min, area.Max - ImVec2{1, 1}};
    ImDrawList& canvas = *ImGui::GetWindowDrawList();
    const Colour fill = live ? blend(theme.raised, theme.accent, theme.dark ? 0.36 : 0.2)
                             : theme.raised.with_alpha(handler.swapped ? 0.4 : 1);
    canvas.AddRectFilled(face.Min, face.Max, packed(fill), theme.px(2));
    if (handler.swapped) draw_swap_corner(face.GetBL(), theme.px(5), theme.muted);
    if (chosen_ == cell || chosen_ == cell.mirrored() || pointed_at)
        canvas.AddRect(face.Min, face.Max, packed(chosen_ == cell ? theme.text : theme.accent), theme.px(2), 0,
                       1.5F * theme.scale);

    const std::vector<Algorithm> choices = choices_for(cell);
    const bool changed = !choices.empty() && choices.front() != handler.algorithm;
    const std::string count = cell_count_text(use);
    const float count_width = count.empty() ? 0 : text_size(count).x + theme.px(3);
    const float top = std::floor(face.GetCenter().y - ImGui::GetFontSize() / 2);
    const float room = face.GetWidth() - theme.px(6) - count_width;
    draw_text({face.Min.x + theme.px(5), top}, abbreviated(cell_label(handler.algorithm), room),
              changed ? theme.warning
              : live  ? theme.text
                      : theme.muted);
    draw_text({face.Max.x - count_width, top}, count, theme.text);
}

void DispatchPanel::show_grid(Ui& ui, ImVec2 size) {
    const Theme& theme = ui.theme;
    const FontScope font(theme.fonts.small);
    const auto count = static_cast<float>(shape_type_count);
    const float heads = theme.px(66);
    const ImVec2 cell{std::max(theme.px(30), std::floor((size.x - heads) / count)),
                      std::clamp(std::floor(size.y / (count + 1)), theme.px(16), theme.px(34))};
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const float inset = std::floor((cell.y - ImGui::GetFontSize()) / 2);
    const std::optional<TypePair> lit = hovered_ ? hovered_ : chosen_;
    hovered_.reset();
    draw_text(corner + ImVec2{0, inset}, "A \\ B", theme.muted);
    for (std::size_t row = 0; row < shape_type_count; ++row) {
        const auto type = static_cast<ShapeType>(row);
        const auto place = static_cast<float>(row);
        const float top = corner.y + (place + 1) * cell.y;
        draw_text(corner + ImVec2{heads + place * cell.x + theme.px(4), inset},
                  abbreviated(name_of(type), cell.x - theme.px(5)),
                  lit && lit->b == type ? theme.legible(palette::shape_b) : theme.text);
        draw_text({corner.x, top + inset}, name_of(type),
                  lit && lit->a == type ? theme.legible(palette::shape_a) : theme.text);
        for (std::size_t column = 0; column < shape_type_count; ++column) {
            const ImVec2 at{corner.x + heads + static_cast<float>(column) * cell.x, top};
            show_cell(ui, {type, static_cast<ShapeType>(column)}, {at, at + cell});
        }
    }
}

void DispatchPanel::show_choice(Ui& ui, TypePair cell) const {
    const DispatchTable table = ui.session.scene().settings.narrowphase.table;
    const Algorithm current = table.at(cell.a, cell.b).algorithm;
    {
        const FontScope font(ui.theme.fonts.bold);
        text(fmt::format("{} and {}", name_of(cell.a), name_of(cell.b)));
    }
    const std::string use = cell_use_text(grid_.both_ways(cell));
    muted_text(ui, cell.a == cell.b ? use : use + ", in either order");
    const std::vector<Algorithm> choices = choices_for(cell);
    for (const Algorithm choice : choices) {
        ImGui::PushID(static_cast<int>(choice));
        const bool chosen = choice == current;
        if (list_row(ui, chosen ? icon::circle : icon::ring, chosen ? ui.theme.accent : ui.theme.muted,
                     title_of(choice), choice == choices.front() ? "default" : "", chosen) &&
            !chosen)
            submit(ui, choose_handler(ui.session, cell, choice));
        name_item(ui, fmt::format("handler/{}", name_of(choice)));
        ImGui::PopID();
    }
    ImGui::Spacing();
    const FontScope font(choices.empty() ? ui.theme.fonts.body : ui.theme.fonts.small);
    muted_text(ui, cell_reason(table, cell));
}

void DispatchPanel::show(Ui& ui, DrawList& marks) {
    if (std::exchange(grid_version_, ui.session.version()) != ui.session.version()) grid_ = DispatchGrid(ui.session);
    const float room = ImGui::GetContentRegionAvail().x;
    const float side = std::clamp(std::floor(0.22F * room), ui.theme.px(240), ui.theme.px(340));
    ImGui::BeginChild("grid", {std::max(1.0F, room - side), 0}, false, ImGuiWindowFlags_HorizontalScrollbar);
    show_grid(ui, ImGui::GetContentRegionAvail());
    ImGui::EndChild();
    if (const std::optional<TypePair> lit = chosen_ ? chosen_ : hovered_)
        draw_cell_users(marks, ui.session, *lit, grid_.both_ways(*lit).users);

    ImGui::SameLine();
    ImGui::BeginChild("cell");
    chosen_ ? show_choice(ui, *chosen_) : show_grid_guide(ui);
    ImGui::EndChild();
}

}  // namespace narrowscope::ui
