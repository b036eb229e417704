#include "app/ui/palette_panel.hpp"

#include "app/render/renderer.hpp"
#include "app/ui/widgets.hpp"

namespace narrowscope::ui {
namespace {

constexpr float picture_side = 34;
constexpr float tile_height = 54;
constexpr float tile_gap = 4;
constexpr int tile_columns = 4;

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
    draw_fitted_text(corner +
                         ImVec2{std::max(0.0F, std::floor((size.x - text_size(label).x) / 2)), size.y - theme.px(18)},
                     size.x, label, lit ? theme.text : theme.muted);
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
    const float scale = 1.3F * theme.scale;
    const auto at = [&](float x, float y) { return middle + ImVec2{x, y} * scale; };
    const ImU32 query = packed(theme.legible(palette::query));
    const ImU32 body = packed(theme.muted);
    const float stroke = 1.5F * theme.scale;
    if (type <= QueryType::sweep) {
        canvas.AddLine(at(type == QueryType::sweep ? -6 : -15, -0.5F), at(6, -0.5F), query, stroke);
        canvas.AddTriangleFilled(at(5, -4), at(12, 0), at(5, 4), query);
        canvas.AddRectFilled(at(12, -6), at(15, 6), body);
        if (type == QueryType::sweep) canvas.AddCircle(at(-11, 0), 5 * scale, query, 0, stroke);
    } else if (type == QueryType::overlap) {
        canvas.AddRectFilled(at(0, -4), at(10, 6), body);
        canvas.AddCircle(at(-3, 0), 6 * scale, query, 0, stroke);
    } else {
        canvas.AddRectFilled(at(-13, 3), at(13, 6), body);
        canvas.AddRect(at(-6, -6), at(6, 4), query, 0, 0, stroke);
        for (const float x : {-6.0F, 6.0F})
            canvas.AddCircleFilled(at(x, 4), 2.5F * scale, packed(palette::penetration));
    }
}

/// Fills `list`, and returns the camera that fits it.
Camera compose_picture(DrawList& list, const PaletteItem& item, std::size_t tint) {
    if (item.group) {
        for (const BodyDescription& body : ready_group(*item.group, item.group == GroupKind::pile ? 8 : 3))
            list.add_solid(body.shape.shape(), body.placement.pose(), palette::body_tint(tint++));
        const Aabb box = list.bounds();
        return {.target = box.centre(), .distance = 2.9 * length(box.half_extents()), .pitch = 0.3};
    }
    const ShapeType type = item.shape.type();
    const Shape shape = type == ShapeType::plane ? Box{{1, 0.03, 1}} : item.shape.shape();
    const bool fixed = default_motion(type) == Motion::fixed;
    list.add_solid(shape, {},
                   item.soft ? palette::soft_body
                   : fixed   ? palette::tight_bounds
                             : palette::body_tint(tint));
    return {.target = bounds_of(shape).centre(),
            .distance = (type == ShapeType::hull || type == ShapeType::sphere ? 3.8 : 3.25) * reach_of(shape),
            .pitch = fixed ? 0.7 : 0.42};
}

/// Returns whether it was clicked.
bool file_tile(Ui& ui, ImVec2 size, ImVec2 picture_middle) {
    const ImVec2 middle = ImGui::GetCursorScreenPos() + picture_middle;
    const bool pressed = palette_tile(ui, "file", "File…", size);
    tooltip("An OBJ, STL, PLY, glTF or DAE mesh, or a soft solid from TetGen, VTK or Gmsh. You can also drop one on "
            "the window.");
    const FontScope font(ui.theme.fonts.title);
    draw_text(middle - text_size(icon::folder_open) / 2, icon::folder_open, ui.theme.accent);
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
        if (items_[i].query) continue;
        DrawList list;
        const Camera camera = compose_picture(list, items_[i], i);
        ui.renderer.draw(list, camera, {side, side, 0.7F * theme.scale, theme.dark, false, false, theme.raised},
                         pictures_[i]);
    }
    ui.renderer.multisampling = multisampling;
}

float PalettePanel::height(const Theme& theme) {
    return ImGui::GetFrameHeight() + ImGui::GetStyle().ItemSpacing.y + 2 * theme.px(tile_height) + theme.px(tile_gap) +
           1;
}

void PalettePanel::show_group_counts(Ui& ui, float width) {
    int column = 0;
    for (PaletteItem& item : items_) {
        if (!item.group) continue;
        if (column++ > 0) ImGui::SameLine();
        const int most = most_in_group(*item.group);
        const bool rows = item.group == GroupKind::pyramid;
        ImGui::PushID(item.name);
        ImGui::SetNextItemWidth(width);
        ImGui::DragInt("##count", &item.count, 0.2F, 1, most, rows ? "%d rows" : "%d", ImGuiSliderFlags_AlwaysClamp);
        ImGui::PopID();
        name_item(ui, fmt::format("count/{}", item.name));
        tooltip(fmt::format("How many {}, up to {}. Drag it, or click and type.", rows ? "rows" : "bodies", most));
    }
    muted_text(ui, "Set a number, then drag one in.");
}

PalettePanel::Choice PalettePanel::show(Ui& ui) {
    constexpr std::array categories{"Rigid", "Static", "Soft", "Query", "Groups"};
    const Theme& theme = ui.theme;
    if (pictured_for_ != std::pair{theme.dark, theme.scale}) draw_pictures(ui);
    segmented(ui, "category", categories, category_);
    const auto category = static_cast<PaletteCategory>(category_);

    const float gap = theme.px(tile_gap);
    const ImVec2 size{std::max(1.0F, std::floor((ImGui::GetContentRegionAvail().x + gap) / tile_columns - gap)),
                      theme.px(tile_height)};
    const ImVec2 picture{theme.px(picture_side), theme.px(picture_side)};
    const ImVec2 inset{std::floor((size.x - picture.x) / 2), theme.px(3)};
    Choice choice;
    int tiles = 0;
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {gap, gap});
    for (std::size_t i = 0; i < items_.size(); ++i) {
        const PaletteItem* item = &items_[i];
        if (item->category() != category) continue;
        const ImVec2 corner = ImGui::GetCursorScreenPos() + inset;
        if (palette_tile(ui, item->name, item->label, size)) choice.clicked = item;
        if (item->query)
            draw_query_picture(theme, *item->query, corner + picture / 2);
        else
            ImGui::GetWindowDrawList()->AddImage(texture_id(pictures_[i].texture()), corner, corner + picture, {0, 1},
                                                 {1, 0});
        offer_to_drag(item);
        if (++tiles % tile_columns != 0) ImGui::SameLine();
    }
    if (category == PaletteCategory::group)
        show_group_counts(ui, size.x);
    else if (category == PaletteCategory::query)
        muted_text(ui, "Drag one in to ask the scene a question. It moves nothing.");
    else
        choice.wants_file = file_tile(ui, size, inset + picture / 2);
    ImGui::PopStyleVar();
    return choice;
}

}  // namespace narrowscope::ui
