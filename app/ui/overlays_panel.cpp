#include "app/ui/overlays_panel.hpp"

#include "app/explain/overlays.hpp"
#include "app/ui/soft_inspector.hpp"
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
    for (const BodyId id : world.bodies()) {
        const SoftBody* body = world.soft(id);
        if (body == nullptr) continue;
        if (overlays.soft_tree) height = std::max(height, body->node_tree.height());
        if (overlays.face_tree || overlays.cone_tree) height = std::max(height, body->face_tree.height());
        if (overlays.cluster_tree) height = std::max(height, body->cluster_tree.height());
    }
    return std::max(height - 1, 0);
}

void show_tree_depth(Ui& ui, float width) {
    Overlays& overlays = ui.overlays;
    const bool any_tree = overlays.moving_tree || overlays.fixed_tree || overlays.soft_tree || overlays.face_tree ||
                          overlays.cone_tree || overlays.cluster_tree;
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

enum OverlayPage : std::uint8_t { rigid_page, soft_elements_page, soft_detection_page };

OverlayPage page_of(const OverlaySwitch& overlay) {
    if (!overlay.is_for_soft_bodies()) return rigid_page;
    return std::string_view(overlay.group) == "Soft elements" ? soft_elements_page : soft_detection_page;
}

/// Beside the pages there is room only for an icon.
void show_overlay_scope(Ui& ui, bool as_icon) {
    Overlays& overlays = ui.overlays;
    int scope = overlays.selection_only ? 1 : 0;
    const float width = ImGui::GetContentRegionAvail().x - ImGui::GetFrameHeight() - ui.theme.px(7);
    if (as_icon ? icon_button(ui, "overlay scope", icon::filter, "Overlays cover only the selection.", scope == 1)
                : segmented(ui, "overlay scope", std::array{"All", "Selection"}, scope, std::max(width, 1.0F)))
        overlays.selection_only = !overlays.selection_only;
    ImGui::SameLine(0, ui.theme.px(3));
    if (icon_button(ui, "follow phase", icon::step_forward,
                    "Follow the phase: while you step through a frame, also show what the current phase produced.",
                    overlays.follow_phase))
        overlays.follow_phase = !overlays.follow_phase;
}

}  // namespace

/// The page turns to the soft bodies when one is selected, or a scene is opened that is mostly about them.
void OverlaysPanel::show_header(Ui& ui) {
    const Scene& scene = ui.session.scene();
    const bool has_soft_bodies = !scene.soft_bodies.empty();
    const bool has_soft_selection = inspects_soft_body(ui.session);
    const bool mostly_soft = has_soft_bodies && scene.bodies.size() <= 4 * scene.soft_bodies.size();
    if (has_soft_bodies != had_soft_bodies_) page_ = mostly_soft ? soft_elements_page : rigid_page;
    if (has_soft_selection && !had_soft_selection_ && page_ == rigid_page) page_ = soft_elements_page;
    had_soft_bodies_ = has_soft_bodies;
    had_soft_selection_ = has_soft_selection;
    if (has_soft_bodies) {
        const float width = ImGui::GetContentRegionAvail().x - 2 * (ImGui::GetFrameHeight() + ui.theme.px(7));
        segmented(ui, "overlay page", std::array{"Rigid", "Soft", "Soft hits"}, page_, std::max(width, 1.0F));
        ImGui::SameLine(0, ui.theme.px(3));
    } else {
        ImGui::AlignTextToFramePadding();
        heading(ui, "Overlays");
        ImGui::SameLine();
    }
    show_overlay_scope(ui, has_soft_bodies);
}

void OverlaysPanel::show(Ui& ui) {
    show_header(ui);

    const Overlays in_effect = overlays_in_effect(ui.overlays, ui.session);
    const float gap = ui.theme.px(3);
    const float room = ImGui::GetContentRegionAvail().x;
    const int columns = std::clamp(static_cast<int>(room / ui.theme.px(100)), 1, 3);
    const float width = std::max(1.0F, std::floor((room + gap) / static_cast<float>(columns)) - gap);
    // In a short panel, seeing every switch matters more than their headings.
    const bool with_headings = ImGui::GetContentRegionAvail().y >= ui.theme.px(page_ == rigid_page ? 230 : 180);

    int cell = 0;
    const auto next_cell = [&] {
        if (cell++ % columns != 0) ImGui::SameLine();
    };
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {gap, gap});
    std::string_view group;
    for (const OverlaySwitch& overlay : overlay_switches()) {
        if (page_of(overlay) != page_) continue;
        if (with_headings && std::exchange(group, overlay.group) != overlay.group) {
            heading(ui, group);
            cell = 0;
        }
        next_cell();
        show_overlay_tile(ui, overlay, in_effect.*overlay.flag, width);
        if (overlay.flag != &Overlays::fixed_tree && overlay.flag != &Overlays::cluster_tree) continue;
        next_cell();
        show_tree_depth(ui, width);
    }
    ImGui::PopStyleVar();
}

ImRect show_tetra_controls(Ui& ui, ImVec2 top_right) {
    const World& world = ui.session.world();
    const auto is_solid = [&](BodyId id) { return world.soft(id) != nullptr && !world.soft(id)->tetras.empty(); };
    if (!overlays_in_effect(ui.overlays, ui.session).tetras || std::ranges::none_of(world.bodies(), is_solid))
        return {};

    const Theme& theme = ui.theme;
    TetraView& view = ui.overlays.tetra_view;
    const float padding = theme.px(5);
    const float width = theme.px(210);
    const float row = ImGui::GetFrameHeight() + padding;
    const ImVec2 corner = top_right + ImVec2{-width - padding, padding};
    const ImRect plate{corner - ImVec2{padding, padding}, top_right + ImVec2{0, 2 * row + padding}};
    ImGui::GetWindowDrawList()->AddRectFilled(plate.Min, plate.Max, packed(theme.panel.with_alpha(0.84)), theme.px(6));
    ImGui::SetCursorScreenPos(corner);
    int colouring = static_cast<int>(view.colouring);
    segmented(ui, "tetra colour", std::array{"Volume ratio J", "Stress"}, colouring, width);
    view.colouring = static_cast<TetraColouring>(colouring);

    const float axes = theme.px(78);
    ImGui::SetCursorScreenPos(corner + ImVec2{0, row});
    segmented(ui, "cut axis", std::array{"X", "Y", "Z"}, view.cut_axis, axes);
    ImGui::SameLine(0, padding);
    ImGui::SetNextItemWidth(width - axes - padding);
    ImGui::PushStyleColor(ImGuiCol_SliderGrab, packed(theme.accent.with_alpha(0.45)));
    auto percent = static_cast<int>(std::lround(100 * view.cut));
    if (ImGui::SliderInt("##cut", &percent, 0, 100, percent == 100 ? "Drag to cut" : "Cut at %d%%",
                         ImGuiSliderFlags_NoInput))
        view.cut = percent / 100.0;
    ImGui::PopStyleColor();
    name_item(ui, "cut");
    return plate;
}

}  // namespace narrowscope::ui
