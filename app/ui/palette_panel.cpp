#include "app/ui/palette_panel.hpp"

#include "app/render/renderer.hpp"
#include "app/ui/widgets.hpp"

namespace narrowscope::ui {
namespace {

constexpr float picture_side = 34;
constexpr float tile_height = 54;
constexpr float query_tile_height = 36;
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

void offer_to_drag(const PaletteItem* item) {
    tooltip(fmt::format("{}{} Drag it into the view, or click to drop it in the middle.", item->meaning,
                        item->query ? "?" : "."));
    if (!ImGui::BeginDragDropSource()) return;
    ImGui::SetDragDropPayload(palette_payload, &item, sizeof(const void*));
    text(item->label);
    ImGui::EndDragDropSource();
}

void draw_query_picture(const Theme& theme, QueryType type, ImVec2 middle) {
    ImDrawList& canvas = *ImGui::GetWindowDrawList();
    const auto at = [&](float x, float y) { return middle + ImVec2{x, y} * theme.scale; };
    const ImU32 query = packed(theme.legible(palette::query));
    const ImU32 body = packed(theme.muted);
    const float stroke = 1.5F * theme.scale;
    if (type <= QueryType::sweep) {
        canvas.AddLine(at(type == QueryType::sweep ? -6 : -15, -0.5F), at(6, -0.5F), query, stroke);
        canvas.AddTriangleFilled(at(5, -4), at(12, 0), at(5, 4), query);
        canvas.AddRectFilled(at(12, -6), at(15, 6), body);
        if (type == QueryType::sweep) canvas.AddCircle(at(-11, 0), 5 * theme.scale, query, 0, stroke);
    } else if (type == QueryType::overlap) {
        canvas.AddRectFilled(at(0, -4), at(10, 6), body);
        canvas.AddCircle(at(-3, 0), 6 * theme.scale, query, 0, stroke);
    } else {
        canvas.AddRectFilled(at(-13, 3), at(13, 6), body);
        canvas.AddRect(at(-6, -6), at(6, 4), query, 0, 0, stroke);
        for (const float x : {-6.0F, 6.0F})
            canvas.AddCircleFilled(at(x, 4), 2.5F * theme.scale, packed(palette::penetration));
    }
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
    return theme.px(14) + ImGui::GetStyle().ItemSpacing.y +
           static_cast<float>(rows) * theme.px(tile_height + tile_gap) + theme.px(query_tile_height + tile_gap);
}

const PaletteItem* PalettePanel::show_queries(Ui& ui) const {
    const float gap = ui.theme.px(tile_gap);
    const ImVec2 size{std::floor((ImGui::GetContentRegionAvail().x + gap) / static_cast<float>(queries_.size()) - gap),
                      ui.theme.px(query_tile_height)};
    const PaletteItem* clicked = nullptr;
    for (const PaletteItem& item : queries_) {
        if (&item != queries_.data()) ImGui::SameLine();
        const ImVec2 corner = ImGui::GetCursorScreenPos();
        if (palette_tile(ui, item.name, item.label, size)) clicked = &item;
        draw_query_picture(ui.theme, item.query.value(), corner + ImVec2{std::floor(size.x / 2), ui.theme.px(11)});
        offer_to_drag(&item);
    }
    return clicked;
}

PalettePanel::Choice PalettePanel::show(Ui& ui) {
    const Theme& theme = ui.theme;
    if (pictured_for_ != std::pair{theme.dark, theme.scale}) draw_pictures(ui);
    heading(ui, "Drag a shape or a query in");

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
        offer_to_drag(item);
        if ((i + 1) % columns != 0) ImGui::SameLine();
    }
    const ImVec2 middle = ImGui::GetCursorScreenPos() + inset + picture / 2;
    choice.wants_file = palette_tile(ui, "file", "File…", size);
    tooltip("An OBJ, STL, PLY, glTF or DAE mesh, or a soft solid from TetGen, VTK or Gmsh. You can also drop one on "
            "the window.");
    {
        const FontScope font(theme.fonts.title);
        draw_text(middle - text_size(icon::folder_open) / 2, icon::folder_open, theme.accent);
    }
    if (const PaletteItem* query = show_queries(ui)) choice.clicked = query;
    ImGui::PopStyleVar();
    return choice;
}

}  // namespace narrowscope::ui
