#include "app/ui/pruner_panel.hpp"

#include "app/explain/overlays.hpp"
#include "app/explain/wording.hpp"
#include "app/ui/editing.hpp"
#include "app/ui/fields.hpp"
#include "app/ui/widgets.hpp"

namespace narrowscope::ui {
namespace {

/// Draws one pruner as bars: the root on top, each node over what it holds, and the bodies last.
struct PrunerPainter {
    Ui& ui;
    const Pruner& pruner;
    Colour colour;
    bool hovered;
    std::vector<TreeMark>& pointed;
    ImDrawList& canvas = *ImGui::GetWindowDrawList();

    /// Returns whether the mouse is over it.
    [[nodiscard]] bool draw_cell(ImRect cell, Colour fill, std::string_view label) const {
        const bool under_mouse = hovered && cell.Contains(ImGui::GetMousePos());
        if (cell.GetWidth() > ui.theme.px(3)) cell.Max.x -= ui.theme.px(1);
        if (cell.GetHeight() > ui.theme.px(3)) cell.Max.y -= ui.theme.px(1);
        canvas.AddRectFilled(cell.Min, cell.Max, packed(fill), cell.GetWidth() > ui.theme.px(8) ? ui.theme.px(2) : 0);
        if (under_mouse) canvas.AddRect(cell.Min, cell.Max, packed(ui.theme.text), ui.theme.px(2));
        const float room = cell.GetWidth() - ui.theme.px(4);
        if (room < ui.theme.px(22) || cell.GetHeight() < ImGui::GetFontSize() - 1) return under_mouse;
        const ImVec2 size{std::min(text_size(label).x, room), ImGui::GetFontSize()};
        draw_fitted_text(ImFloor(cell.GetCenter() - size / 2), size.x + 1, label, ui.theme.text);
        return under_mouse;
    }

    [[nodiscard]] bool is_singled_out(BodyId body) const {
        const ObjectId object = ui.session.live().object_of(body);
        const std::vector<ObjectId>& selected = ui.session.selection().objects;
        return object == ui.hover.a || std::ranges::find(selected, object) != selected.end();
    }

    void draw_body(const ImRect& cell, const PrunerEntry& entry, Colour tint) const {
        const ObjectId object = ui.session.live().object_of(entry.body);
        const std::string name = ui.session.name_of(object);
        const Colour fill = is_singled_out(entry.body) ? ui.theme.accent.with_alpha(0.7) : tint.with_alpha(0.3);
        if (!draw_cell(cell, fill, name)) return;
        tooltip(name);
        ui.next_hover = {object};
        pointed.push_back({.box = entry.box, .colour = palette::ink, .meaning = "Under the mouse"});
        if (ImGui::IsMouseClicked(ImGuiMouseButton_Left)) ui.session.select(object);
    }

    void draw_tree(const PrunerTree& tree, const ImRect& area, Colour tint, bool with_bodies) const {
        const std::vector<PrunerBar> bars = pruner_bars(tree);
        if (bars.empty()) return;
        int levels = 1;  // Of the finished tree, so that a replacement grows downwards.
        for (std::size_t most = bars[0].end; most > PrunerTree::leaf_capacity;
             most = (most - 1) / PrunerTree::most_children + 1)
            ++levels;
        const float body_row = with_bodies ? std::min(ui.theme.px(20), area.GetHeight() / 2) : 0;
        const ImVec2 pitch{area.GetWidth() / static_cast<float>(bars[0].end),
                           (area.GetHeight() - body_row) / static_cast<float>(levels)};
        const auto corner = [&](std::size_t column, int level) {
            return ImFloor(area.Min + pitch * ImVec2{static_cast<float>(column), static_cast<float>(level)});
        };
        for (const PrunerBar& bar : bars) {
            const PrunerTree::Node& node = tree.node(bar.node);
            const bool leaf = node.is_leaf() && node.entry_count <= PrunerTree::leaf_capacity;
            const ImRect cell{corner(bar.begin, bar.depth), corner(bar.end, leaf ? levels : bar.depth + 1)};
            if (cell.GetWidth() < 1) continue;
            const double opacity = node.box.empty() ? 0.08 : leaf ? 0.5 : 0.25;
            if (draw_cell(cell, tint.with_alpha(opacity), leaf ? "leaf" : bar.depth == 0 ? "root" : "branch")) {
                tooltip(pruner_node_text(tree, bar));
                if (!node.box.empty())
                    pointed.push_back({.box = node.box, .colour = palette::ink, .meaning = "Under the mouse"});
            }
            for (std::size_t index = 0; with_bodies && leaf && index < node.entry_count; ++index)
                draw_body({corner(bar.begin + index, levels), {corner(bar.begin + index + 1, 0).x, area.Max.y}},
                          tree.entries_of(node)[index], ui.theme.muted);
        }
    }

    void draw_caption(const ImRect& area, std::string_view title, std::string_view detail, std::string_view tip) const {
        const float indent = text_size(title).x + ui.theme.px(6);
        draw_text(area.Min, title, ui.theme.text);
        draw_fitted_text(area.Min + ImVec2{indent, 0}, area.GetWidth() - indent, detail, ui.theme.muted);
        if (hovered && ImGui::IsMouseHoveringRect(area.Min, {area.Max.x, area.Min.y + ImGui::GetFontSize()}))
            tooltip(tip);
    }

    [[nodiscard]] ImRect below_caption(ImRect area) const {
        area.Min.y += ImGui::GetFontSize() + ui.theme.px(3);
        return area;
    }

    void draw_tree_in_use(const ImRect& area) const {
        draw_caption(area, "Tree", pruner_tree_text(pruner),
                     "Queries walk it from the root. A move or a removal only refits its boxes, so it slowly worsens.");
        draw_tree(pruner.tree(), below_caption(area), colour, true);
    }

    void draw_bucket(const ImRect& area) const {
        const std::span<const PrunerEntry> bucket = pruner.bucket();
        draw_caption(area, "Bucket", bucket.empty() ? "empty" : counted(bucket.size(), "body", "bodies"),
                     "New bodies wait here for the next tree. Every query tests all their boxes, after the tree.");
        const ImRect list = below_caption(area);
        const Colour tint = ui.theme.legible(pruner_bucket_colour);
        canvas.AddRect(list.Min, list.Max, packed(tint.with_alpha(0.4)), ui.theme.px(3));
        const float pitch = ImGui::GetFontSize() + ui.theme.px(4);
        const auto rows = static_cast<std::size_t>(std::max(1.0F, (list.GetHeight() - ui.theme.px(5)) / pitch));
        for (std::size_t row = 0; row < std::min(rows, bucket.size()); ++row) {
            const ImVec2 corner = list.Min + ImVec2{ui.theme.px(3), ui.theme.px(3) + pitch * static_cast<float>(row)};
            const ImRect cell{corner, {list.Max.x - ui.theme.px(2), corner.y + pitch}};
            if (row + 1 == rows && bucket.size() > rows)
                draw_text(corner + ImVec2{2, 2}, fmt::format("and {} more", bucket.size() - row), ui.theme.muted);
            else
                draw_body(cell, bucket[row], tint);
        }
    }

    void draw_replacement(const ImRect& area, PrunerMode mode, int rebuild_steps) const {
        draw_caption(area, "Next tree", pruner_rebuild_text(pruner, mode, rebuild_steps),
                     "An incremental pruner splits a few nodes in each step. At the end it corrects the new tree for "
                     "what has moved or gone, and swaps it in. Bodies added meanwhile stay in the bucket.");
        if (mode == PrunerMode::full) return;
        ImRect track = below_caption(area);
        const ImRect diagram{{track.Min.x, track.Min.y + ui.theme.px(8)}, track.Max};
        track.Max.y = track.Min.y + ui.theme.px(5);
        canvas.AddRectFilled(track.Min, track.Max, packed(ui.theme.muted.with_alpha(0.2)), ui.theme.px(2));
        if (!pruner.rebuild()) return;
        const Colour tint = ui.theme.legible(pruner_replacement_colour);
        const float done = static_cast<float>(pruner.rebuild()->steps_done) / static_cast<float>(rebuild_steps);
        track.Max.x = track.Min.x + track.GetWidth() * std::min(done, 1.0F);
        canvas.AddRectFilled(track.Min, track.Max, packed(tint), ui.theme.px(2));
        draw_tree(pruner.rebuild()->tree, diagram, tint, false);
    }
};

/// Changes only `settings`, since an edit would replace the world that is being drawn.
void show_pruner_card(Ui& ui, bool is_static, ImVec2 size, PrunerSettings& settings, std::vector<TreeMark>& pointed) {
    constexpr std::array modes{"Incremental", "Full"};
    const Theme& theme = ui.theme;
    const char* name = is_static ? "pruners/static" : "pruners/dynamic";
    const Colour colour = theme.legible(pruner_colour(is_static));
    PrunerMode& mode = is_static ? settings.static_mode : settings.dynamic_mode;
    const ImRect card{ImGui::GetCursorScreenPos(), ImGui::GetCursorScreenPos() + size};
    const float gap = theme.px(8);
    ImGui::GetWindowDrawList()->AddRectFilled(card.Min, card.Max, packed(theme.raised.with_alpha(0.55)), theme.px(5));
    draw_text(card.Min + ImVec2{gap, theme.px(4) + ImGui::GetStyle().FramePadding.y},
              is_static ? "Static pruner" : "Dynamic pruner", colour);
    ImGui::SetCursorScreenPos({card.Max.x - gap - theme.px(150), card.Min.y + theme.px(4)});
    int chosen = static_cast<int>(mode);
    segmented(ui, name, modes, chosen, theme.px(150));

    const ImRect body{{card.Min.x + gap, ImGui::GetItemRectMax().y + theme.px(2)}, card.Max - ImVec2{gap, gap}};
    ImGui::SetCursorScreenPos(body.Min);
    ImGui::InvisibleButton(name, body.GetSize());
    name_item(ui, name);
    const FontScope font(theme.fonts.small);
    const Pruners& pruners = ui.session.world().pruners();
    const PrunerPainter painter{ui, is_static ? pruners.fixed : pruners.moving, colour, ImGui::IsItemHovered(),
                                pointed};
    const ImVec2 cut = ImFloor({body.Max.x - theme.px(104), body.Min.y + 0.6F * body.GetHeight()});
    painter.draw_tree_in_use({body.Min, {cut.x - gap, cut.y}});
    painter.draw_bucket({{cut.x, body.Min.y}, {body.Max.x, cut.y}});
    painter.draw_replacement({{body.Min.x, cut.y + theme.px(5)}, body.Max}, mode, settings.rebuild_steps);
    mode = static_cast<PrunerMode>(chosen);
}

}  // namespace

void PrunerPanel::show(Ui& ui, DrawList& marks) {
    constexpr std::array box_choices{"Leaves", "All nodes", "Next tree"};
    const Theme& theme = ui.theme;
    WorldSettings settings = ui.session.scene().settings;
    ImGui::AlignTextToFramePadding();
    text("Boxes", theme.muted);
    ImGui::SameLine();
    segmented(ui, "pruners/boxes", box_choices, boxes_, theme.px(220));
    ImGui::SameLine(0, theme.px(16));
    ImGui::BeginChild("rebuild steps", {theme.px(270), ImGui::GetFrameHeight()}, false, ImGuiWindowFlags_NoScrollbar);
    count_field(ui, "Rebuild steps", settings.pruners.rebuild_steps,
                {"", 0.5, 1, 1000, "How many steps an incremental pruner takes to build its next tree."});
    ImGui::EndChild();

    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const ImVec2 room = ImMax(ImGui::GetContentRegionAvail(), {theme.px(560), theme.px(150)});
    const ImVec2 size{std::floor((room.x - theme.px(6)) / 2), room.y};
    std::vector<TreeMark> pointed;
    for (const bool is_static : {true, false}) {
        ImGui::SetCursorScreenPos(corner + ImVec2{is_static ? 0 : room.x - size.x, 0});
        show_pruner_card(ui, is_static, size, settings.pruners, pointed);
    }
    if (pointed.empty())
        draw_pruners(marks, ui.session, static_cast<PrunerBoxes>(boxes_));
    else
        draw_tree_marks(marks, ui.session, pointed);
    if (settings.pruners != ui.session.scene().settings.pruners) submit(ui, ChangeSettings{settings});
}

}  // namespace narrowscope::ui
