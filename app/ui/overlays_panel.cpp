#include "app/ui/overlays_panel.hpp"

#include "app/explain/overlays.hpp"
#include "app/ui/widgets.hpp"

namespace narrowscope::ui {
namespace {

/// A tile that is lit while its overlay is on, and outlined while only the current phase shows it.
void show_overlay_tile(Ui& ui, const OverlaySwitch& overlay, bool shown_by_phase, float width) {
    const Theme& theme = ui.theme;
    bool& on = ui.overlays.*overlay.flag;
    if (ImGui::InvisibleButton(overlay.name, {width, ImGui::GetFontSize() + theme.px(6)})) on = !on;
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
    draw_fitted_text(low + ImVec2{theme.px(23), theme.px(3)}, width - theme.px(24), overlay.label,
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

void show_tree_depth(Ui& ui) {
    Overlays& overlays = ui.overlays;
    ImGui::BeginDisabled(!overlays.moving_tree && !overlays.fixed_tree && !overlays.soft_tree);
    ImGui::SetNextItemWidth(-FLT_MIN);
    const int deepest = std::max(deepest_shown_level(ui.session.world(), overlays), overlays.tree_depth);
    ImGui::SliderInt("##tree depth", &overlays.tree_depth, -1, deepest,
                     overlays.tree_depth < 0 ? "Trees: every depth" : "Trees: depth %d", ImGuiSliderFlags_NoInput);
    ImGui::EndDisabled();
    name_item(ui, "tree depth");
    tooltip("Drag to show one level of the trees that are switched on. The root is at depth 0.");
}

}  // namespace

void show_overlays_panel(Ui& ui) {
    Overlays& overlays = ui.overlays;
    int scope = overlays.selection_only ? 1 : 0;
    if (segmented(ui, "overlay scope", std::array{"Everything", "Selection"}, scope))
        overlays.selection_only = scope == 1;

    const Overlays in_effect = overlays_in_effect(overlays, ui.session.cursor());
    const float gap = ui.theme.px(3);
    const float room = ImGui::GetContentRegionAvail().x;
    const int columns = std::clamp(static_cast<int>(room / ui.theme.px(104)), 1, 3);
    const float width = std::max(1.0F, std::floor((room + gap) / static_cast<float>(columns)) - gap);

    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {gap, gap});
    std::string_view group;
    int column = 0;
    for (const OverlaySwitch& overlay : overlay_switches()) {
        if (overlay.group != group) {
            if (!group.empty() && group == overlay_switches().front().group) show_tree_depth(ui);
            group = overlay.group;
            column = 0;
            heading(ui, group);
        }
        if (column++ % columns != 0) ImGui::SameLine();
        show_overlay_tile(ui, overlay, in_effect.*overlay.flag, width);
    }
    ImGui::PopStyleVar();

    ImGui::Spacing();
    ImGui::Checkbox("Follow the phase", &overlays.follow_phase);
    name_item(ui, "follow phase");
    tooltip("While you step through a frame, also show what the current phase produced.");
}

}  // namespace narrowscope::ui
