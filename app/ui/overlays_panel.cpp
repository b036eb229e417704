#include "app/ui/overlays_panel.hpp"

#include "app/explain/overlays.hpp"
#include "app/ui/widgets.hpp"

namespace narrowscope::ui {
namespace {

/// A tile that is lit while its overlay is on, and outlined while only the current phase shows it.
void show_overlay_tile(Ui& ui, const OverlaySwitch& overlay, bool shown_by_phase, float width) {
    const Theme& theme = ui.theme;
    bool& on = ui.overlays.*overlay.flag;
    if (ImGui::InvisibleButton(overlay.name, {width, ImGui::GetFontSize() + theme.px(4)})) on = !on;
    name_item(ui, fmt::format("overlay/{}", overlay.name));
    tooltip(overlay.meaning);

    const ImVec2 low = ImGui::GetItemRectMin();
    const ImVec2 high = ImGui::GetItemRectMax();
    const double hover = ImGui::IsItemHovered() ? 0.08 : 0;
    ImDrawList& canvas = *ImGui::GetWindowDrawList();
    canvas.AddRectFilled(low, high,
                         packed(on ? theme.accent.with_alpha(0.28 + hover) : theme.text.with_alpha(0.04 + hover)),
                         theme.px(4));
    if (shown_by_phase && !on) canvas.AddRect(low, high, packed(theme.accent), theme.px(4));

    const bool lit = on || shown_by_phase;
    const float mark = theme.px(12);
    const Colour colour = theme.legible(overlay.colour);
    draw_legend_mark(canvas, {low.x + theme.px(6), std::floor((low.y + high.y - mark) / 2)}, mark, overlay.mark,
                     lit ? colour : blend(colour, theme.panel, 0.5));
    draw_fitted_text(low + ImVec2{theme.px(23), theme.px(2)}, width - theme.px(24), overlay.label,
                     lit ? theme.text : theme.muted);
}

int deepest_shown_level(const World& world, const Overlays& overlays) {
    int height = 0;
    if (overlays.moving_tree) height = world.broadphase().moving_tree().height();
    if (overlays.fixed_tree) height = std::max(height, world.broadphase().fixed_tree().height());
    for (const BodyId id : world.bodies())
        if (overlays.soft_tree && world.soft(id)) height = std::max(height, world.soft(id)->node_tree.height());
    return std::max(height - 1, 0);
}

void show_tree_depth(Ui& ui, float width) {
    Overlays& overlays = ui.overlays;
    const bool any_tree = overlays.moving_tree || overlays.fixed_tree || overlays.soft_tree;
    const int deepest = std::max({deepest_shown_level(ui.session.world(), overlays), overlays.tree_depth, 0});
    ImGui::BeginDisabled(!any_tree);
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {0, ui.theme.px(2)});
    ImGui::PushStyleColor(ImGuiCol_SliderGrab, any_tree ? packed(ui.theme.accent.with_alpha(0.45)) : 0);
    ImGui::SetNextItemWidth(width);
    ImGui::SliderInt("##tree depth", &overlays.tree_depth, -1, deepest,
                     overlays.tree_depth < 0 ? "All depths" : "Depth %d", ImGuiSliderFlags_NoInput);
    ImGui::PopStyleColor();
    ImGui::PopStyleVar();
    ImGui::EndDisabled();
    name_item(ui, "tree depth");
    tooltip("Drag to show one level of the trees that are switched on. The root is at depth 0.");
}

void show_overlay_scope(Ui& ui) {
    Overlays& overlays = ui.overlays;
    ImGui::AlignTextToFramePadding();
    heading(ui, "Overlays");
    ImGui::SameLine();
    int scope = overlays.selection_only ? 1 : 0;
    const float width = ImGui::GetContentRegionAvail().x - ImGui::GetFrameHeight() - ui.theme.px(7);
    if (segmented(ui, "overlay scope", std::array{"All", "Selection"}, scope, std::max(width, 1.0F)))
        overlays.selection_only = scope == 1;
    ImGui::SameLine(0, ui.theme.px(3));
    if (icon_button(ui, "follow phase", icon::step_forward,
                    "Follow the phase: while you step through a frame, also show what the current phase produced.",
                    overlays.follow_phase))
        overlays.follow_phase = !overlays.follow_phase;
}

}  // namespace

void show_overlays_panel(Ui& ui) {
    show_overlay_scope(ui);

    const Overlays in_effect = overlays_in_effect(ui.overlays, ui.session);
    const float gap = ui.theme.px(3);
    const float room = ImGui::GetContentRegionAvail().x;
    const int columns = std::clamp(static_cast<int>(room / ui.theme.px(100)), 1, 3);
    const float width = std::max(1.0F, std::floor((room + gap) / static_cast<float>(columns)) - gap);
    // In a short panel, seeing every switch matters more than their headings.
    const bool with_headings = ImGui::GetContentRegionAvail().y >= ui.theme.px(320);

    int cell = 0;
    const auto next_cell = [&] {
        if (cell++ % columns != 0) ImGui::SameLine();
    };
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {gap, gap});
    std::string_view group;
    for (const OverlaySwitch& overlay : overlay_switches()) {
        if (with_headings && std::exchange(group, overlay.group) != overlay.group) {
            heading(ui, group);
            cell = 0;
        }
        next_cell();
        show_overlay_tile(ui, overlay, in_effect.*overlay.flag, width);
        if (overlay.flag != &Overlays::fixed_tree) continue;
        next_cell();
        show_tree_depth(ui, width);
    }
    ImGui::PopStyleVar();
}

}  // namespace narrowscope::ui
