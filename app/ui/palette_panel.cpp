#include "app/ui/palette_panel.hpp"

#include "app/render/renderer.hpp"
#include "app/ui/widgets.hpp"

namespace narrowscope::ui {
namespace {

constexpr float picture_side = 34;
constexpr float tile_height = 54;
constexpr float tile_gap = 4;

int tile_columns(const Theme& theme, float width) {
    return std::max(1, static_cast<int>((width + theme.px(tile_gap)) / theme.px(52 + tile_gap)));
}

/// Returns whether it was clicked.
bool palette_tile(Ui& ui, const char* name, const char* label, ImVec2 size) {
    const Theme& theme = ui.theme;
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const bool pressed = ImGui::InvisibleButton(name, size);
    name_item(ui, fmt::format("palette/{}", name));
    const bool lit = ImGui::IsItemHovered() || ImGui::IsItemActive();
    ImDrawList& canvas = *ImGui::GetWindowDrawList();
    canvas.AddRectFilled(corner, corner + size, packed(theme.raised), theme.px(5));
    if (lit) canvas.AddRect(corner, corner + size, packed(theme.accent), theme.px(5), 0, theme.px(1));
    const FontScope font(theme.fonts.small);
    draw_text(corner + ImVec2{std::floor((size.x - text_size(label).x) / 2), size.y - theme.px(18)}, label,
              lit ? theme.text : theme.muted);
    return pressed;
}

}  // namespace

void PalettePanel::draw_pictures(Ui& ui) {
    const Theme& theme = ui.theme;
    pictured_for_ = {theme.dark, theme.scale};
    pictures_.resize(items_.size());
    const int side = static_cast<int>(theme.px(picture_side) * ImGui::GetIO().DisplayFramebufferScale.x);
    const bool multisampling = std::exchange(ui.renderer.multisampling, true);
    for (std::size_t i = 0; i < items_.size(); ++i) {
        const ShapeType type = items_[i].shape.type();
        const Shape shape = type == ShapeType::plane ? Box{{1, 0.03, 1}} : items_[i].shape.shape();
        const bool fixed = default_motion(type) == Motion::fixed;
        DrawList list;
        list.add_solid(shape, {},
                       items_[i].soft ? palette::soft_body
                       : fixed        ? palette::tight_bounds
                                      : palette::body_tint(i));
        Camera camera{.target = bounds_of(shape).centre(), .pitch = fixed ? 0.7 : 0.42};
        camera.distance = (type == ShapeType::hull || type == ShapeType::sphere ? 3.8 : 3.25) * reach_of(shape);
        ui.renderer.draw(list, camera, {side, side, 0.7F * theme.scale, theme.dark, false, false, theme.raised},
                         pictures_[i]);
    }
    ui.renderer.multisampling = multisampling;
}

float PalettePanel::height(const Theme& theme, float width) const {
    const int columns = tile_columns(theme, width);
    const int rows = (static_cast<int>(items_.size()) + columns) / columns;
    return theme.px(14) + ImGui::GetStyle().ItemSpacing.y + static_cast<float>(rows) * theme.px(tile_height + tile_gap);
}

PalettePanel::Choice PalettePanel::show(Ui& ui) {
    const Theme& theme = ui.theme;
    if (pictured_for_ != std::pair{theme.dark, theme.scale}) draw_pictures(ui);
    heading(ui, "Drag a shape in");

    const float gap = theme.px(tile_gap);
    const int columns = tile_columns(theme, ImGui::GetContentRegionAvail().x);
    const ImVec2 size{std::floor((ImGui::GetContentRegionAvail().x + gap) / static_cast<float>(columns) - gap),
                      theme.px(tile_height)};
    const ImVec2 picture{theme.px(picture_side), theme.px(picture_side)};
    const ImVec2 inset{std::floor((size.x - picture.x) / 2), theme.px(3)};
    Choice choice;
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {gap, gap});
    for (std::size_t i = 0; i < items_.size(); ++i) {
        const PaletteItem* item = &items_[i];
        const ImVec2 corner = ImGui::GetCursorScreenPos() + inset;
        if (palette_tile(ui, item->name, item->label, size)) choice.clicked = item;
        ImGui::GetWindowDrawList()->AddImage(texture_id(pictures_[i].texture()), corner, corner + picture, {0, 1},
                                             {1, 0});
        tooltip(fmt::format("{}. Drag it into the view, or click to drop it in the middle.", item->meaning));
        if (ImGui::BeginDragDropSource()) {
            ImGui::SetDragDropPayload(palette_payload, &item, sizeof(const void*));
            text(item->label);
            ImGui::EndDragDropSource();
        }
        if ((i + 1) % columns != 0) ImGui::SameLine();
    }
    const ImVec2 middle = ImGui::GetCursorScreenPos() + inset + picture / 2;
    choice.wants_file = palette_tile(ui, "file", "File…", size);
    tooltip("An OBJ, STL, PLY, glTF or DAE mesh, or a soft solid from TetGen, VTK or Gmsh. You can also drop one on "
            "the window.");
    const FontScope font(theme.fonts.title);
    draw_text(middle - text_size(icon::folder_open) / 2, icon::folder_open, theme.accent);
    ImGui::PopStyleVar();
    return choice;
}

}  // namespace narrowscope::ui
